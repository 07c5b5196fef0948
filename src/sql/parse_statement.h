#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sql/ast/statement.h"

namespace firn::sql {

// Reads the whole of `text` as one statement, which may end in a semicolon.
Statement ParseStatement(std::string_view text);

// Gives the text of a Variable.
using VariableReader = std::function<std::string(const Expr&)>;

// The same, with positions as if the text began at `start`. With a reader the statement is never a
// LateStatement.
Statement ParseStatementAt(std::string_view text, Position start,
                           VariableReader read_variable = nullptr);

// A statement of a project's definition file. DEFINE gives the tree of CREATE OR ALTER.
std::variant<Statement, AttachMetric> ParseDefinition(std::string_view text);

}  // namespace firn::sql
