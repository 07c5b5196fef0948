#include "plan/rewrite/narrow.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/number/decimal.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::plan {
namespace {

// Their results do not depend on the precision of their operands.
const std::set<std::string_view> kReadsValues = {op::kSame, op::kIn, op::kIsNull, "cast",
                                                 "try_cast"};
// Their results need no more digits than their widest operand has.
const std::set<std::string_view> kKeepsDigits = {
    op::kCase, op::kCoalesce,   "greatest", "greatest_or_null",
    "least",   "least_or_null", "abs",      "negate"};
const std::set<std::string_view> kPicksValue = {op::kMin, op::kMax, op::kFirst};

bool IsWideNumber(Type type) { return type.Is(TypeKind::kNumber) && type.precision > kWordDigits; }

// `type` with as few digits as hold all those of `types` that are NUMBERs.
Type Holding(Type type, const std::vector<Type>& types) {
  if (!IsWideNumber(type)) return type;
  int precision = 0;
  for (const Type part : types) {
    if (part.Is(TypeKind::kBoolean)) continue;
    if (!Widens(part, type)) return type;
    precision = std::max(precision, part.precision);
  }
  return precision == 0 ? type : Type::Number(precision, type.scale);
}

std::vector<Type> TypesOfExprs(const Exprs& exprs) {
  std::vector<Type> types;
  for (const ExprPtr& expr : exprs) types.push_back(expr->type);
  return types;
}

ExprPtr Retyped(const ExprPtr& expr, Type type) {
  return type == expr->type ? expr : MakeExpr({type, expr->node});
}

bool HasValueOffset(const WindowCall& call) {
  const auto has_offset = [](const FrameBound& bound) { return !bound.offset.is_null(); };
  return call.frame && call.frame->unit == Frame::Unit::kRange &&
         (has_offset(call.frame->start) || has_offset(call.frame->end));
}

class Narrower {
 public:
  PlanPtr Narrow(const PlanPtr& plan) {
    if (plan->As<UnionAll>() != nullptr) return NarrowUnion(*plan);
    if (plan->As<Recursion>() != nullptr) {
      return MapInputs(
          plan, [&](const PlanPtr& input) { return WidenedTo(Narrow(input), input->columns); });
    }
    Scope scope;
    std::vector<PlanPtr> inputs = NarrowInputs(*plan, scope);
    scopes_.push_back(&scope);
    const bool has_own_types = plan->As<Values>() != nullptr;
    Plan narrowed = *MapExprs(
        plan, [&](const ExprPtr& expr) { return has_own_types ? Wide(expr) : Narrow(expr); });
    scopes_.pop_back();
    narrowed.inputs = std::move(inputs);
    RetypeColumns(narrowed, scope);
    return MakePlan(std::move(narrowed));
  }

 private:
  using Scope = std::unordered_map<ColumnId, Type>;

  std::vector<PlanPtr> NarrowInputs(const Plan& plan, Scope& scope) {
    const bool lateral = plan.As<Join>() != nullptr && plan.As<Join>()->lateral;
    std::vector<PlanPtr> inputs;
    if (lateral) scopes_.push_back(&scope);
    for (const PlanPtr& input : plan.inputs) {
      for (const Column& column : inputs.emplace_back(Narrow(input))->columns)
        scope[column.id] = column.type;
    }
    if (lateral) scopes_.pop_back();
    return inputs;
  }

  static void RetypeColumns(Plan& plan, const Scope& scope) {
    const auto follow_inputs = [&](Columns& columns) {
      for (Column& column : columns) {
        const auto found = scope.find(column.id);
        if (found != scope.end()) column.type = Holding(column.type, {found->second});
      }
    };
    auto* aggregate = std::get_if<Aggregate>(&plan.node);
    const bool projects = plan.As<Project>() != nullptr;
    if (aggregate != nullptr) follow_inputs(aggregate->keys);
    if (!projects) follow_inputs(plan.columns);
    if (!projects && aggregate == nullptr && plan.As<Window>() == nullptr) return;
    const Exprs exprs = ExprsOf(plan);
    auto column = plan.columns.end() - std::ssize(exprs);
    for (const ExprPtr& expr : exprs) {
      column->type = Holding(column->type, {expr->type});
      ++column;
    }
  }

  PlanPtr NarrowUnion(const Plan& plan) {
    Plan narrowed = plan;
    for (PlanPtr& input : narrowed.inputs) input = Narrow(input);
    for (size_t i = 0; i < plan.columns.size(); ++i) {
      std::vector<Type> types;
      for (const PlanPtr& input : narrowed.inputs) types.push_back(input->columns[i].type);
      narrowed.columns[i].type = Holding(plan.columns[i].type, types);
    }
    for (PlanPtr& input : narrowed.inputs) input = WidenedTo(input, narrowed.columns);
    return MakePlan(std::move(narrowed));
  }

  // Of the expression's own type.
  ExprPtr Wide(const ExprPtr& expr) {
    return expr->As<Literal>() != nullptr ? expr : Widen(Narrow(expr), expr->type);
  }

