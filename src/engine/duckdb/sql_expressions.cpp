#include <fmt/core.h>

#include "base/overloaded.h"
#include "base/text.h"
#include "engine/duckdb/correlation.h"
#include "engine/duckdb/lowering.h"
#include "engine/duckdb/sql_writer.h"
#include "plan/build.h"

namespace firn::engine::duck {
namespace {

std::string BoundSql(const plan::WindowCall& call, const plan::FrameBound& bound,
                     std::string_view unbounded_side) {
  using Kind = plan::FrameBound::Kind;
  if (bound.kind == Kind::kUnbounded) return fmt::format("UNBOUNDED {}", unbounded_side);
  if (bound.kind == Kind::kCurrentRow) return "CURRENT ROW";
  const bool counts = call.frame->unit == plan::Frame::Unit::kRows ||
                      call.order.front().expr->type.Is(TypeKind::kDate);
  const Type key = counts ? Type::Counter() : call.order.front().expr->type;
  // An offset may have more digits than the key does.
  const Type type = key.Is(TypeKind::kNumber) ? Type::Number(Type::kMaxPrecision, key.scale) : key;
  return (counts ? std::to_string(bound.offset.int64()) : SqlLiteral(type, bound.offset)) +
         (bound.kind == Kind::kPreceding ? " PRECEDING" : " FOLLOWING");
}

std::string FrameSql(const plan::WindowCall& call) {
  if (!call.frame) return "";
  return fmt::format(
      " {} BETWEEN {} AND {}", call.frame->unit == plan::Frame::Unit::kRows ? "ROWS" : "RANGE",
      BoundSql(call, call.frame->start, "PRECEDING"), BoundSql(call, call.frame->end, "FOLLOWING"));
}

}  // namespace

std::string SqlWriter::Sql(const plan::ExprPtr& expr, const Scope& scope) {
  const Type type = expr->type;
  return std::visit(
      Overloaded{
          [&](const plan::ColumnRef& ref) { return Lookup(ref.id, scope); },
          [&](const plan::Literal& literal) { return SqlLiteral(type, literal.value); },
          [](const plan::ClockRead&) -> std::string { FIRN_FAIL("the clock was not bound"); },
          [&](const plan::Call& call) { return LowerCall(call, type, Sql(call.args, scope)); },
          [&](const plan::AggregateCall& call) {
            return LowerAggregate(call, type, {Sql(call.args, scope), Sql(call.order, scope)});
          },
          [&](const plan::WindowCall& call) { return Sql(call, type, scope); },
          [&](const plan::Subquery& subquery) { return Sql(subquery, scope); },
      },
      expr->node);
}

std::vector<std::string> SqlWriter::Sql(const plan::Exprs& exprs, const Scope& scope) {
  std::vector<std::string> texts;
  for (const plan::ExprPtr& expr : exprs) texts.push_back(Sql(expr, scope));
  return texts;
}

std::string SqlWriter::Sql(const plan::SortKeys& keys, const Scope& scope) {
  std::vector<std::string> texts;
  for (const plan::SortKey& key : keys) {
    // The cast keeps a constant from being taken for a column's number.
    const std::string value =
        key.expr->As<plan::Literal>() != nullptr
            ? fmt::format("CAST({} AS {})", Sql(key.expr, scope), SqlType(key.expr->type))
            : Sql(key.expr, scope);
    texts.push_back(fmt::format("{} {} NULLS {}", value, key.descending ? "DESC" : "ASC",
                                key.nulls_first ? "FIRST" : "LAST"));
  }
  return JoinText(texts, ", ");
}

std::string SqlWriter::Sql(const plan::WindowCall& call, Type type, const Scope& scope) {
  std::string window;
  if (!call.partition.empty())
    window = "PARTITION BY " + JoinText(Sql(call.partition, scope), ", ");
  if (!call.order.empty()) window += " ORDER BY " + Sql(call.order, scope);
  return LowerAggregate(call.function, type,
                        {Sql(call.function.args, scope), Sql(call.function.order, scope),
                         call.ignore_nulls, " OVER (" + window + FrameSql(call) + ")"});
}

std::string SqlWriter::Sql(const plan::Subquery& subquery, const Scope& scope) {
  using Kind = plan::Subquery::Kind;
  if (subquery.operands.size() > 1) {
    // DuckDB compares rows as structs, in which NULL is a value; this keeps three-valued logic.
    plan::Exprs pairs;
    plan::Exprs null_operands;
    plan::Exprs null_columns;
    for (size_t i = 0; i < subquery.operands.size(); ++i) {
      null_operands.push_back(plan::IsNull(subquery.operands[i]));
      null_columns.push_back(plan::IsNull(plan::Ref(subquery.plan->columns[i])));
      pairs.push_back(plan::Compare(plan::op::kEqual, subquery.operands[i],
                                    plan::Ref(subquery.plan->columns[i])));
    }
    const auto some = [&](const plan::ExprPtr& condition) {
      return Sql(plan::Subquery{Kind::kExists, plan::MakeFilter(subquery.plan, condition)}, scope);
    };
    // No hash join finds the unknown pairs, so only rows with a NULL are tried for them.
    const auto unknown = [&](const plan::Exprs& nulls) {
      return some(plan::And({plan::Or(nulls), plan::IsNull(plan::And(pairs))}));
    };
    return fmt::format("(CASE WHEN {} THEN true WHEN {} OR {} THEN NULL ELSE false END)",
                       some(plan::And(pairs)), unknown(null_operands), unknown(null_columns));
  }
  outer_scopes_.push_back(&scope);
  const std::string select = Subselect(KeepingEmptyTotals(subquery.plan));
  outer_scopes_.pop_back();
  if (subquery.kind == Kind::kScalar) return "(" + select + ")";
  if (subquery.kind == Kind::kExists) return "(EXISTS (" + select + "))";
  return fmt::format("({} {} ANY ({}))", Sql(subquery.operands.front(), scope), subquery.comparison,
                     select);
}

const std::string& SqlWriter::Lookup(plan::ColumnId id, const Scope& scope) const {
  if (const auto found = scope.find(id); found != scope.end()) return found->second;
  for (auto outer = outer_scopes_.rbegin(); outer != outer_scopes_.rend(); ++outer) {
    if (const auto found = (*outer)->find(id); found != (*outer)->end()) return found->second;
  }
  FIRN_FAIL("a plan reads a column that its input lacks");
}

}  // namespace firn::engine::duck
