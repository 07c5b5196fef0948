#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/clock.h"
#include "base/conventions.h"
#include "base/error.h"
#include "base/type.h"
#include "catalog/identity.h"
#include "catalog/metrics.h"
#include "catalog/project.h"
#include "catalog/routine.h"
#include "catalog/task.h"

// What the catalog holds. Every field is saved by store/record_codec.cpp under its own name, and
// enumerations by their numbers, so both are part of the storage format.
namespace firn::catalog {

// Unique in a data folder and never reused. A table's rows are stored under its object's id.
using ObjectId = int64_t;
constexpr ObjectId kAccount = 0;  // the parent of databases, warehouses, roles and users
constexpr const char* kAccountName = "FIRN";
constexpr const char* kRegionName = "LOCAL";

// A stored column of one table. Positive, and never reused in that table.
using FieldId = int32_t;

// Options that are stored and shown, by upper-case name. Most have no effect.
using Properties = std::map<std::string, std::string>;

struct Database {
  bool transient = false;
  Properties properties;
};

struct Schema {
  bool transient = false;
  Properties properties;
  bool managed_access = false;
};

// How a warehouse reaches its cluster. Nothing may show the password or the token.
struct ClusterAccess {
  std::string url;
  std::string catalog;
  std::string user;
  std::string password;
  std::string access_token;
  std::string ca_file;

  bool operator==(const ClusterAccess&) const = default;
};

struct Warehouse {
  Properties properties;
  Properties secrets;  // PASSWORD and ACCESS_TOKEN

  // What the options give, and the same if it has ENGINE = 'TRINO'.
  ClusterAccess access() const;
  std::optional<ClusterAccess> cluster() const;
};

// A source of numbers: an object of its own, or that of an AUTOINCREMENT column. How far it has got
// is kept apart, by the engine's SequenceCounters, and no rollback takes it back.
struct Sequence {
  ObjectId counter = 0;
  int64_t start = 1;
  int64_t increment = 1;
  bool ordered = false;  // only shown, as the numbers are always in order

  bool operator==(const Sequence&) const = default;
};

struct FileFormat {
  Properties options;  // those that have been set
};

// Its files are not in the catalog: see load::Stage.
struct Stage {
  std::string url;  // empty for an internal one
  std::string storage_integration;
  bool directory = false;
  std::vector<std::string> format_name;  // in full; may be empty
  Properties format_options;             // over those of that format
  Properties copy_options;
};

struct TableColumn {
  FieldId field = 0;
  std::string name;
  Type type;
  bool nullable = true;
  std::string default_sql;  // empty without a DEFAULT
  std::string comment;
  std::optional<Sequence> identity;

  bool operator==(const TableColumn&) const = default;
};

enum class RefreshMode { kAuto = 0, kFull = 1, kIncremental = 2, kAdaptive = 3 };

std::string_view NameOf(RefreshMode mode);

// An entry of the column list of a view or dynamic table.
struct DeclaredColumn {
  std::string name;
  std::optional<Type> type;
  std::string comment;

  bool operator==(const DeclaredColumn&) const = default;
};

struct DynamicDefinition {
  std::string query;        // as written; its names resolve against the table's own schema
  Position query_position;  // in `text`
  std::string text;         // the whole CREATE statement
  std::vector<DeclaredColumn> declared_columns;
  std::string time_zone;
  Properties parameters;  // the others of its creator's session that decide what the query means
  std::optional<Duration> target_lag;     // empty for DOWNSTREAM, and with the scheduler disabled
  std::optional<bool> scheduler_enabled;  // as written
  bool initialize_on_schedule = false;
  std::string warehouse;
  std::string initialization_warehouse;  // may be empty
  RefreshMode configured_mode = RefreshMode::kAuto;
  bool is_clone = false;
  std::string frozen_where;  // the predicate as written; empty without a frozen region
  bool frozen_lock = false;
  std::string backfill_from;  // as written; may be empty

