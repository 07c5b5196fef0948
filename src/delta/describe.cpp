#include <fmt/core.h>

#include <algorithm>

#include "base/overloaded.h"
#include "base/text.h"
#include "delta/stage.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

std::string_view JoinName(Join::Kind kind) {
  switch (kind) {
    case Join::Kind::kLeft:
      return "left join";
    case Join::Kind::kRight:
      return "right join";
    case Join::Kind::kFull:
      return "full join";
    case Join::Kind::kSemi:
      return "semi join";
    case Join::Kind::kAnti:
      return "anti join";
    case Join::Kind::kInner:
      break;
  }
  return "inner join";
}

// Empty for those that tell a reader nothing.
std::string_view OperatorName(const Plan& plan) {
  using Name = std::string_view;
  return std::visit(Overloaded{
                        [](const Filter&) -> Name { return "filter"; },
                        [](const Join& join) { return JoinName(join.kind); },
                        [](const Aggregate&) -> Name { return "grouping"; },
                        [](const Window&) -> Name { return "window"; },
                        [](const Sort&) -> Name { return "limit"; },
                        [](const UnionAll&) -> Name { return "union all"; },
                        [](const Flatten&) -> Name { return "flatten"; },
                        [](const Recursion&) -> Name { return "recursion"; },
                        [](const auto&) { return Name(); },
                    },
                    plan.node);
}

}  // namespace

std::string_view DescribeRule(const Stage& stage) {
  switch (stage.rule) {
    case Rule::kRows:
      return "changed rows";
    case Rule::kRunningTotals:
      return "running totals";
    case Rule::kTopRows:
      return "top rows";
    case Rule::kTouchedKeys:
      if (stage.scope.empty()) return "recompute on any change";
      return stage.core->As<Aggregate>() != nullptr ? "touched groups" : "touched partitions";
    case Rule::kFull:
      break;
  }
  return "full";
}

std::string DescribeOperators(const Stage& stage) {
  std::vector<std::string> names;
  const auto add = [&](std::string_view name) {
    if (name.empty() || std::find(names.begin(), names.end(), name) != names.end()) return;
    names.emplace_back(name);
  };
  VisitPlans(stage.plan, [&](const Plan& plan) { add(OperatorName(plan)); });
  VisitExprs(stage.plan, [&](const ExprPtr& expr) {
    if (expr->As<ClockRead>() != nullptr) add("clock");
  });
  return names.empty() ? "projection" : JoinText(names, ", ");
}

std::string DescribeState(const Stage& stage) {
  const size_t hidden = stage.plan->columns.size() - stage.visible;
  if (hidden == 0) return "none beyond the rows";
  std::string_view content = "source row ids";
  if (stage.rule == Rule::kRunningTotals) {
    content = "group keys, counts and totals";
  } else if (stage.rule == Rule::kTopRows) {
    content = "the winners' input rows";
  } else if (stage.rule == Rule::kTouchedKeys) {
    content = stage.core->As<Aggregate>() != nullptr ? "group keys"
              : stage.identity.empty()               ? "partition keys"
                                                     : "partition keys and row ids";
  }
  return fmt::format("{} hidden column{}: {}", hidden, hidden == 1 ? "" : "s", content);
}

}  // namespace firn::delta
