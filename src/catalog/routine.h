#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/type.h"

namespace firn::catalog {

// A parameter of a routine, its result, or a column of the table that it returns.
struct Parameter {
  std::string name;  // empty for a result
  Type type;
  bool any_scale = false;   // declared as NUMBER without a precision
  std::string default_sql;  // empty if an argument is required
  bool is_output = false;
  std::string table;  // the table parameter of a data metric function that this is a column of

  bool operator==(const Parameter&) const = default;
};

// A user's function or procedure. Each overload is an object of its own. It is saved like the
// rest of object.h.
struct Routine {
  enum class Language { kSql = 0, kPython = 1 };

  bool is_procedure = false;
  std::vector<Parameter> parameters;
  bool returns_table = false;
  Parameter result;                // unless it returns a table
  std::vector<Parameter> columns;  // if it does; a procedure may leave them open
  Language language = Language::kSql;
  std::string body;
  bool strict = false;  // a NULL argument gives NULL without a call
  bool immutable = false;
  bool secure = false;
  bool as_caller = false;  // EXECUTE AS CALLER
  std::string handler;
  std::string runtime_version;
  std::vector<std::string> packages;
  std::map<std::string, std::string> properties;
  std::vector<size_t> table_widths;  // how `parameters` divide into tables

  bool is_metric() const { return !table_widths.empty(); }
  bool operator==(const Routine&) const = default;
};

std::vector<Type> TypesOf(const std::vector<Parameter>& parameters);

// A type without its length, precision or scale, which do not tell overloads apart.
std::string KindName(Type type);
// "(NUMBER, VARCHAR)" or, with the widths of tables, "(TABLE(NUMBER), TABLE(VARCHAR))".
std::string SignatureText(const std::vector<Type>& types,
                          const std::vector<size_t>& table_widths = {});

}  // namespace firn::catalog
