#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/jinja/value.h"

namespace firn::project::jinja {

// The arguments of a builtin, by the place of their parameters.
struct Call {
  // None if it was left out.
  const Value& operator[](size_t index) const;
  Value Or(size_t index, const Value& otherwise) const { return bound[index].value_or(otherwise); }

  Value self;  // what is filtered or tested, or whose method it is
  std::vector<std::optional<Value>> bound;
  Arguments rest;
};

struct Builtin {
  std::string_view name;
  // "name?" is optional. A last "..." takes any other arguments, as Call::rest.
  std::vector<std::string_view> parameters;
  Value (*body)(const Call& call);
};
using Builtins = std::vector<Builtin>;

Value Apply(const Builtin& builtin, const Value& self, Arguments arguments);
// As a value that can be called later.
Value Bind(const Builtin& builtin, const Value& self);

// These are null if there is none.
const Builtin* FindFilter(std::string_view name);
const Builtin* FindTest(std::string_view name);
const Builtin* FindFunction(std::string_view name);
const Builtin* FindMethod(const Value& self, std::string_view name);

Value ApplyFilter(std::string_view name, const Value& self, Arguments arguments);
bool ApplyTest(std::string_view name, const Value& self, Arguments arguments);
Value ApplyMethod(const Value& self, std::string_view name, Arguments arguments);

// Adds what dict() would make of the arguments.
void UpdateDictionary(Dictionary& dictionary, const Arguments& arguments);

const Builtins& ScalarFilters();
const Builtins& CollectionFilters();
const Builtins& Tests();
const Builtins& Functions();
const Builtins& StringMethods();
const Builtins& SequenceMethods();
const Builtins& ListMethods();
const Builtins& DictionaryMethods();

}  // namespace firn::project::jinja
