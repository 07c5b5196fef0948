#include <fmt/core.h>

#include <set>

#include "base/text.h"
#include "engine/trino/lowering.h"
#include "engine/trino/values.h"
#include "plan/op.h"

namespace firn::engine::trino {
namespace {

[[noreturn]] void RefuseAggregate(const plan::AggregateCall& call, std::string_view detail = "") {
  RefuseOnTrino(fmt::format("the function {}{}", AsciiUpper(call.op), detail));
}

// For the aggregates that also serve in windows; `over` is empty elsewhere.
std::string Reduction(const plan::AggregateCall& call, const std::string& over) {
  static const std::set<std::string_view> kShared = {
      plan::op::kCount, plan::op::kSum, plan::op::kMin, plan::op::kMax, "var_samp", "var_pop"};
  if (!kShared.contains(call.op)) RefuseAggregate(call, over.empty() ? "" : " over a window");
  if (call.args.empty()) return "count(*)" + over;
  const std::string value = Lower(call.args[0]);
  std::string sql =
      fmt::format("{}({}{}){}", call.op, call.distinct ? "DISTINCT " : "", value, over);
  if (call.op != plan::op::kMax || !call.args[0]->type.Is(TypeKind::kFloat)) return sql;
  return fmt::format("IF(bool_or(is_nan({})){}, nan(), {})", value, over, sql);
}

std::string FrameBoundSql(const plan::WindowCall& call, const plan::FrameBound& bound,
                          std::string_view unbounded_side) {
  using Kind = plan::FrameBound::Kind;
  if (bound.kind == Kind::kUnbounded) return fmt::format("UNBOUNDED {}", unbounded_side);
  if (bound.kind == Kind::kCurrentRow) return "CURRENT ROW";
  const char* side = bound.kind == Kind::kPreceding ? "PRECEDING" : "FOLLOWING";
  if (call.frame->unit == plan::Frame::Unit::kRows)
    return fmt::format("{} {}", bound.offset.int64(), side);
  const Type key = call.order.front().expr->type;
  if (key.Is(TypeKind::kDate))
    return fmt::format("INTERVAL '{}' DAY {}", bound.offset.int64(), side);
  if (!key.Is(TypeKind::kNumber)) RefuseOnTrino("a RANGE frame with an offset of " + ToString(key));
  return fmt::format("{} {}",
                     SqlLiteral(Type::Number(Type::kMaxPrecision, key.scale), bound.offset), side);
}

std::string OverClause(const plan::WindowCall& call) {
  Sqls keys;
  for (const plan::ExprPtr& key : call.partition) keys.push_back(Lower(key));
  std::string window = (keys.empty() ? "" : "PARTITION BY ") + JoinText(keys, ", ");
  window += Lower(call.order);
  if (call.frame) {
    window += fmt::format(" {} BETWEEN {} AND {}",
                          call.frame->unit == plan::Frame::Unit::kRows ? "ROWS" : "RANGE",
                          FrameBoundSql(call, call.frame->start, "PRECEDING"),
                          FrameBoundSql(call, call.frame->end, "FOLLOWING"));
  }
  return " OVER (" + window + ")";
}

void RequireForwardOffset(const plan::AggregateCall& call) {
  const auto* offset = call.args[1]->As<plan::Literal>();
  if (offset == nullptr || offset->value.is_null() || offset->value.integer() < 0)
    RefuseAggregate(call, " with an offset that is negative or varies");
}

}  // namespace

std::string LowerAggregate(const plan::AggregateCall& call, Type type) {
  if (call.op != plan::op::kFirst && call.op != plan::op::kListagg)
    return SqlCast(Reduction(call, ""), type);
  const std::string all = fmt::format("array_agg({}{})", Lower(call.args[0]), Lower(call.order));
  if (call.op == plan::op::kFirst) return fmt::format("element_at({}, 1)", all);
  const std::string present =
      fmt::format("{} FILTER (WHERE {} IS NOT NULL)", all, Lower(call.args[0]));
  return fmt::format("array_join({}({}), {})", call.distinct ? "array_distinct" : "", present,
                     Lower(call.args[1]));
}

std::string LowerWindow(const plan::WindowCall& call, Type type) {
  namespace op = plan::op;
  static const std::set<std::string_view> kPositional = {
      op::kRowNumber, op::kRank, op::kDenseRank,  op::kPercentRank, op::kCumeDist, "ntile",
      op::kLag,       "lead",    op::kFirstValue, op::kLastValue,   op::kNthValue};
  const plan::AggregateCall& function = call.function;
  if (function.distinct) RefuseAggregate(function, " of DISTINCT values over a window");
  if (!kPositional.contains(function.op))
    return SqlCast(Reduction(function, OverClause(call)), type);
  if (function.op == op::kLag || function.op == "lead") RequireForwardOffset(function);
  Sqls args;
  for (const plan::ExprPtr& arg : function.args) args.push_back(Lower(arg));
  return SqlCast(fmt::format("{}({}){}{}", function.op, JoinText(args, ", "),
                             call.ignore_nulls ? " IGNORE NULLS" : "", OverClause(call)),
                 type);
}

}  // namespace firn::engine::trino
