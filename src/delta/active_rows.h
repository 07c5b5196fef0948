#pragma once

#include <vector>

#include "delta/maintain.h"
#include "delta/stage.h"

// Maintaining only those rows of a result that are not frozen. The stages keep their columns, so
// the frozen region may grow between refreshes without a rebuild: what they hold for rows that
// have frozen since goes stale, and is never read again.
namespace firn::delta {

struct ActiveStages {
  Stages stages;
  // For each stage, the rows of its input that it no longer follows; no plan if it follows all.
  std::vector<Stream> ignored;
};

// `active` is a condition, never NULL, on the columns of the last stage. It is tested as far down
// as is sound.
ActiveStages KeepActiveRows(const Stages& stages, const plan::ExprPtr& active);
// The same for any query that is computed in full.
plan::PlanPtr OnlyActiveRows(const plan::PlanPtr& query, const plan::ExprPtr& active);

// The rows that came or went over the interval. One that is written again as it was counts for
// none, and a value that cannot be computed is taken for NULL.
int64_t CountChanges(const Stream& ignored, const Interval& interval, plan::Staging& staging);

// The same for a change that is at hand.
int64_t CountNet(const plan::RowChange& change, plan::Staging& staging);

// `condition` over the columns of the input, if every row that the operator gives from an input
// row agrees with that row on it, and rows that differ on it do not affect each other. Else null.
plan::ExprPtr ConditionOnInput(const plan::Plan& plan, size_t input,
                               const plan::ExprPtr& condition);

}  // namespace firn::delta
