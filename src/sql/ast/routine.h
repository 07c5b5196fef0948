#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/ast/ddl.h"

// The syntax tree of the definitions of functions and procedures.
namespace firn::sql {

// A parameter, a result, or a column of a returned table.
struct ParameterDefinition {
  Identifier name;  // of a result, only the position
  Type type;
  bool any_scale = false;  // NUMBER without a precision
  std::optional<WrittenExpr> default_value;
  bool is_output = false;
  std::string table;  // the table parameter of a data metric function that this is a column of
};
using ParameterDefinitions = std::vector<ParameterDefinition>;

struct CreateRoutine {
  ObjectKind kind = ObjectKind::kFunction;
  CreateHead head;  // whose name has the signature
  bool secure = false;
  ParameterDefinitions parameters;
  std::optional<ParameterDefinition> result;  // empty for RETURNS TABLE
  ParameterDefinitions columns;
  Identifier language{"SQL"};
  bool strict = false;
  bool immutable = false;
  bool as_caller = false;
  std::optional<Option> handler;
  std::optional<Option> runtime_version;
  std::vector<std::string> packages;
  Options options;  // COMMENT and any others
  std::string body;
  Position body_position;  // of its first character in the statement
};

}  // namespace firn::sql
