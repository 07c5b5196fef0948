#pragma once

#include <functional>

#include "project/jinja/value.h"

namespace firn::project::jinja {

// The variable `loop`. It takes items only as they are asked for, since a loop's body may change
// the list or what its condition reads.
class Loop : public Object {
 public:
  using Condition = std::function<bool(const Value& item)>;
  using Recursion = std::function<Value(const Value& items)>;

  // Either function may be empty. The outermost level is 0.
  Loop(const Value& items, Condition condition, Recursion recursion, int level);

  // The item of the next turn, if there is one.
  std::optional<Value> Advance();
  bool started() const { return turns_ > 0; }

  std::string TypeName() const override { return "'loop'"; }
  std::optional<Value> Attribute(std::string_view name) override;
  bool IsCallable() const override { return true; }
  Value Invoke(Arguments arguments) override;
  Value InvokeMethod(std::string_view name, Arguments arguments) override;
  void DropContents() override;

 private:
  // Whether there are that many items.
  bool Reaches(size_t count);

  Value source_;
  size_t read_ = 0;
  Values items_;
  size_t turns_ = 0;
  Condition condition_;
  Recursion recursion_;
  int level_;
  std::optional<Value> watched_;  // by changed()
};

}  // namespace firn::project::jinja
