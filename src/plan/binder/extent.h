#pragma once

#include <cstdint>
#include <unordered_map>

#include "plan/plan.h"

namespace firn::plan::binder {

// The size of a plan or an expression with all that it shares written out, which is how rewrites
// walk it and how an engine gets it.
struct Extent {
  int64_t terms = 0;  // columns, constants and calls; long text counts as several
  int64_t operators = 0;
  int depth = 0;
  // Tables and subqueries that an engine orders as one join: those that an operator above this one
  // would add its own to, and the most anywhere.
  int64_t joined = 0;
  int64_t widest_join = 0;
};

// Measures each shared part once, and keeps it alive.
class ExtentMeter {
 public:
  Extent Of(const ExprPtr& expr);
  Extent Of(const PlanPtr& plan);

 private:
  std::unordered_map<ExprPtr, Extent> exprs_;
  std::unordered_map<PlanPtr, Extent> plans_;
};

}  // namespace firn::plan::binder
