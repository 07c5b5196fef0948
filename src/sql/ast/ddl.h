#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sql/ast/expression.h"
#include "sql/ast/metrics.h"
#include "sql/ast/query.h"

// The syntax tree of statements that define objects. Dynamic tables add theirs in dynamic_table.h.
namespace firn::sql {

enum class ObjectKind {
  kDatabase,
  kSchema,
  kWarehouse,
  kRole,
  kStage,
  kFileFormat,
  kTable,
  kDynamicTable,
  kView,
  kStream,
  kFunction,
  kProcedure,
  kTask,
  kSequence,
  kUser,
  kDatabaseRole,
  kProject,
};

// Trees with their source, for what the catalog keeps as text.
struct WrittenExpr {
  ExprPtr expr;
  std::string text;
};
struct WrittenQuery {
  QueryPtr query;
  std::string text;
  Position position;  // of the text's first character in the statement
};

// NAME = value.
struct Option {
  Identifier name;
  std::string value;  // text without its quotes, a number as written, or a word in upper case
  Position value_position;
};
using Options = std::vector<Option>;

enum class CreateMode { kPlain, kOrReplace, kOrAlter, kIfNotExists };

// What every CREATE starts with.
struct CreateHead {
  ObjectName name;
  CreateMode mode = CreateMode::kPlain;
  bool transient = false;
  bool temporary = false;
  bool copy_grants = false;
  bool iceberg = false;
};

struct ColumnDefinition {
  Identifier name;
  std::optional<Type> type;  // may be left out where a query supplies it
  bool not_null = false;
  std::optional<WrittenExpr> default_value;
  std::string comment;
  std::optional<Options> identity;  // those of its sequence
};
using ColumnDefinitions = std::vector<ColumnDefinition>;

// PRIMARY KEY, UNIQUE, FOREIGN KEY or CHECK, whether written on a column or on the table.
struct KeyConstraint {
  enum class Kind { kPrimary, kUnique, kForeign, kCheck };
  Kind kind = Kind::kPrimary;
  std::string name;  // may be empty
  std::vector<Identifier> columns;
  std::string references;  // of a foreign key: the table and its columns, as written
  WrittenExpr condition;   // of a CHECK, which lists no columns
};

// CLUSTER BY; without keys, DROP CLUSTERING KEY.
struct ClusterBy {
  std::vector<WrittenExpr> keys;
};

// A database, schema, warehouse, role or database role. WITH MANAGED ACCESS sets the option
// MANAGED_ACCESS.
struct CreateContainer {
  ObjectKind kind = ObjectKind::kDatabase;
  CreateHead head;
  Options options;
  std::optional<ObjectName> clone;
  std::optional<PointInTime> at;  // of the clone
};

// Its clauses are the options START, INCREMENT, ORDER and COMMENT.
struct CreateSequence {
  CreateHead head;
  Options options;
  std::optional<ObjectName> clone;
};

struct CreateTable {
  // USING TEMPLATE: the query gives an array that describes the columns.
  struct Template {
    QueryPtr query;
  };
  struct Like {
    ObjectName source;
  };
  struct Clone {
    ObjectName source;
    std::optional<PointInTime> at;
  };
  CreateHead head;
  ColumnDefinitions columns;
  std::vector<KeyConstraint> keys;
  ClusterBy cluster_by;
  Options options;
  std::variant<std::monostate, QueryPtr, Like, Clone, Template> source;
  MetricBindings metrics;
};

struct CreateView {
  CreateHead head;
  bool secure = false;
  ColumnDefinitions columns;
  Options options;
  WrittenQuery query;
  std::string text;  // the whole statement
  MetricBindings metrics;
};

struct CreateStream {
  CreateHead head;
  ObjectKind source_kind = ObjectKind::kTable;
  ObjectName source;
  std::optional<PointInTime> at;
  Options options;
};

struct Drop {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;
  bool if_exists = false;
};

struct Undrop {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;
};

struct Rename {
  ObjectName to;
};
struct Swap {
  ObjectName with;
};
struct SetOptions {
  Options options;
};
struct UnsetOptions {
  std::vector<Identifier> names;
};
struct AddColumns {
  ColumnDefinitions columns;
  std::vector<KeyConstraint> keys;  // ADD CONSTRAINT has only these
  bool if_not_exists = false;
};
struct DropColumns {
  std::vector<Identifier> names;
  bool if_exists = false;
};
// By its name or, if that is empty, by its kind and any columns.
struct DropConstraint {
  KeyConstraint key;
  Position position;
};

struct RenameConstraint {
  Identifier from;
  Identifier to;
};

struct RenameColumn {
  Identifier from;
  Identifier to;
};
// Changes whichever of a column's attributes are given.
struct ColumnChange {
  Identifier column;
  std::optional<Type> type;
  std::optional<bool> not_null;
  std::optional<std::string> comment;
  bool drop_default = false;
  std::optional<WrittenExpr> default_value;
};
struct AlterColumns {
  std::vector<ColumnChange> changes;
};

// ALTER of any kind of object, but for what AlterDynamicTable covers. A warehouse's SUSPEND and
// RESUME set its option STATE, and a view's SET SECURE its option SECURE.
struct Alter {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;  // empty for the current warehouse
  bool if_exists = false;
  std::variant<Rename, Swap, SetOptions, UnsetOptions, ClusterBy, AddColumns, DropColumns,
               RenameColumn, AlterColumns, DropConstraint, RenameConstraint>
      action;
};

// ALTER of a table, dynamic table or view with ADD, DROP or MODIFY DATA METRIC FUNCTION.
struct AlterMetrics {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;
  bool if_exists = false;
  std::vector<MetricChange> changes;
};

// ATTACH DATA METRIC FUNCTION, in a project's definitions.
struct AttachMetric {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;
  MetricBinding binding;
};

// COMMENT ON.
struct Comment {
  std::optional<ObjectKind> kind;  // empty for a column, which is then the name's last part
  ObjectName name;
  bool if_exists = false;
  std::string text;
};

}  // namespace firn::sql
