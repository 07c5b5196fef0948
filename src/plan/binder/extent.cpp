#include "plan/binder/extent.h"

#include <algorithm>

#include "plan/walk.h"

namespace firn::plan::binder {
namespace {

constexpr int64_t kBytesOfTerm = 512;
// The constants of a VALUES are loaded as rows, and not planned.
constexpr int64_t kCellsOfTerm = 16;
// A row of several values is compared with a subquery once for matches, and twice for NULLs.
constexpr int kReadsForRow = 3;

void AddPart(const Extent& part, Extent& whole) {
  constexpr int64_t kBeyondCounting = int64_t{1} << 60;
  whole.terms = std::min(whole.terms + part.terms, kBeyondCounting);
  whole.operators = std::min(whole.operators + part.operators, kBeyondCounting);
  whole.depth = std::max(whole.depth, part.depth + 1);
  whole.joined = std::min(whole.joined + part.joined, kBeyondCounting);
  whole.widest_join = std::max(whole.widest_join, part.widest_join);
}

Extent AsTables(int count, Extent extent) {
  extent.joined = count;
  return extent;
}

bool IsInnerJoin(const Plan& plan) {
  return plan.As<Join>() != nullptr && plan.As<Join>()->kind == Join::Kind::kInner;
}

bool ContinuesJoin(const Plan& plan) {
  return plan.As<Join>() != nullptr || plan.As<Filter>() != nullptr ||
         plan.As<Project>() != nullptr;
}

}  // namespace

Extent ExtentMeter::Of(const ExprPtr& expr) {
  Extent extent{.terms = 1};
  if (const auto* literal = expr->As<Literal>()) {
    const auto* text = std::get_if<std::string>(&literal->value.data());
    if (text != nullptr) extent.terms += std::ssize(*text) / kBytesOfTerm;
    return extent;
  }
  if (expr->As<ColumnRef>() != nullptr) return extent;
  if (const auto known = exprs_.find(expr); known != exprs_.end()) return known->second;
  const auto* subquery = expr->As<Subquery>();
  const int reads = subquery != nullptr && subquery->operands.size() > 1 ? kReadsForRow : 1;
  for (int read = 0; read < reads; ++read) {
    if (subquery != nullptr) AddPart(AsTables(1, Of(subquery->plan)), extent);
    for (const ExprPtr& operand : Operands(*expr)) AddPart(Of(operand), extent);
  }
  return exprs_[expr] = extent;
}

Extent ExtentMeter::Of(const PlanPtr& plan) {
  if (const auto known = plans_.find(plan); known != plans_.end()) return known->second;
  Extent extent{.terms = plan->inputs.empty() ? std::ssize(plan->columns) : 0, .operators = 1};
  for (size_t i = 0; i < plan->inputs.size(); ++i) {
    const Extent input = Of(plan->inputs[i]);
    AddPart(i == 0 || IsInnerJoin(*plan) ? input : AsTables(0, input), extent);
  }
  int64_t cells = 0;
  for (const ExprPtr& expr : ExprsOf(*plan)) {
    AddPart(Of(expr), extent);
    if (plan->As<Values>() != nullptr && expr->As<Literal>() != nullptr) ++cells;
  }
  extent.terms -= cells - cells / kCellsOfTerm;
  extent.widest_join = std::max(extent.widest_join, extent.joined);
  return plans_[plan] = ContinuesJoin(*plan) ? extent : AsTables(1, extent);
}

}  // namespace firn::plan::binder
