#include "project/jinja/budget.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"

namespace firn::project::jinja {
namespace {

constexpr size_t kBytesPerStep = 64;

thread_local Budget* current_budget = nullptr;

}  // namespace

Budget::Budget() {
  FIRN_CHECK(current_budget == nullptr);
  current_budget = this;
}

Budget::~Budget() {
  Sweep();
  current_budget = nullptr;
}

void Budget::Spend(size_t steps) {
  if (steps > kMaxSteps - current_budget->steps_) {
    throw Fault(fmt::format("rendering takes more than {} steps; look for a runaway loop or macro",
                            kMaxSteps));
  }
  current_budget->steps_ += steps;
}

void Budget::SpendOnText(size_t bytes) {
  CheckTextSize(bytes);
  Spend(bytes / kBytesPerStep);
}

void Budget::Track(const std::shared_ptr<Holder>& holder) {
  if (!std::exchange(holder->tracked, true)) current_budget->tracked_.push_back(holder);
}

bool Budget::Sweep() {
  bool given = false;
  for (const auto& holder : tracked_) {
    given |= holder->given;
    holder->DropContents();
  }
  tracked_.clear();
  return given;
}

Descent::Descent() {
  Budget::Spend();
  CheckNesting(current_budget->descent_);
  ++current_budget->descent_;
}

Descent::~Descent() { --current_budget->descent_; }

void CheckNesting(int depth) {
  if (depth > kMaxNesting)
    throw Fault(fmt::format("this is nested more than {} levels deep", kMaxNesting));
}

void CheckTextSize(size_t bytes) {
  if (bytes > kMaxOutputBytes)
    throw Fault(fmt::format("the rendered text is larger than {} MB", kMaxOutputBytes >> 20));
}

}  // namespace firn::project::jinja
