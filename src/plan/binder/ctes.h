#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plan/binder/scope.h"
#include "sql/ast/query.h"

namespace firn::plan::binder {

struct Round;

struct VisibleCte {
  const sql::Cte* cte = nullptr;
  bool declared_recursive = false;
  QueryContext context;                    // where it is defined, which leads to the CTEs before it
  Round* round = nullptr;                  // set within the CTE's own definition
  const sql::Query* owner = nullptr;       // the query whose WITH defines it
  mutable std::optional<Relation> staged;  // the rows that all its uses share
  std::function<Relation()> argument;      // set if this is a table parameter of a function
};

// Makes a query's CTEs visible for as long as it lives.
class WithClause {
 public:
  WithClause(const sql::Query& query, const QueryContext& context);
  WithClause(const WithClause&) = delete;
  WithClause& operator=(const WithClause&) = delete;

  const QueryContext& context() const { return context_; }

 private:
  std::vector<VisibleCte> ctes_;
  QueryContext context_;
};

// The rows of the nearest CTE of that name, bound anew so that they share no column with another
// use of it. The uses of one that draws random values share its rows, where those can be staged.
std::optional<Relation> ReadCte(const std::string& name, const QueryContext& context);

}  // namespace firn::plan::binder
