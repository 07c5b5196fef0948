#pragma once

#include <optional>
#include <unordered_map>

#include "plan/expr.h"

namespace firn::plan {

// Finds the place of an Equal expression in a list, without comparing it with each.
class ExprIndex {
 public:
  std::optional<size_t> Find(const ExprPtr& expr) const;
  // The first place that an expression is given is the one that it keeps, and is returned.
  size_t Add(const ExprPtr& expr, size_t place);

 private:
  struct Hash {
    size_t operator()(const ExprPtr& expr) const;
  };
  struct Same {
    bool operator()(const ExprPtr& a, const ExprPtr& b) const;
  };

  std::unordered_map<ExprPtr, size_t, Hash, Same> places_;
};

}  // namespace firn::plan
