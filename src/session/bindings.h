#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/value.h"

namespace firn::session {

// The values of one statement's bind variables. They reach the binder as typed constants.
struct Bindings {
  std::vector<TypedValue> positional;  // of ?, and of :1, :2, ...
  // Of :name. In a script's own expressions it also answers for bare names and record.field.
  std::function<std::optional<TypedValue>(const std::vector<std::string>&)> named;
  bool bare_names = false;
  // Sets a script's variable, for an OUT parameter. Null outside a script.
  std::function<void(const std::string&, const TypedValue&)> assign;
  // Rows of positional values, for each of which an INSERT repeats its VALUES. Usually null.
  const std::vector<std::vector<TypedValue>>* batch = nullptr;

  // `name` is a variable's, or a position's digits.
  std::optional<TypedValue> Find(const std::string& name) const;
};

}  // namespace firn::session
