#include <fmt/core.h>

#include "project/jinja/builtins.h"
#include "project/jinja/operators.h"

namespace firn::project::jinja {
namespace {

class Namespace : public Object {
 public:
  explicit Namespace(const Arguments& arguments) { UpdateDictionary(attributes_, arguments); }

  std::string TypeName() const override { return "a namespace"; }
  std::optional<Value> Attribute(std::string_view name) override {
    const Value* found = attributes_.Find(name);
    return found ? std::optional(*found) : std::nullopt;
  }
  void SetAttribute(const std::string& name, const Value& value) override {
    attributes_.Set(name, value);
  }
  void DropContents() override { attributes_.DropContents(); }

 private:
  Dictionary attributes_;
};

class Cycler : public Object {
 public:
  explicit Cycler(Values items) : items_(std::move(items)) {
    if (items_.empty()) throw Fault("'cycler' needs at least one item");
  }

  std::string TypeName() const override { return "a cycler"; }
  std::optional<Value> Attribute(std::string_view name) override {
    return name == "current" ? std::optional(items_[turn_ % items_.size()]) : std::nullopt;
  }
  Value InvokeMethod(std::string_view name, Arguments arguments) override {
    if (name == "next") return items_[turn_++ % items_.size()];
    if (name != "reset") return Object::InvokeMethod(name, std::move(arguments));
    turn_ = 0;
    return {};
  }
  void DropContents() override { items_.clear(); }

 private:
  Values items_;
  size_t turn_ = 0;
};

class Joiner : public Object {
 public:
  explicit Joiner(Value separator) : separator_(std::move(separator)) {}

  std::string TypeName() const override { return "a joiner"; }
  bool IsCallable() const override { return true; }
  Value Invoke(Arguments /*arguments*/) override {
    return std::exchange(used_, true) ? separator_ : "";
  }
  void DropContents() override { separator_ = {}; }

 private:
  Value separator_;
  bool used_ = false;
};

Value RangeFunction(const Call& call) {
  const Integer stop = call[call.bound[1] ? 1 : 0].AsInteger();
  const Integer step = call.Or(2, 1).AsInteger();
  if (step == 0) throw Fault("the step of a range cannot be zero");
  Values items;
  for (Integer i = call.bound[1] ? call[0].AsInteger() : 0; step > 0 ? i < stop : i > stop;
       i = CheckedAdd(i, step)) {
    if (items.size() == kMaxRange)
      throw Fault(fmt::format("a range cannot have more than {} items", kMaxRange));
    items.emplace_back(i);
  }
  return Value(std::move(items), SequenceKind::kRange);
}

Value DictFunction(const Call& call) {
  Dictionary dictionary;
  UpdateDictionary(dictionary, call.rest);
  return Value(std::move(dictionary));
}

}  // namespace

void UpdateDictionary(Dictionary& dictionary, const Arguments& arguments) {
  if (arguments.positional.size() > 1) throw Fault("expected at most one argument without a name");
  for (const Value& source : arguments.positional) {
    for (const Value& pair : source.dictionary() ? Pairs(source) : Items(source)) {
      const Values parts = Items(pair);
      if (parts.size() != 2) pair.FailToBe("a pair of key and value");
      dictionary.Set(parts[0], parts[1]);
    }
  }
  for (const auto& [name, value] : arguments.keywords) dictionary.Set(name, value);
}

const Builtins& Functions() {
  static const Builtins functions = {
      {"range", {"start", "stop?", "step?"}, RangeFunction},
      {"dict", {"..."}, DictFunction},
      {"namespace", {"..."}, [](const Call& call) { return MakeObject<Namespace>(call.rest); }},
      {"cycler",
       {"..."},
       [](const Call& call) { return MakeObject<Cycler>(call.rest.positional); }},
      {"joiner", {"sep?"}, [](const Call& call) { return MakeObject<Joiner>(call.Or(0, ", ")); }},
  };
  return functions;
}

}  // namespace firn::project::jinja
