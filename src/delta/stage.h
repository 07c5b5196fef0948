#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "delta/stream.h"
#include "plan/plan.h"

namespace firn::delta {

// How a stage's stored rows follow its input. docs/incremental-refresh.md gives the costs.
enum class Rule {
  kRows,           // no stateful operator: changed rows pass through
  kRunningTotals,  // groups are adjusted by the change alone
  kTopRows,        // newcomers are compared with the stored winners
  kTouchedKeys,    // the groups or partitions that the change touches are recomputed
  kFull,           // everything is recomputed, and compared with what is stored
};

// A part of a query whose result is stored: a stream, topped by at most one stateful operator and
// the filters and projections above it.
struct Stage {
  Rule rule = Rule::kRows;
  Stream input;
  plan::PlanPtr core;  // the stateful operator over the input's plan, or else that plan
  plan::PlanPtr plan;  // the stored rows, from `core`: first the visible columns, then hidden ones
  size_t visible = 0;
  // Columns of `core`. The rows of one scope are computed together: a group, a partition.
  plan::Columns identity;
  plan::Columns scope;
  // For each column of `core` that the rule needs again, its place among the stored columns.
  std::map<plan::ColumnId, size_t> places;

  // Those of `stored`, a reading of the stage's table, that hold these columns of `core`.
  plan::Columns StoredAs(const plan::Columns& columns, const plan::Columns& stored) const;
  // The stored rows from other rows of `core`, or from other input rows, with the same column ids.
  // The `carried` columns of `rows` follow them.
  plan::PlanPtr FromCore(const plan::PlanPtr& rows, const plan::Columns& carried) const;
  plan::PlanPtr FromInput(const plan::PlanPtr& rows) const;
};

// Stages come after those that they read, and the last gives the query's result. A stage reads an
// earlier one as the table InnerTable(its index), whose fields are numbered from 1.
using Stages = std::vector<Stage>;

constexpr plan::TableId InnerTable(size_t index) { return -static_cast<plan::TableId>(index) - 1; }

// What keeps a query from being refreshed incrementally.
struct Obstacle {
  std::string construct;
  Position position;
};
std::optional<Obstacle> FindObstacle(const plan::PlanPtr& query);

// What tells the rows of the sources apart. By value, the stages are for delta/by_value.h: their
// streams have no identity, and the last has no hidden columns.
enum class Identity { kRowIds, kValues };

// The query must have no obstacle.
Stages CutIntoStages(const plan::PlanPtr& query, Identity identity = Identity::kRowIds);
Stage FullStage(const plan::PlanPtr& query);

// For EXPLAIN.
std::string_view DescribeRule(const Stage& stage);
std::string DescribeOperators(const Stage& stage);
std::string DescribeState(const Stage& stage);

}  // namespace firn::delta
