#pragma once

#include <utility>

#include "plan/build.h"
#include "plan/expr_index.h"

namespace firn::plan::binder {

// The aggregate calls, or the window calls, of one SELECT. Equal calls share a column.
class CallSet {
 public:
  // Gives the call's value, as the operator that computes it passes it on.
  ExprPtr Add(ExprPtr call) {
    NoteUse();
    const size_t place = places_.Add(call, calls_.size());
    if (place == calls_.size()) calls_.push_back(Assign(std::move(call)));
    return Ref(calls_[place].column);
  }

  // An expression reads such a call if binding it raises the number of uses.
  void NoteUse() { ++uses_; }
  int uses() const { return uses_; }

  const Assignments& calls() const { return calls_; }

 private:
  Assignments calls_;
  ExprIndex places_;
  int uses_ = 0;
};

}  // namespace firn::plan::binder
