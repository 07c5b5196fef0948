#include "engine/trino/select.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/overloaded.h"
#include "base/text.h"
#include "engine/cluster.h"
#include "engine/trino/lowering.h"
#include "engine/trino/values.h"
#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::engine {
namespace trino {
namespace {

using plan::Plan;
using plan::PlanPtr;
using JoinKind = plan::Join::Kind;

std::string OperatorSql(const PlanPtr& plan);

Sqls NamesOf(const plan::Columns& columns) {
  Sqls names;
  for (const plan::Column& column : columns) names.push_back(ColumnName(column));
  return names;
}

std::string ListOr(const Sqls& items, std::string_view separator, const char* otherwise) {
  return items.empty() ? otherwise : JoinText(items, separator);
}

std::string Subselect(const PlanPtr& plan) { return "(" + OperatorSql(plan) + ")"; }

// `values` has the SQL of each of the plan's columns.
std::string SelectFrom(const Plan& plan, Sqls values, std::string_view from) {
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string name = ColumnName(plan.columns[i]);
    if (values[i] != name) values[i] += " AS " + name;
  }
  return fmt::format("SELECT {} FROM {}", ListOr(values, ", ", "TRUE AS nothing"), from);
}

std::string PassOn(const Plan& plan, std::string_view from) {
  return SelectFrom(plan, NamesOf(plan.columns), from);
}

// Of a Project, Aggregate or Window, whose expressions follow the columns that it keeps.
std::string Computed(const Plan& plan, const plan::Columns& kept) {
  Sqls values = NamesOf(kept);
  for (const plan::ExprPtr& expr : plan::ExprsOf(plan)) values.push_back(Lower(expr));
  return SelectFrom(plan, std::move(values), Subselect(plan.input()));
}

std::string ValuesSql(const Plan& plan, const plan::Values& values) {
  const auto row_sql = [](const plan::Exprs& row) {
    Sqls cells;
    for (const plan::ExprPtr& cell : row) cells.push_back(Lower(cell));
    return "ROW(" + ListOr(cells, ", ", "TRUE") + ")";
  };
  Sqls rows;
  for (const plan::Exprs& row : values.rows) rows.push_back(row_sql(row));
  plan::Exprs nulls;
  for (const plan::Column& column : plan.columns) nulls.push_back(plan::Null(column.type));
  return PassOn(plan, fmt::format("(VALUES {}) AS v({}){}",
                                  rows.empty() ? row_sql(nulls) : JoinText(rows, ", "),
                                  ListOr(NamesOf(plan.columns), ", ", "nothing"),
                                  rows.empty() ? " WHERE FALSE" : ""));
}

// A join's condition, as Trino can hash by it.
struct JoinTests {
  Sqls left_keys;
  Sqls right_keys;
  Sqls others;
  bool others_read_right = false;

  explicit JoinTests(const Plan& join) {
    const plan::ColumnSet left = plan::IdsOf(join.inputs[0]->columns);
    for (const plan::ExprPtr& part : plan::Conjuncts(join.As<plan::Join>()->condition)) {
      const auto equality =
          plan::AsEquality(part, join.inputs[0]->columns, join.inputs[1]->columns);
      if (!equality) {
        others.push_back(Lower(part));
        others_read_right |= !plan::ReadsOnly(part, left);
        continue;
      }
      const auto keys = [&](const plan::ExprPtr& side) {
        return JoinKeys(Lower(side), side->type, equality->null_matches);
      };
      left_keys = plan::Concat(std::move(left_keys), keys(equality->left));
      right_keys = plan::Concat(std::move(right_keys), keys(equality->right));
    }
  }

