#include "project/jinja/builtins.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/suggestion.h"
#include "project/jinja/operators.h"

namespace firn::project::jinja {
namespace {

class BoundBuiltin : public Object {
 public:
  BoundBuiltin(const Builtin& builtin, Value self) : builtin_(builtin), self_(std::move(self)) {}

  std::string TypeName() const override { return fmt::format("the function '{}'", builtin_.name); }
  bool IsCallable() const override { return true; }
  Value Invoke(Arguments arguments) override {
    return Apply(builtin_, self_, std::move(arguments));
  }
  void DropContents() override { self_ = {}; }

 private:
  const Builtin& builtin_;
  Value self_;
};

const Builtin* FindIn(const Builtins& builtins, std::string_view name) {
  const auto found = std::ranges::find(builtins, name, &Builtin::name);
  return found == builtins.end() ? nullptr : &*found;
}

std::string_view ParameterName(std::string_view parameter) {
  return parameter.substr(0, parameter.find('?'));
}

Fault UnknownBuiltin(std::string_view kind, std::string_view name,
                     std::initializer_list<const Builtins*> tables) {
  std::vector<std::string> names;
  for (const Builtins* table : tables)
    for (const Builtin& builtin : *table) names.emplace_back(builtin.name);
  return Fault(fmt::format("the {} '{}' is unknown or not supported{}", kind, name,
                           DidYouMean(name, names)));
}

}  // namespace

const Value& Call::operator[](size_t index) const {
  static const Value none;
  return bound[index] ? *bound[index] : none;
}

Value Apply(const Builtin& builtin, const Value& self, Arguments arguments) {
  std::span<const std::string_view> parameters = builtin.parameters;
  const bool open = !parameters.empty() && parameters.back() == "...";
  if (open) parameters = parameters.first(parameters.size() - 1);
  const auto fail = [&](std::string_view what, std::string_view name) {
    throw Fault(fmt::format("'{}' {} '{}'", builtin.name, what, name));
  };
  Budget::Spend(arguments.positional.size() + arguments.keywords.size() + 1);
  if (arguments.positional.size() > parameters.size() && !open) {
    throw Fault(fmt::format("'{}' takes at most {} argument(s), not {}", builtin.name,
                            parameters.size(), arguments.positional.size()));
  }
  Call call{self, std::vector<std::optional<Value>>(parameters.size())};
  for (size_t i = 0; Value & argument : arguments.positional) {
    if (i < parameters.size()) {
      call.bound[i++] = std::move(argument);
    } else {
      call.rest.positional.push_back(std::move(argument));
    }
  }
  for (auto& [name, value] : arguments.keywords) {
    const size_t i = std::ranges::find(parameters, name, ParameterName) - parameters.begin();
    if (i < parameters.size()) {
      if (call.bound[i]) fail("is given two values for", name);
      call.bound[i] = std::move(value);
    } else {
      if (!open) fail("has no parameter", name);
      call.rest.keywords.emplace_back(std::move(name), std::move(value));
    }
  }
  for (size_t i = 0; i < parameters.size(); ++i)
    if (!call.bound[i] && !parameters[i].ends_with('?')) fail("needs the argument", parameters[i]);
  return builtin.body(call);
}

Value Bind(const Builtin& builtin, const Value& self) {
  return MakeObject<BoundBuiltin>(builtin, self);
}

const Builtin* FindFilter(std::string_view name) {
  const Builtin* found = FindIn(ScalarFilters(), name);
  return found ? found : FindIn(CollectionFilters(), name);
}

const Builtin* FindTest(std::string_view name) { return FindIn(Tests(), name); }

const Builtin* FindFunction(std::string_view name) { return FindIn(Functions(), name); }

const Builtin* FindMethod(const Value& self, std::string_view name) {
  if (self.text()) return FindIn(StringMethods(), name);
  if (self.dictionary()) return FindIn(DictionaryMethods(), name);
  const Builtin* found = self.is_list() ? FindIn(ListMethods(), name) : nullptr;
  return found || !self.is_indexed() ? found : FindIn(SequenceMethods(), name);
}

Value ApplyFilter(std::string_view name, const Value& self, Arguments arguments) {
  const Descent descent;  // map can apply map
  const Builtin* filter = FindFilter(name);
  if (!filter) throw UnknownBuiltin("filter", name, {&ScalarFilters(), &CollectionFilters()});
  return Apply(*filter, self, std::move(arguments));
}

bool ApplyTest(std::string_view name, const Value& self, Arguments arguments) {
  const Builtin* test = FindTest(name);
  if (!test) throw UnknownBuiltin("test", name, {&Tests()});
  return IsTrue(Apply(*test, self, std::move(arguments)));
}

Value ApplyMethod(const Value& self, std::string_view name, Arguments arguments) {
  if (self.object()) return self.object()->InvokeMethod(name, std::move(arguments));
  if (const Builtin* method = FindMethod(self, name))
    return Apply(*method, self, std::move(arguments));
  return Invoke(GetAttribute(self, name), std::move(arguments));
}

}  // namespace firn::project::jinja
