#pragma once

#include <string_view>

#include "plan/plan.h"

// DuckDB's optimizer takes quadratic or cubic time over a few shapes, and cannot be interrupted
// meanwhile. These give them another shape with the same meaning. Ordinary sizes are left alone.
namespace firn::engine::duck {

// A primitive that gives the value of its first operand, which the optimizer does not see. That
// may read the second, which is computed before it, through kHiddenInput.
constexpr std::string_view kHidden = "hidden";
constexpr std::string_view kHiddenInput = "hidden_input";

// In the operator's own expressions, hides the lower parts of a very deep one, and the bulk of a
// very long condition.
plan::PlanPtr HideBulk(const plan::PlanPtr& plan);

// For the condition of a filter or an inner join over so many tables. It holds for the same rows.
plan::ExprPtr WithoutTransitiveEqualities(const plan::ExprPtr& condition, int tables);

}  // namespace firn::engine::duck