  ExprPtr Narrow(const ExprPtr& expr) {
    return std::visit([&](const auto& node) { return Narrow(expr, node); }, expr->node);
  }

  ExprPtr NarrowOperands(const ExprPtr& expr) {
    return MapOperands(expr, [&](const ExprPtr& operand) { return Narrow(operand); });
  }

  ExprPtr WideOperands(const ExprPtr& expr) {
    return MapOperands(expr, [&](const ExprPtr& operand) { return Wide(operand); });
  }

  ExprPtr Narrow(const ExprPtr& expr, const ColumnRef& ref) const {
    if (!IsWideNumber(expr->type)) return expr;
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      const auto found = (*scope)->find(ref.id);
      if (found != (*scope)->end()) return Retyped(expr, Holding(expr->type, {found->second}));
    }
    return expr;
  }

  static ExprPtr Narrow(const ExprPtr& expr, const Literal& literal) {
    const bool fits =
        IsWideNumber(expr->type) && expr->type.scale <= kWordDigits &&
        (literal.value.is_null() || FitsPrecision(literal.value.integer(), kWordDigits));
    return fits ? Retyped(expr, Type::Number(kWordDigits, expr->type.scale)) : expr;
  }

  static ExprPtr Narrow(const ExprPtr& expr, const ClockRead& /*read*/) { return expr; }

  ExprPtr Narrow(const ExprPtr& expr, const Call& call) {
    if (call.op == op::kWiden && IsWideNumber(expr->type) && Widens(call.args[0]->type, expr->type))
      return Narrow(call.args[0]);
    if (op::IsComparison(call.op) || kReadsValues.contains(call.op)) return NarrowOperands(expr);
    if (call.op == op::kMultiply) return NarrowProduct(expr);
    if (call.op != "null_if" && !kKeepsDigits.contains(call.op)) return WideOperands(expr);
    const ExprPtr narrowed = NarrowOperands(expr);
    Exprs results = Operands(*narrowed);
    if (call.op == "null_if") results.resize(1);
    return Retyped(narrowed, Holding(expr->type, TypesOfExprs(results)));
  }

  // The product of two words cannot overflow, and an engine then spares the check.
  ExprPtr NarrowProduct(const ExprPtr& expr) {
    const ExprPtr narrowed = NarrowOperands(expr);
    const Exprs operands = Operands(*expr);
    if (std::ranges::none_of(TypesOfExprs(Operands(*narrowed)), IsWideNumber)) return narrowed;
    size_t next = 0;
    return MapOperands(
        narrowed, [&](const ExprPtr& operand) { return Widen(operand, operands[next++]->type); });
  }

  static bool TakesAnyWidth(const AggregateCall& call) {
    return call.op == op::kCount || call.op == op::kSum || kPicksValue.contains(call.op);
  }

  static Type ResultOf(const AggregateCall& call, Type type) {
    return kPicksValue.contains(call.op) ? Holding(type, {call.args[0]->type}) : type;
  }

  ExprPtr Narrow(const ExprPtr& expr, const AggregateCall& call) {
    if (!TakesAnyWidth(call)) return WideOperands(expr);
    const ExprPtr narrowed = NarrowOperands(expr);
    return Retyped(narrowed, ResultOf(*narrowed->As<AggregateCall>(), expr->type));
  }

  ExprPtr Narrow(const ExprPtr& expr, const WindowCall& call) {
    WindowCall narrowed = call;
    const ExprPtr function = Narrow(MakeExpr({expr->type, call.function}));
    narrowed.function = *function->As<AggregateCall>();
    for (ExprPtr& key : narrowed.partition) key = Narrow(key);
    for (SortKey& key : narrowed.order)
      key.expr = HasValueOffset(call) ? Wide(key.expr) : Narrow(key.expr);
    return MakeExpr({function->type, std::move(narrowed)});
  }

  ExprPtr Narrow(const ExprPtr& expr, const Subquery& subquery) {
    Subquery narrowed = subquery;
    narrowed.plan = Narrow(subquery.plan);
    for (ExprPtr& operand : narrowed.operands) operand = Narrow(operand);
    const Type type = subquery.kind == Subquery::Kind::kScalar
                          ? Holding(expr->type, {narrowed.plan->columns[0].type})
                          : expr->type;
    return MakeExpr({type, std::move(narrowed)});
  }

  std::vector<const Scope*> scopes_;
};

}  // namespace

PlanPtr WidenedTo(const PlanPtr& plan, const Columns& columns) {
  if (std::ranges::equal(plan->columns, columns, {}, &Column::type, &Column::type)) return plan;
  Assignments values;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Column& column = plan->columns[i];
    values.push_back({{column.id, columns[i].type}, Widen(Ref(column), columns[i].type)});
  }
  return MakeProject(plan, values);
}

PlanPtr NarrowNumbers(const PlanPtr& plan) { return Narrower().Narrow(plan); }

}  // namespace firn::plan
