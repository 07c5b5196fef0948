#include "project/jinja/macro.h"

#include <fmt/core.h>

namespace firn::project::jinja {

Interpreter::Macro::Macro(Interpreter& interpreter, const MacroStatement& definition,
                          SharedScope scope)
    : interpreter_(interpreter),
      definition_(definition),
      scope_(std::move(scope)),
      source_(interpreter.place_.source) {}

std::optional<Value> Interpreter::Macro::Attribute(std::string_view name) {
  if (name == "name") return definition_.name;
  if (name != "arguments") return std::nullopt;
  Values names;
  for (const auto& parameter : definition_.parameters) names.emplace_back(parameter.name);
  return Value(std::move(names), SequenceKind::kTuple);
}

std::vector<const MacroStatement::Parameter*> Interpreter::Macro::BindArguments(
    const Arguments& arguments, Scope& scope) const {
  Dictionary named;
  for (const auto& [name, value] : arguments.keywords) named.Set(name, value);
  const auto take_named = [&](std::string_view name) {
    const Value* found = named.entries().empty() ? nullptr : named.Find(name);
    scope.names[name] =
        found ? *found : Value(Undefined{fmt::format("{} was given no '{}'", TypeName(), name)});
    if (found) named.Erase(name);
    return found != nullptr;
  };
  std::vector<const MacroStatement::Parameter*> missing;
  auto next = arguments.positional.begin();
  for (const auto& parameter : definition_.parameters) {
    Budget::Spend();
    if (next != arguments.positional.end()) {
      scope.names[parameter.name] = *next++;
    } else if (!take_named(parameter.name)) {
      missing.push_back(&parameter);
    }
  }
  if (definition_.takes_caller) take_named("caller");
  if (definition_.takes_varargs) {
    scope.names["varargs"] = Value(Values(next, arguments.positional.end()), SequenceKind::kTuple);
  } else if (next != arguments.positional.end()) {
    throw Fault(fmt::format("{} takes at most {} argument(s), not {}", TypeName(),
                            definition_.parameters.size(), arguments.positional.size()));
  }
  if (definition_.takes_kwargs) {
    scope.names["kwargs"] = Value(std::move(named));
  } else if (!named.entries().empty()) {
    const std::string& name = named.entries().front().first.AsString();
    throw Fault(fmt::format("{} {} '{}'", TypeName(),
                            scope.names.contains(name) ? "is given two values for" : "takes no",
                            name));
  }
  return missing;
}

Value Interpreter::Macro::Invoke(Arguments arguments) {
  const SharedScope scope = Inside(scope_);
  const auto missing = BindArguments(arguments, *scope);
  return interpreter_.RunCalled(source_, [&](Text& out) {
    for (const MacroStatement::Parameter* parameter : missing) {
      if (parameter->otherwise)
        scope->names[parameter->name] = interpreter_.Evaluate(*parameter->otherwise, scope);
    }
    interpreter_.Run(definition_.body, scope, out);
  });
}

}  // namespace firn::project::jinja
