#pragma once

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "plan/binder/ctes.h"
#include "plan/binder/scope.h"
#include "plan/system_metrics.h"

// Calls of data metric functions, whose arguments are queries.
namespace firn::plan::binder {

// Makes the table parameters of a function visible to its body, as CTEs are.
class TableParameters {
 public:
  // Of a user's function. `rows(i)` gives those of its table number i, under new columns each time.
  TableParameters(const catalog::Routine& function, const std::function<PlanPtr(size_t)>& rows,
                  const QueryContext& body);
  TableParameters(const std::string& name, std::function<Relation()> rows,
                  const QueryContext& body);
  TableParameters(const TableParameters&) = delete;
  TableParameters& operator=(const TableParameters&) = delete;

  const QueryContext& context() const { return context_; }

 private:
  void Add(const std::string& name, std::function<Relation()> rows);

  std::list<sql::Cte> names_;
  std::list<VisibleCte> tables_;
  QueryContext context_;
};

// The rows of the query that is an argument of `call`. Throws if it is not a query.
PlanPtr BindTableArgument(const sql::Call& call, size_t index, const Scope& scope);

// The overload, among those that are data metric functions, that the call means.
const catalog::Object& ChooseMetric(std::vector<const catalog::Object*> overloads,
                                    const sql::Call& call, Position position, const Scope& scope);

ExprPtr CallSystemMetric(const SystemMetric& metric, const sql::Call& call, Position position,
                         const Scope& scope);

}  // namespace firn::plan::binder
