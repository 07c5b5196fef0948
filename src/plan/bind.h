#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/conventions.h"
#include "catalog/catalog.h"
#include "plan/plan.h"

namespace firn::sql {
struct Expr;
struct ObjectName;
struct Query;
struct StagedTable;
}  // namespace firn::sql

namespace firn::plan {

class FrozenPredicate;
class History;

// A plan with a name for each of its columns.
struct Relation {
  PlanPtr plan;
  std::vector<std::string> names;
};

// The evaluated arguments of a call.
struct ConstantArguments {
  std::vector<TypedValue> positional;
  std::map<std::string, TypedValue> named;  // by upper-case name
  Position position;
};

// What the binder needs from the layers above it. Names are upper case. An empty result means that
// there is no such thing; a method may also throw, to refuse one that is.
class Environment {
 public:
  virtual ~Environment() = default;

  // Computes an expression that reads no column and no clock. It may hold subqueries.
  virtual Value Evaluate(const ExprPtr& constant) = 0;

  // Runs a query that reads no outer row. These give nothing where a plan must outlast its binding.
  virtual std::optional<std::vector<Row>> Rows(const PlanPtr& /*query*/) { return std::nullopt; }
  virtual PlanPtr Stage(const PlanPtr& /*query*/) { return nullptr; }  // a PhysicalScan of its rows

  virtual std::optional<TypedValue> Variable(const std::string& name) = 0;
  // The value of :name, or of :1 or the first ?, whose name is "1".
  virtual std::optional<TypedValue> BoundValue(const std::string& /*name*/) { return std::nullopt; }
  // A script's variable or record field, where it may be written without a colon.
  virtual std::optional<TypedValue> BareVariable(const catalog::Name& /*name*/) {
    return std::nullopt;
  }

  // Functions of the session's state, such as CURRENT_ROLE, LAST_QUERY_ID and GET_DDL.
  virtual bool HasContextFunction(const std::string& name) = 0;
  virtual TypedValue CallContextFunction(const std::string& name,
                                         const ConstantArguments& arguments) = 0;

  // RESULT_SCAN and the functions and views of INFORMATION_SCHEMA. `name` is as it was written.
  virtual std::optional<Relation> CallTableFunction(const catalog::Name& name,
                                                    const ConstantArguments& arguments) = 0;
  virtual std::optional<Relation> InformationSchemaView(const catalog::Object& database,
                                                        const std::string& name) = 0;

  // A view of the database SNOWFLAKE, by its full name.
  virtual std::optional<Relation> SnowflakeView(const catalog::Name& /*name*/,
                                                Position /*position*/) {
    return std::nullopt;
  }

  // The rows of staged files: $1, $2, ... and the METADATA$ columns. Names resolve against `path`.
  virtual std::optional<Relation> ReadStage(const sql::StagedTable& /*table*/,
                                            const catalog::SearchPath& /*path*/) {
    return std::nullopt;
  }

  // Told of every table that a query reads; throws if it may not be read.
  virtual void CheckReadable(const catalog::Object& table, Position position) = 0;

  // Told when a view or function is expanded whose definition and rows its reader may not see.
  virtual void NoteSecret() {}

  // For time travel, CHANGES and streams. `feature` says which, for a refusal to name.
  virtual History& HistoryFor(const std::string& feature, Position position) = 0;

  // METADATA$IS_FROZEN of a `row` of the table. By default, the predicate reading the clock.
  virtual ExprPtr IsFrozen(const catalog::Object& table, const FrozenPredicate& predicate,
                           const Columns& row);
};

struct BindContext {
  const catalog::Catalog& catalog;
  catalog::SearchPath path;
  Conventions conventions;
  Environment& environment;
  // The statement's time, for what is computed while binding: the arguments of table functions,
  // LIMIT. Without it, these may not read the clock.
  std::optional<Instant> now;
};

struct BoundQuery : Relation {
  // Whether each column's name is an alias or a column's, rather than made from an expression.
  std::vector<bool> named;
  // The tables and views that the text names, and those that the views name in turn.
  std::vector<catalog::ObjectId> direct_sources;
  std::vector<catalog::ObjectId> all_sources;
};

// Resolves every name and type. Views are expanded. No output column has the NULL type.
BoundQuery BindQuery(const sql::Query& query, const BindContext& context);

struct NamedColumn {
  std::string name;
  Column column;
};

// Binds one scalar expression that may read `columns`. Its clock is not bound. It may hold
// subqueries, but no aggregate or window function.
ExprPtr BindScalar(const sql::Expr& expr, const std::vector<NamedColumn>& columns,
                   const BindContext& context);

// Binds and computes an expression that reads no column, at `context.now`.
TypedValue EvaluateConstant(const sql::Expr& expr, const BindContext& context);

// The parts of a name, which IDENTIFIER() takes from text or from a session variable.
catalog::Name ResolveName(const sql::ObjectName& name, Environment& environment);

}  // namespace firn::plan
