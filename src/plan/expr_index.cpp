#include "plan/expr_index.h"

#include <functional>
#include <string>

#include "base/overloaded.h"
#include "plan/walk.h"

namespace firn::plan {
namespace {

size_t HashOfValue(const Value& value) {
  return std::visit(
      Overloaded{[](Int128 integer) { return static_cast<size_t>(integer); },
                 []<typename Other>(const Other& other) { return std::hash<Other>()(other); }},
      value.data());
}

size_t HashOfHead(const Expr& expr) {
  const std::hash<std::string> of_text;
  return std::visit(
      Overloaded{
          [](const ColumnRef& ref) { return static_cast<size_t>(ref.id); },
          [](const Literal& literal) { return HashOfValue(literal.value); },
          [](const ClockRead&) { return size_t{0}; },
          [&](const WindowCall& call) { return of_text(call.function.op); },
          [](const Subquery& subquery) { return std::hash<PlanPtr>()(subquery.plan); },
          [&](const auto& call) { return of_text(call.op); },
      },
      expr.node);
}

}  // namespace

size_t ExprIndex::Hash::operator()(const ExprPtr& expr) const {
  constexpr size_t kOddMultiplier = 0x9e3779b97f4a7c15;
  size_t hash = HashOfHead(*expr);
  for (const ExprPtr& operand : Operands(*expr))
    hash = (hash ^ (hash >> 32)) * kOddMultiplier + (*this)(operand);
  return hash;
}

bool ExprIndex::Same::operator()(const ExprPtr& a, const ExprPtr& b) const { return Equal(a, b); }

std::optional<size_t> ExprIndex::Find(const ExprPtr& expr) const {
  if (places_.empty()) return std::nullopt;
  const auto found = places_.find(expr);
  return found != places_.end() ? std::optional(found->second) : std::nullopt;
}

size_t ExprIndex::Add(const ExprPtr& expr, size_t place) {
  return places_.emplace(expr, place).first->second;
}

}  // namespace firn::plan
