#pragma once

#include "project/jinja/interpreter.h"

namespace firn::project::jinja {

class Interpreter::Macro : public Object {
 public:
  Macro(Interpreter& interpreter, const MacroStatement& definition, SharedScope scope);

  std::string TypeName() const override { return "the macro '" + definition_.name + "'"; }
  std::optional<Value> Attribute(std::string_view name) override;
  bool IsCallable() const override { return true; }
  Value Invoke(Arguments arguments) override;
  void DropContents() override { scope_.reset(); }

 private:
  // Gives the parameters that were left out.
  std::vector<const MacroStatement::Parameter*> BindArguments(const Arguments& arguments,
                                                              Scope& scope) const;

  Interpreter& interpreter_;
  const MacroStatement& definition_;
  SharedScope scope_;
  int source_;
};

}  // namespace firn::project::jinja
