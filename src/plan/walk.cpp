#include "plan/walk.h"

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/time_zone.h"
#include "plan/build.h"

namespace firn::plan {
namespace {

// Calls `visit` on each operand slot of an expression's node, const or not.
template <typename Node, typename Visit>
void ForEachSlot(Node& node, const Visit& visit) {
  using Bare = std::remove_const_t<Node>;
  const auto each = [&](auto& exprs) {
    for (auto& expr : exprs) visit(expr);
  };
  const auto each_key = [&](auto& keys) {
    for (auto& key : keys) visit(key.expr);
  };
  if constexpr (std::is_same_v<Bare, Call>) {
    each(node.args);
  } else if constexpr (std::is_same_v<Bare, AggregateCall>) {
    each(node.args);
    each_key(node.order);
  } else if constexpr (std::is_same_v<Bare, WindowCall>) {
    ForEachSlot(node.function, visit);
    each(node.partition);
    each_key(node.order);
  } else if constexpr (std::is_same_v<Bare, Subquery>) {
    each(node.operands);
  } else if constexpr (std::is_same_v<Bare, Values>) {
    for (auto& row : node.rows) each(row);
  } else if constexpr (std::is_same_v<Bare, Filter> || std::is_same_v<Bare, Join>) {
    visit(node.condition);
  } else if constexpr (std::is_same_v<Bare, Project>) {
    each(node.exprs);
  } else if constexpr (std::is_same_v<Bare, Aggregate> || std::is_same_v<Bare, Window>) {
    each(node.calls);
  } else if constexpr (std::is_same_v<Bare, Sort>) {
    each_key(node.keys);
  } else if constexpr (std::is_same_v<Bare, Flatten>) {
    visit(node.value);
  }
}

template <typename Tree>
Exprs Slots(const Tree& tree) {
  Exprs slots;
  const auto collect = [&](const ExprPtr& expr) { slots.push_back(expr); };
  std::visit([&](const auto& node) { ForEachSlot(node, collect); }, tree.node);
  return slots;
}

template <typename Tree>
std::shared_ptr<const Tree> MapSlots(const std::shared_ptr<const Tree>& tree,
                                     const ExprMapper& map) {
  const Exprs before = Slots(*tree);
  Exprs after;
  for (const ExprPtr& expr : before) after.push_back(map(expr));
  if (after == before) return tree;
  auto copy = std::make_shared<Tree>(*tree);
  auto next = after.begin();
  const auto assign = [&](ExprPtr& slot) { slot = *next++; };
  std::visit([&](auto& node) { ForEachSlot(node, assign); }, copy->node);
  return copy;
}

ExprPtr MapSubqueryPlan(const ExprPtr& expr, const PlanMapper& map) {
  const auto* subquery = expr->As<Subquery>();
  if (subquery == nullptr) return expr;
  Subquery mapped = *subquery;
  mapped.plan = map(subquery->plan);
  return mapped.plan == subquery->plan ? expr : MakeExpr({expr->type, std::move(mapped)});
}

bool SameDirections(const SortKeys& a, const SortKeys& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const SortKey& x, const SortKey& y) {
    return x.descending == y.descending && x.nulls_first == y.nulls_first;
  });
}

bool SameHead(const AggregateCall& a, const AggregateCall& b) {
  return a.op == b.op && a.distinct == b.distinct && SameDirections(a.order, b.order);
}

// Equal but for the operands.
bool SameHead(const Expr& a, const Expr& b) {
  if (a.type != b.type || a.node.index() != b.node.index()) return false;
  return std::visit(
      Overloaded{
          [&](const Call& call) {
            return (call.volatile_name.empty() || call.op == op::kPython) &&
                   call.op == b.As<Call>()->op;
          },
          [&](const AggregateCall& call) { return SameHead(call, *b.As<AggregateCall>()); },
          [&](const WindowCall& call) {
            const WindowCall& other = *b.As<WindowCall>();
            return SameHead(call.function, other.function) &&
                   call.ignore_nulls == other.ignore_nulls && call.frame == other.frame &&
                   call.partition.size() == other.partition.size() &&
                   SameDirections(call.order, other.order);
          },
          [](const Subquery&) { return false; },
          [&]<typename Leaf>(const Leaf& leaf) { return leaf == *b.As<Leaf>(); },
      },
      a.node);
}

class FreeColumnFinder {
 public:
  void Add(const ExprPtr& expr, const ColumnSet& bound) {
    if (const auto* ref = expr->As<ColumnRef>()) Add(Column{ref->id, expr->type}, bound);
    if (const auto* subquery = expr->As<Subquery>()) Add(subquery->plan, bound);
    for (const ExprPtr& operand : Operands(*expr)) Add(operand, bound);
  }