  Conventions conventions() const { return {time_zone, parameters}; }
  bool scheduled() const { return scheduler_enabled.value_or(true); }
  bool operator==(const DynamicDefinition&) const = default;
};

// A constraint. All but a CHECK are shown and not enforced.
struct Key {
  enum class Kind { kPrimary = 0, kUnique = 1, kForeign = 2, kCheck = 3 };
  Kind kind = Kind::kPrimary;
  std::string name;  // may be empty
  std::vector<FieldId> fields;
  std::string references;  // of a foreign key: the table and its columns, as written
  std::string condition;   // of a CHECK, which reads `fields`
};

// Of a table in a cluster's catalog, in lower case.
struct IcebergName {
  std::string schema;
  std::string table;

  std::string text() const { return schema + "." + table; }
  bool operator==(const IcebergName&) const = default;
};

// Where the rows of an Iceberg table are.
struct IcebergLocation {
  std::string warehouse;
  IcebergName name;
  bool managed = false;  // Firn named that table, and drops it when this one is purged
  std::string tag;       // random; it marks Firn's statements and helper tables for this one
};

struct Table {
  std::vector<TableColumn> columns;
  std::vector<Key> keys;
  FieldId next_field = 1;
  bool transient = false;
  int retention_days = 1;
  int max_extension_days = 14;
  std::vector<std::string> cluster_by;  // SQL expressions over the columns
  Properties properties;
  std::optional<DynamicDefinition> dynamic;
  std::optional<IcebergLocation> iceberg;
};

struct View {
  std::string query;  // as written; its names resolve against the view's own schema
  std::string text;   // the whole CREATE statement
  std::vector<DeclaredColumn> declared_columns;
  std::map<std::string, std::string> column_comments;  // set after creation, by column name
  bool secure = false;
  Properties properties;
};

// A reader of a table's changes. How far it has read is kept apart, as a store::StreamOffset.
struct Stream {
  ObjectId table = 0;
  bool append_only = false;
  bool show_initial_rows = false;
};

// Objects of one parent and one name space have distinct keys.
enum class NameSpace {
  kDatabase,
  kSchema,
  kWarehouse,
  kRole,
  kStage,
  kFileFormat,
  kRelation,
  kFunction,
  kProcedure,
  kTask,
  kSequence,
  kUser,
  kDatabaseRole,
  kBuiltinRole,
  kGrants,
  kProject,
};

struct Object {
  ObjectId id = 0;
  ObjectId parent = kAccount;
  std::string name;
  std::string owner;  // a role; empty for what the system provides
  std::string comment;
  Instant created_on = 0;
  // A dropped object has given up its name, and stays until clean-up. What it contains is not
  // marked, but can no longer be reached by name.
  std::optional<Instant> dropped_on;
  std::variant<Database, Schema, Warehouse, Role, Stage, FileFormat, Table, View, Stream, Routine,
               Task, Sequence, User, Grants, Project>
      details;
  // Of a temporary object: the session that alone sees it, in place of any other of its name.
  int64_t session = 0;
  std::vector<AttachedMetric> metrics;  // of a table or view, in the order they were added
  bool owned_by_database_role = false;  // which is then one of the object's own database

  template <typename Details>
  const Details* As() const {
    return std::get_if<Details>(&details);
  }
  const Table& table() const { return std::get<Table>(details); }
  Table& table() { return std::get<Table>(details); }
  // Null unless this is a dynamic table.
  const DynamicDefinition* dynamic() const;
  // Null unless this is an Iceberg table, dynamic or not.
  const IcebergLocation* iceberg() const;

  NameSpace name_space() const;
  // The name; for a routine, with the kinds of its parameters.
  std::string key() const;
  // For messages: "table", "dynamic table", "view", "schema", ...
  std::string_view kind_name() const;
};

}  // namespace firn::catalog
