#include "engine/duckdb/planning_cost.h"

#include <algorithm>
#include <utility>

#include "plan/build.h"
#include "plan/walk.h"

namespace firn::engine::duck {
namespace {

using plan::AsCall;
using plan::Call;
using plan::ExprPtr;
using plan::Exprs;

constexpr int kDepthInSight = 16;
constexpr size_t kLinksOfPiece = 32;
constexpr int kBranchesInSight = 200;
constexpr int kTablesWithTransitivity = 64;

bool CanHide(const ExprPtr& expr) {
  // A lambda holds no subquery, and rows with the same values may share its result.
  return !plan::Contains<plan::Subquery>(expr) && !plan::IsVolatile(expr);
}

ExprPtr Hidden(const ExprPtr& expr, const ExprPtr& input = plan::Bool(true)) {
  return plan::MakeCall(kHidden, expr->type, {expr, input});
}

// AND and OR skip their later operands only where a condition is tested, not where it is a value.
ExprPtr HiddenTest(const ExprPtr& condition) {
  return Hidden(plan::If(condition, plan::Bool(true), plan::Bool(false)));
}

bool IsConnective(const ExprPtr& expr) {
  return AsCall(expr, plan::op::kAnd) != nullptr || AsCall(expr, plan::op::kOr) != nullptr ||
         AsCall(expr, plan::op::kNot) != nullptr;
}

bool IsDeeperThan(int levels, const ExprPtr& expr) {
  const auto* call = expr->As<Call>();
  const auto is_deep = [&](const ExprPtr& operand) { return IsDeeperThan(levels - 1, operand); };
  return call != nullptr && (levels == 0 || std::ranges::any_of(call->args, is_deep));
}

// Whether it is a call that does the same if its first operand has been computed beforehand.
bool StartsWithValue(const ExprPtr& expr) {
  const auto* call = expr->As<Call>();
  return call != nullptr && !call->args.empty() && !IsConnective(expr) &&
         call->op != plan::op::kCase && call->op != plan::op::kTry &&
         call->op != plan::op::kParameter;
}

// Binding still takes quadratic time, so a chain such as a + b + c is hidden a piece at a time.
ExprPtr HiddenInPieces(const ExprPtr& expr) {
  Exprs chain = {expr};
  while (chain.size() <= kLinksOfPiece && StartsWithValue(chain.back()))
    chain.push_back(chain.back()->As<Call>()->args.front());
  const ExprPtr rest = chain.back();
  if (chain.size() <= kLinksOfPiece || !StartsWithValue(rest)) return Hidden(expr);
  ExprPtr piece = plan::MakeCall(kHiddenInput, rest->type, {});
  for (size_t i = kLinksOfPiece; i-- > 0;) {
    plan::Expr link = *chain[i];
    std::get<Call>(link.node).args.front() = piece;
    piece = plan::MakeExpr(std::move(link));
  }
  return Hidden(piece, HiddenInPieces(rest));
}

ExprPtr HideDepths(const ExprPtr& expr, int depth) {
  if (expr->As<Call>() != nullptr && !IsDeeperThan(kDepthInSight, expr)) return expr;
  if (AsCall(expr, kHidden) != nullptr) return expr;
  if (depth >= kDepthInSight && expr->As<Call>() != nullptr && !IsConnective(expr) && CanHide(expr))
    return HiddenInPieces(expr);
  return plan::MapOperands(expr,
                           [&](const ExprPtr& operand) { return HideDepths(operand, depth + 1); });
}

int64_t CountConnectives(const ExprPtr& condition) {
  if (!IsConnective(condition)) return 0;
  int64_t count = 1;
  for (const ExprPtr& operand : condition->As<Call>()->args) count += CountConnectives(operand);
  return count;
}

// With no NOT above an AND or OR, so that every one of those is tested.
ExprPtr NegationsInside(const ExprPtr& condition, bool negated) {
  if (!IsConnective(condition)) return negated ? plan::Not(condition) : condition;
  const Call& call = *condition->As<Call>();
  if (call.op == plan::op::kNot) return NegationsInside(call.args[0], !negated);
  Exprs operands;
  for (const ExprPtr& operand : call.args) operands.push_back(NegationsInside(operand, negated));
  return (call.op == plan::op::kAnd) != negated ? plan::And(operands) : plan::Or(operands);
}

bool MayBeJoinKey(const ExprPtr& condition) {
  const Call* same = AsCall(condition, plan::op::kSame);
  const Call* equality = same != nullptr ? same : AsCall(condition, plan::op::kEqual);
  const auto is_literal = [](const ExprPtr& side) { return side->As<plan::Literal>() != nullptr; };
  return equality != nullptr && std::ranges::none_of(equality->args, is_literal);
}

// Those that every branch of an OR has.
Exprs SharedJoinKeys(const Exprs& branches) {
  Exprs shared = plan::Conjuncts(branches.front());
  std::erase_if(shared, [&](const ExprPtr& part) {
    const auto has_it = [&](const ExprPtr& branch) {
      return std::ranges::any_of(plan::Conjuncts(branch),
                                 [&](const ExprPtr& other) { return plan::Equal(part, other); });
    };
    return !MayBeJoinKey(part) || !std::ranges::all_of(branches, has_it);
  });
  return shared;
}

// The conjuncts keep their order, as one may guard the next, and join keys stay in sight.
ExprPtr HideBranches(const ExprPtr& condition) {
  if (CountConnectives(condition) <= kBranchesInSight) return condition;
  Exprs kept;
  Exprs run;
  const auto end_run = [&] {
    if (!run.empty()) kept.push_back(HiddenTest(plan::And(std::exchange(run, {}))));
  };
  for (const ExprPtr& part : plan::Conjuncts(NegationsInside(condition, false))) {
    const Call* disjunction = AsCall(part, plan::op::kOr);
    const bool is_long = disjunction != nullptr && CountConnectives(part) > kBranchesInSight;
    const bool is_late = std::ssize(kept) >= kBranchesInSight && !MayBeJoinKey(part);
    if (!(is_long || is_late) || !CanHide(part)) {
      end_run();
      kept.push_back(part);
      continue;
    }
    if (is_long) kept = plan::Concat(std::move(kept), SharedJoinKeys(disjunction->args));
    run.push_back(part);
  }
  end_run();
  return plan::And(kept);
}

bool IsColumn(const ExprPtr& expr) {
  const Call* widened = AsCall(expr, plan::op::kWiden);
  return (widened != nullptr ? widened->args[0] : expr)->As<plan::ColumnRef>() != nullptr;
}

// An equality as two conditions. Only a column is tested for NULL, as that happens before the join.
Exprs WithoutEqualSign(const ExprPtr& condition) {
  if (AsCall(condition, plan::op::kEqual) == nullptr || !MayBeJoinKey(condition))
    return {condition};
  const Exprs& sides = condition->As<Call>()->args;
  const auto column = std::ranges::find_if(sides, IsColumn);
  if (column == sides.end()) return {condition};
  return {plan::Compare(plan::op::kSame, sides[0], sides[1]), plan::IsNotNull(*column)};
}

}  // namespace

plan::PlanPtr HideBulk(const plan::PlanPtr& plan) {
  const bool tests = plan->As<plan::Filter>() != nullptr || plan->As<plan::Join>() != nullptr;
  return plan::MapExprs(
      plan, [&](const ExprPtr& expr) { return HideDepths(tests ? HideBranches(expr) : expr, 0); });
}

// From = the optimizer derives an equality for every pair of tables that share a key, and then
// weighs them all for each order of the joins. From IS NOT DISTINCT FROM it derives none.
ExprPtr WithoutTransitiveEqualities(const ExprPtr& condition, int tables) {
  if (tables <= kTablesWithTransitivity) return condition;
  Exprs parts;
  for (const ExprPtr& part : plan::Conjuncts(condition))
    parts = plan::Concat(std::move(parts), WithoutEqualSign(part));
  return plan::And(parts);
}

}  // namespace firn::engine::duck
