#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/ast/expression.h"

// The syntax tree of the clauses that attach data metric functions to a table or view.
namespace firn::sql {

struct Expectation {
  Identifier name;
  ExprPtr condition;  // null in DROP EXPECTATION
  std::string text;   // of the condition
};

// TABLE(name(columns)).
struct MetricTable {
  ObjectName name;
  std::vector<Identifier> columns;
};

// function ON (arguments) [EXECUTE AS ROLE role] [EXPECTATION name (condition), ...]
struct MetricBinding {
  ObjectName function;
  std::vector<Identifier> columns;
  std::vector<MetricTable> tables;
  ExprPtr lambda;
  std::optional<ObjectName> role;
  std::vector<Expectation> expectations;
};
using MetricBindings = std::vector<MetricBinding>;

// One function of ALTER ... ADD, DROP or MODIFY DATA METRIC FUNCTION.
struct MetricChange {
  enum class Kind {
    kAdd,
    kDrop,
    kSuspend,
    kResume,
    kAddExpectations,
    kModifyExpectations,
    kDropExpectations,
  };
  Kind kind = Kind::kAdd;
  MetricBinding binding;
};

}  // namespace firn::sql