  void Add(const PlanPtr& plan, const ColumnSet& bound) {
    ColumnSet visible = bound;
    const auto* join = plan->As<Join>();
    for (const PlanPtr& input : plan->inputs) {
      Add(input, join != nullptr && join->lateral ? visible : bound);
      for (const Column& column : input->columns) visible.insert(column.id);
    }
    for (const ExprPtr& expr : ExprsOf(*plan)) Add(expr, visible);
  }

  Columns found;

 private:
  void Add(const Column& column, const ColumnSet& bound) {
    if (!bound.contains(column.id) && seen_.insert(column.id).second) found.push_back(column);
  }

  ColumnSet seen_;
};

ExprMapper ClockBinder(Instant now) {
  return [now](const ExprPtr& expr) {
    const auto* read = expr->As<ClockRead>();
    if (read == nullptr) return expr;
    if (!read->date_in_zone) return Constant(expr->type, now);
    return Constant(expr->type, TimeZone::Named(*read->date_in_zone).DateAt(now));
  };
}

}  // namespace

Exprs Operands(const Expr& expr) { return Slots(expr); }
ExprPtr MapOperands(const ExprPtr& expr, const ExprMapper& map) { return MapSlots(expr, map); }
Exprs ExprsOf(const Plan& plan) { return Slots(plan); }
PlanPtr MapExprs(const PlanPtr& plan, const ExprMapper& map) { return MapSlots(plan, map); }

PlanPtr MapInputs(const PlanPtr& plan, const PlanMapper& map) {
  std::vector<PlanPtr> inputs;
  for (const PlanPtr& input : plan->inputs) inputs.push_back(map(input));
  return WithInputs(plan, std::move(inputs));
}

PlanPtr WithInputs(const PlanPtr& plan, std::vector<PlanPtr> inputs) {
  if (inputs == plan->inputs) return plan;
  if (const auto* join = plan->As<Join>()) {
    return MakeJoin(join->kind, inputs[0], inputs[1], join->condition, join->lateral);
  }
  Columns columns = plan->columns;
  if (plan->As<Filter>() != nullptr || plan->As<Sort>() != nullptr ||
      plan->As<Window>() != nullptr || plan->As<Flatten>() != nullptr) {
    columns = Concat(inputs.front()->columns, AddedColumns(*plan));
  }
  return MakePlan({plan->node, std::move(inputs), std::move(columns)});
}

Columns AddedColumns(const Plan& plan) {
  const auto passed = static_cast<std::ptrdiff_t>(plan.input()->columns.size());
  return {plan.columns.begin() + passed, plan.columns.end()};
}

ExprPtr RewriteExprs(const ExprPtr& expr, const ExprMapper& map) {
  const ExprPtr inner =
      MapOperands(expr, [&](const ExprPtr& operand) { return RewriteExprs(operand, map); });
  return map(MapSubqueryPlan(inner, [&](const PlanPtr& plan) { return RewriteExprs(plan, map); }));
}

PlanPtr RewriteExprs(const PlanPtr& plan, const ExprMapper& map) {
  return MapExprs(MapInputs(plan, [&](const PlanPtr& input) { return RewriteExprs(input, map); }),
                  [&](const ExprPtr& expr) { return RewriteExprs(expr, map); });
}

PlanPtr RewritePlans(const PlanPtr& plan, const PlanMapper& map) {
  const PlanMapper recurse = [&](const PlanPtr& inner) { return RewritePlans(inner, map); };
  const ExprMapper in_subqueries = [&](const ExprPtr& expr) {
    return MapSubqueryPlan(MapOperands(expr, in_subqueries), recurse);
  };
  return map(MapExprs(MapInputs(plan, recurse), in_subqueries));
}

PlanPtr ReplaceTopmost(const PlanPtr& plan, const PlanMapper& replace) {
  if (PlanPtr replaced = replace(plan)) return replaced;
  const PlanMapper descend = [&](const PlanPtr& part) { return ReplaceTopmost(part, replace); };
  const ExprMapper in_subqueries = [&](const ExprPtr& expr) {
    ExprPtr inner = MapOperands(expr, in_subqueries);
    if (inner->As<Subquery>() == nullptr) return inner;
    Subquery subquery = *inner->As<Subquery>();
    subquery.plan = descend(subquery.plan);
    return MakeExpr({inner->type, std::move(subquery)});
  };
  return MapExprs(MapInputs(plan, descend), in_subqueries);
}

void VisitExprs(const ExprPtr& expr, const std::function<void(const ExprPtr&)>& visit) {
  RewriteExprs(expr, [&](const ExprPtr& part) {
    visit(part);
    return part;
  });
}

