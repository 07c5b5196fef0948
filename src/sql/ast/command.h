#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sql/ast/ddl.h"
#include "sql/ast/routine.h"

// The syntax tree of statements that steer the session or look at the catalog.
namespace firn::sql {

enum class TransactionControl { kBegin, kCommit, kRollback };

struct Use {
  std::optional<ObjectKind> kind;  // empty for a database, or a schema with its database
  ObjectName name;
};

struct UseSecondaryRoles {
  bool all = false;
  std::vector<Identifier> roles;
};

struct AlterSession {
  Options set;
  std::vector<Identifier> unset;
};

struct SetVariables {
  std::vector<Identifier> names;
  QueryPtr values;  // a column for each name; expressions are wrapped in a SELECT
};

struct UnsetVariables {
  std::vector<Identifier> names;
};

struct CallProcedure {
  ObjectName name;
  Exprs args;
  std::vector<NamedArgument> named_args;
};

namespace script {
struct Block;
}

// [DECLARE ...] BEGIN ... END as a statement. Its tree is in script.h.
struct AnonymousBlock {
  std::shared_ptr<const script::Block> block;
};

// A statement that has a variable where its tree holds text, as in COMMENT = :note. It is parsed
// when it runs.
struct LateStatement {
  std::string text;
  Position position;
};

// WITH name AS PROCEDURE ... CALL name(...).
struct CallAnonymousProcedure {
  CreateRoutine definition;
  CallProcedure call;
};

struct ExecuteImmediate {
  ExprPtr text;
  Exprs values;  // of USING
};

// LIKE, IN, STARTS WITH and LIMIT ... FROM.
struct ShowFilter {
  enum class Scope {
    kDefault,
    kAccount,
    kDatabase,
    kSchema,
    kRelation,
    kNamed,  // IN with a name and no kind
  };
  std::optional<std::string> like;
  Scope scope = Scope::kDefault;
  std::optional<ObjectName> scope_name;  // empty for the current one
  std::optional<std::string> starts_with;
  std::optional<int64_t> limit;
  std::optional<std::string> from;
};

struct Show {
  enum class Subject {
    kDatabases,
    kSchemas,
    kStages,
    kFileFormats,
    kTables,
    kIcebergTables,
    kViews,
    kStreams,
    kFunctions,
    kUserFunctions,
    kProcedures,
    kTasks,
    kObjects,
    kSequences,
    kColumns,
    kWarehouses,
    kRoles,
    kDatabaseRoles,
    kUsers,
    kVariables,
    kParameters,
    kDataMetricFunctions,
  };
  Subject subject = Subject::kTables;
  bool terse = false;
  bool history = false;  // dropped objects too
  ShowFilter filter;
};

struct ShowDynamicTables {
  ShowFilter filter;
};

struct Describe {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;
};

}  // namespace firn::sql