  std::string Against(const Sqls& keys) const {
    Sqls tests = others;
    for (size_t i = 0; i < keys.size(); ++i) tests.push_back(left_keys[i] + " = " + keys[i]);
    return ListOr(tests, " AND ", "TRUE");
  }
};

// Where it can, it joins the distinct keys, by which Trino then prunes the other side's files.
std::string SemiJoinSql(const Plan& plan, bool anti) {
  const JoinTests tests(plan);
  const std::string left = Subselect(plan.inputs[0]);
  const std::string right = Subselect(plan.inputs[1]);
  if (tests.others_read_right) {
    return PassOn(plan, fmt::format("{} WHERE {}EXISTS (SELECT 1 FROM {} WHERE {})", left,
                                    anti ? "NOT " : "", right, tests.Against(tests.right_keys)));
  }
  Sqls items = {"TRUE AS found"};
  Sqls names;
  for (const std::string& key : tests.right_keys)
    items.push_back(key + " AS " + names.emplace_back(fmt::format("k{}", names.size())));
  return PassOn(plan, fmt::format("{} {} JOIN (SELECT DISTINCT {} FROM {}) ON {}{}", left,
                                  anti ? "LEFT" : "INNER", JoinText(items, ", "), right,
                                  tests.Against(names), anti ? " WHERE found IS NULL" : ""));
}

std::string JoinSql(const Plan& plan, const plan::Join& join) {
  static const std::map<JoinKind, std::string_view> kWords = {{JoinKind::kInner, "INNER"},
                                                              {JoinKind::kLeft, "LEFT"},
                                                              {JoinKind::kRight, "RIGHT"},
                                                              {JoinKind::kFull, "FULL"}};
  if (!kWords.contains(join.kind)) return SemiJoinSql(plan, join.kind == JoinKind::kAnti);
  const JoinTests tests(plan);
  return PassOn(plan,
                fmt::format("{} {} JOIN {} ON {}", Subselect(plan.inputs[0]), kWords.at(join.kind),
                            Subselect(plan.inputs[1]), tests.Against(tests.right_keys)));
}

std::string LimitSql(const Plan& plan, const plan::Sort& sort) {
  std::string sql = PassOn(plan, Subselect(plan.input())) + Lower(sort.keys);
  if (sort.offset > 0) sql += fmt::format(" OFFSET {}", sort.offset);
  return sort.limit ? fmt::format("{} LIMIT {}", sql, *sort.limit) : sql;
}

std::string UnionSql(const Plan& plan) {
  Sqls branches;
  for (const PlanPtr& input : plan.inputs)
    branches.push_back(SelectFrom(plan, NamesOf(input->columns), Subselect(input)));
  return JoinText(branches, " UNION ALL ");
}

std::string OperatorSql(const PlanPtr& plan) {
  return std::visit(
      Overloaded{[&](const plan::PhysicalScan& scan) {
                   return SelectFrom(*plan, scan.fields, scan.table);
                 },
                 [&](const plan::Values& values) { return ValuesSql(*plan, values); },
                 [&](const plan::Filter& filter) {
                   return PassOn(*plan,
                                 Subselect(plan->input()) + " WHERE " + Lower(filter.condition));
                 },
                 [&](const plan::Project&) { return Computed(*plan, {}); },
                 [&](const plan::Join& join) { return JoinSql(*plan, join); },
                 [&](const plan::Aggregate& aggregate) {
                   return Computed(*plan, aggregate.keys) + " GROUP BY " +
                          ListOr(NamesOf(aggregate.keys), ", ", "()");
                 },
                 [&](const plan::Window&) { return Computed(*plan, plan->input()->columns); },
                 [&](const plan::Sort& sort) { return LimitSql(*plan, sort); },
                 [&](const plan::UnionAll&) { return UnionSql(*plan); },
                 [](const plan::Flatten&) -> std::string { RefuseOnTrino("FLATTEN"); },
                 [](const plan::Generator&) -> std::string { RefuseOnTrino("GENERATOR"); },
                 [](const plan::Scan&) -> std::string { FIRN_FAIL("a scan was not resolved"); },
                 [](const auto&) -> std::string { RefuseOnTrino("a recursive CTE"); }},
      plan->node);
}

// Trino takes few kinds of correlated subquery, so all become joins.
PlanPtr WithoutSubqueries(const PlanPtr& plan) {
  bool nests = false;
  bool is_volatile = false;
  plan::VisitPlans(plan, [&](const Plan& part) {
    if (part.As<plan::Recursion>() != nullptr) RefuseOnTrino("a recursive CTE");
    const plan::Exprs exprs = plan::ExprsOf(part);
    const auto* join = part.As<plan::Join>();
    nests |= (join != nullptr && join->lateral) ||
             std::ranges::any_of(exprs, plan::Contains<plan::Subquery>);
    is_volatile |= std::ranges::any_of(exprs, plan::IsVolatile);
  });
  if (nests && is_volatile) RefuseOnTrino("a subquery beside a non-deterministic function");
  return nests ? plan::Decorrelate(plan) : plan;
}

}  // namespace

std::string SelectSql(const PlanPtr& plan) {
  return OperatorSql(WithoutSubqueries(plan::Prune(plan)));
}

}  // namespace trino

void RequireClusterForm(const plan::PlanPtr& plan) { trino::SelectSql(plan); }

}  // namespace firn::engine
