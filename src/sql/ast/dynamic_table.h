#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/clock.h"
#include "sql/ast/ddl.h"

// The syntax tree of the statements that only dynamic tables have. DROP, UNDROP, RENAME, SWAP and
// comments on columns are those of any table, in ddl.h.
namespace firn::sql {

struct Statement;

struct TargetLag {
  std::optional<Duration> duration;  // empty for DOWNSTREAM
  Position position;
};

enum class RefreshMode { kAuto, kFull, kIncremental, kAdaptive };
enum class Initialize { kOnCreate, kOnSchedule };

struct Backfill {
  NamedTable table;
  std::string text;
};

// Each is empty unless it was written. None was written twice.
struct DynamicTableOptions {
  std::optional<TargetLag> target_lag;
  std::optional<bool> scheduler_enabled;
  std::optional<ObjectName> warehouse;
  std::optional<ObjectName> initialization_warehouse;
  std::optional<RefreshMode> refresh_mode;  // these three never in an ALTER
  std::optional<Initialize> initialize;
  ClusterBy cluster_by;
  std::optional<WrittenExpr> frozen_where;  // never with CLONE
  std::optional<bool> frozen_lock;
  std::optional<Backfill> backfill;  // only in a CREATE with a query
  Options others;          // COMMENT, DATA_RETENTION_TIME_IN_DAYS and all else that any table takes
  MetricBindings metrics;  // only in a CREATE with a query
};

struct CreateDynamicTable {
  CreateHead head;
  ColumnDefinitions columns;  // with no more than a name, a type and a comment
  DynamicTableOptions options;
  WrittenQuery query;
  std::string text;  // the whole statement
};

struct CloneDynamicTable {
  CreateHead head;  // never OR ALTER
  ObjectName source;
  DynamicTableOptions options;
};

struct AlterDynamicTable {
  struct Suspend {};
  struct Resume {};
  ObjectName name;
  bool if_exists = false;
  // The options are those of SET. UNSET never names TARGET_LAG, SCHEDULER or WAREHOUSE; it names
  // the frozen predicate, however it was spelt, FROZEN WHERE.
  std::variant<DynamicTableOptions, UnsetOptions, Suspend, Resume, ClusterBy> action;
};

struct RefreshDynamicTables {
  std::vector<ObjectName> names;
  bool if_exists = false;
};

struct ExplainDynamicTable {
  ObjectName name;
};

struct ExplainChanges {
  std::shared_ptr<const Statement> statement;
};

}  // namespace firn::sql