void VisitExprs(const PlanPtr& plan, const std::function<void(const ExprPtr&)>& visit) {
  RewriteExprs(plan, [&](const ExprPtr& part) {
    visit(part);
    return part;
  });
}

void VisitPlans(const PlanPtr& plan, const std::function<void(const Plan&)>& visit) {
  RewritePlans(plan, [&](const PlanPtr& part) {
    visit(*part);
    return part;
  });
}

bool AnyExpr(const ExprPtr& expr, const std::function<bool(const Expr&)>& test) {
  if (test(*expr)) return true;
  const Exprs operands = Operands(*expr);
  return std::any_of(operands.begin(), operands.end(),
                     [&](const ExprPtr& operand) { return AnyExpr(operand, test); });
}

bool IsOrdered(const Plan& plan) {
  const bool keeps_order = plan.As<Project>() != nullptr || plan.As<Filter>() != nullptr;
  return keeps_order ? IsOrdered(*plan.input()) : plan.As<Sort>() != nullptr;
}

bool IsRepeatable(const PlanPtr& plan) {
  bool repeatable = true;
  VisitExprs(plan, [&](const ExprPtr& part) {
    const auto* call = part->As<Call>();
    repeatable &= !part->As<ClockRead>() && (call == nullptr || call->volatile_name.empty());
  });
  return repeatable;
}

bool IsVolatile(const ExprPtr& expr) {
  return AnyExpr(expr, [](const Expr& part) {
    const auto* call = part.As<Call>();
    return call != nullptr && !call->volatile_name.empty();
  });
}

bool Equal(const ExprPtr& a, const ExprPtr& b) {
  if (a == b) return true;
  if (!SameHead(*a, *b)) return false;
  const Exprs left = Operands(*a);
  const Exprs right = Operands(*b);
  return std::equal(left.begin(), left.end(), right.begin(), right.end(), Equal);
}

const Call* AsCall(const ExprPtr& expr, std::string_view op) {
  const auto* call = expr->As<Call>();
  return call != nullptr && call->op == op ? call : nullptr;
}

Exprs Conjuncts(const ExprPtr& condition) {
  const Call* conjunction = AsCall(condition, op::kAnd);
  if (conjunction == nullptr) return Equal(condition, Bool(true)) ? Exprs{} : Exprs{condition};
  Exprs all;
  for (const ExprPtr& operand : conjunction->args) all = Concat(std::move(all), Conjuncts(operand));
  return all;
}

std::optional<Equality> AsEquality(const ExprPtr& condition, const Columns& left,
                                   const Columns& right) {
  const Call* same = AsCall(condition, op::kSame);
  const Call* call = same != nullptr ? same : AsCall(condition, op::kEqual);
  const auto is_of = [](const ExprPtr& value, const Columns& columns) {
    return !FreeColumns(value).empty() && ReadsOnly(value, IdsOf(columns));
  };
  for (size_t side = 0; call != nullptr && side < 2; ++side) {
    if (is_of(call->args[side], left) && is_of(call->args[1 - side], right))
      return Equality{call->args[side], call->args[1 - side], same != nullptr};
  }
  return std::nullopt;
}

ColumnSet IdsOf(const Columns& columns) {
  ColumnSet ids;
  for (const Column& column : columns) ids.insert(column.id);
  return ids;
}

Columns FreeColumns(const ExprPtr& expr) {
  FreeColumnFinder finder;
  finder.Add(expr, {});
  return std::move(finder.found);
}

Columns FreeColumns(const PlanPtr& plan) {
  FreeColumnFinder finder;
  finder.Add(plan, {});
  return std::move(finder.found);
}

bool ReadsOnly(const ExprPtr& expr, const ColumnSet& columns) {
  const Columns read = FreeColumns(expr);
  return std::all_of(read.begin(), read.end(),
                     [&](const Column& column) { return columns.contains(column.id); });
}

ExprPtr Substitute(const ExprPtr& expr, const Substitution& replacements) {
  return RewriteExprs(expr, [&](const ExprPtr& part) {
    const auto* ref = part->As<ColumnRef>();
    const auto found = ref != nullptr ? replacements.find(ref->id) : replacements.end();
    return found != replacements.end() ? found->second : part;
  });
}

Substitution Replacing(const Columns& columns, const Exprs& values) {
  FIRN_CHECK(columns.size() == values.size());
  Substitution replacements;
  for (size_t i = 0; i < columns.size(); ++i) replacements[columns[i].id] = values[i];
  return replacements;
}

ExprPtr BindClock(const ExprPtr& expr, Instant now) { return RewriteExprs(expr, ClockBinder(now)); }
PlanPtr BindClock(const PlanPtr& plan, Instant now) { return RewriteExprs(plan, ClockBinder(now)); }

}  // namespace firn::plan
