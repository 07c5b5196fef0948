#include "project/jinja/loop.h"

#include <cstdint>

namespace firn::project::jinja {

Loop::Loop(const Value& items, Condition condition, Recursion recursion, int level)
    : source_(items.is_indexed() ? items : Value(Items(items))),
      condition_(std::move(condition)),
      recursion_(std::move(recursion)),
      level_(level) {}

bool Loop::Reaches(size_t count) {
  while (items_.size() < count && read_ < Length(source_)) {
    const Descent descent;
    Value item = source_.sequence()->items[read_++];
    if (!condition_ || condition_(item)) items_.push_back(std::move(item));
  }
  return items_.size() >= count;
}

std::optional<Value> Loop::Advance() {
  return Reaches(turns_ + 1) ? std::optional(items_[turns_++]) : std::nullopt;
}

std::optional<Value> Loop::Attribute(std::string_view name) {
  if (name == "last") return !Reaches(turns_ + 1);
  if (name == "first") return turns_ == 1;
  if (name == "index") return turns_;
  if (name == "index0") return turns_ - 1;
  if (name == "depth") return level_ + 1;
  if (name == "depth0") return level_;
  if (name == "previtem")
    return turns_ > 1 ? items_[turns_ - 2] : Value(Undefined{"there is no previous item"});
  if (name == "nextitem")
    return Reaches(turns_ + 1) ? items_[turns_] : Value(Undefined{"there is no next item"});
  Reaches(SIZE_MAX);
  if (name == "length") return items_.size();
  if (name == "revindex") return items_.size() - turns_ + 1;
  if (name == "revindex0") return items_.size() - turns_;
  return std::nullopt;
}

Value Loop::Invoke(Arguments arguments) {
  if (!recursion_) throw Fault("only a loop that is marked 'recursive' can be called");
  if (arguments.positional.size() != 1) throw Fault("'loop' takes one argument, the items");
  return recursion_(arguments.positional[0]);
}

Value Loop::InvokeMethod(std::string_view name, Arguments arguments) {
  Values& given = arguments.positional;
  if (name == "cycle") {
    if (given.empty()) throw Fault("'cycle' needs at least one item");
    return given[(turns_ - 1) % given.size()];
  }
  if (name != "changed") return Object::InvokeMethod(name, std::move(arguments));
  const std::optional<Value> former = std::exchange(watched_, Value(std::move(given)));
  return !former || !Equal(*former, *watched_);
}

void Loop::DropContents() {
  source_ = {};
  items_.clear();
  condition_ = nullptr;
  recursion_ = nullptr;
  watched_.reset();
}

}  // namespace firn::project::jinja
