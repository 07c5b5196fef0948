#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "plan/plan.h"
#include "plan/walk.h"

namespace firn::engine::duck {

// Writes one statement in DuckDB's SQL. Operators share a SELECT wherever that keeps their meaning,
// because DuckDB reorders only the joins that stand in one FROM clause.
class SqlWriter {
 public:
  // Makes an item of the select list from the place of a column and its SQL.
  using ItemWriter = std::function<std::string(size_t, const std::string&)>;

  std::string Select(const plan::PlanPtr& plan, const ItemWriter& item = nullptr);
  std::string Delete(const plan::PlanPtr& rows);

 private:
  using Scope = std::unordered_map<plan::ColumnId, std::string>;

  // A SELECT that is still being put together.
  struct Block {
    std::string from;
    bool joined = false;
    int tables = 1;    // that are joined, those of nested SELECTs too
    int unfenced = 1;  // those of them that DuckDB orders together, with a fenced piece as one
    std::vector<std::string> whole_row;  // what `*` stands for, where that is known
    std::vector<std::string> where;
    Scope columns;
    plan::ColumnSet computed;  // the columns that are more than a reference into `from`
    std::string group_by;
    std::string order_by;
    std::string limit;
    bool sealed = false;  // grouped or limited: nothing more can join this SELECT
  };

  std::string Subselect(const plan::PlanPtr& plan);
  Block Write(const plan::PlanPtr& plan);
  // A block whose columns are plain references, which expressions may repeat.
  Block Open(const plan::PlanPtr& plan);
  Block Nest(const Block& block, const plan::Columns& columns);
  // The same rows as one table, whose joins DuckDB orders by themselves.
  Block Fence(Block block, const plan::Columns& columns);
  void FenceIfTooMany(Block& left, Block& right, const plan::Plan& join);
  Block From(const std::string& relation, const plan::Columns& columns);
  static std::string Finish(const Block& block, const plan::Columns& columns,
                            const ItemWriter& item = nullptr);
  void AddColumns(Block& block, const plan::Plan& plan);

  Block Write(const plan::Plan& plan, const plan::PhysicalScan& scan);
  Block Write(const plan::Plan& plan, const plan::Values& values);
  Block Write(const plan::Plan& plan, const plan::Generator& generator);
  Block Write(const plan::Plan& plan, const plan::Filter& filter);
  Block Write(const plan::Plan& plan, const plan::Project& project);
  Block Write(const plan::Plan& plan, const plan::Join& join);
  Block Write(const plan::Plan& plan, const plan::Aggregate& aggregate);
  Block Write(const plan::Plan& plan, const plan::Window& window);
  Block Write(const plan::Plan& plan, const plan::Sort& sort);
  Block Write(const plan::Plan& plan, const plan::UnionAll& union_all);
  Block Write(const plan::Plan& plan, const plan::Flatten& flatten);
  Block Write(const plan::Plan& plan, const plan::Recursion& recursion);
  Block Write(const plan::Plan& plan, const plan::PreviousRound& previous);
  Block WriteTarget(const plan::PlanPtr& rows);

  // In sql_expressions.cpp.
  std::string Sql(const plan::ExprPtr& expr, const Scope& scope);
  std::vector<std::string> Sql(const plan::Exprs& exprs, const Scope& scope);
  std::string Sql(const plan::SortKeys& keys, const Scope& scope);
  std::string Sql(const plan::WindowCall& call, Type type, const Scope& scope);
  std::string Sql(const plan::Subquery& subquery, const Scope& scope);
  const std::string& Lookup(plan::ColumnId id, const Scope& scope) const;

  int aliases_ = 0;
  std::vector<const Scope*> outer_scopes_;
};

}  // namespace firn::engine::duck
