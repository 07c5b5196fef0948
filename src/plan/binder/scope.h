#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalog/access.h"
#include "plan/binder/binder.h"
#include "sql/ast/expression.h"

namespace firn::plan {
struct TimePoint;
}

// What names mean at one place in a statement. Contexts and scopes are light values that point into
// the stack frames of the clauses around them; a nested place copies one and changes what differs.
namespace firn::plan::binder {

class CallSet;
class Draws;
class Grouping;
struct Scope;
struct VisibleCte;

// What a parameter of an SQL function stands for in one call.
struct BoundParameter {
  std::string name;
  ExprPtr value;      // over the caller's columns
  int64_t steps = 0;  // that binding it took
};

// A view or function whose text is being bound.
struct OpenView {
  const catalog::Object& view;
  catalog::SearchPath path;
  const OpenView* reader = nullptr;
  const TimePoint* at = nullptr;  // at which it reads its tables
  std::span<const BoundParameter> parameters;
};

// Throws if `definition`, a view or function, may not be opened within `reader`, which may be null:
// it is open already, or too many are.
void CheckMayOpen(const catalog::Object& definition, const OpenView* reader,
                  const catalog::Catalog& catalog, Position position);

// The surroundings of a query.
struct QueryContext {
  Binder* binder = nullptr;
  const Scope* outer = nullptr;  // of the row that a correlated query may read
  const VisibleCte* ctes = nullptr;
  const OpenView* view = nullptr;

  const catalog::SearchPath& path() const { return view ? view->path : binder->context().path; }
  // The rights that the text is bound with: its owner's within a view or function.
  catalog::Access access() const { return {binder->catalog(), path().actor}; }
};

struct ScopeColumn {
  enum class Visibility {
    kPlain,
    kHidden,     // stars skip it
    kQualified,  // merged by USING, so it is found only through its table's name
  };
  std::string name;
  Column column;
  catalog::Name table;  // an alias or a full name; empty if there is neither
  Visibility visibility = Visibility::kPlain;
};
using ScopeColumns = std::vector<ScopeColumn>;

// The rows of a FROM clause, or of a part of one.
struct Source {
  PlanPtr plan;
  ScopeColumns columns;
};

// A select item that has been given a name.
struct Alias {
  std::string name;
  const sql::Expr* source = nullptr;
  ExprPtr value;          // over the FROM clause; missing while that is being bound
  ExprPtr grouped_value;  // over the groups
  bool aggregated = false;
  bool windowed = false;
  int64_t steps = 0;  // that binding it took
};

struct LambdaParameter {
  std::string name;
  ExprPtr value;
};

using BoundNodes = std::unordered_map<const sql::Expr*, ExprPtr>;

// The surroundings of an expression.
struct Scope {
  QueryContext query;
  std::span<const ScopeColumn> columns;
  std::string_view clause = "this place";  // for errors: "the WHERE clause"

  std::span<const Alias> aliases;
  bool aliases_first = false;  // otherwise a column hides an alias

  // Null where such calls are not allowed.
  CallSet* aggregates = nullptr;
  CallSet* windows = nullptr;

  // For the input rows; the grouping has its own. If null, volatile calls stay where they are.
  Draws* draws = nullptr;

  // A grouped query's clauses are bound twice. The first time, `record` takes what each node means
  // over the input rows. The second time, `grouping` finds the keys among those.
  BoundNodes* record = nullptr;
  Grouping* grouping = nullptr;

  std::span<const sql::NamedWindow> named_windows;
  std::span<const LambdaParameter> lambda_parameters;  // the innermost first

  Binder& binder() const { return *query.binder; }
  // The context of a query that stands in this scope.
  QueryContext Nested() const;
};

// Whether `qualifier` names the column's table. An empty one names any.
bool BelongsTo(const ScopeColumn& column, const catalog::Name& qualifier);

// The columns that `qualifier.*` stands for.
ScopeColumns StarColumns(std::span<const ScopeColumn> columns, const catalog::Name& qualifier);

// Null if there is none; throws if there are several.
const ScopeColumn* FindColumn(std::span<const ScopeColumn> columns, const catalog::Name& name,
                              Position position);

// The value of one of the scope's own columns. Throws if the rows are grouped, but not by it.
ExprPtr ReadColumn(const ScopeColumn& column, const Scope& scope, Position position);

// The value of the parameter, or else the nearest column or alias, of that name; or null.
ExprPtr FindValue(const catalog::Name& name, const Scope& scope, Position position);

// "invalid identifier 'X'", with a suggestion from what the scope holds.
Error InvalidIdentifier(const catalog::Name& name, const Scope& scope, Position position);

// As SQL spells it.
std::string SpellName(const catalog::Name& name);

// The relation's columns as those of a table.
Source SourceOf(const Relation& relation, const catalog::Name& table = {});

}  // namespace firn::plan::binder
