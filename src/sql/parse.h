#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sql/ast/query.h"

// Each reads the whole of `text`, and throws a syntax error if anything is left over.
namespace firn::sql {

// Positions are as if the text began at `start`.
QueryPtr ParseQuery(std::string_view text, Position start = {1, 1});
ExprPtr ParseExpression(std::string_view text);
ExprPtr ParseLambda(std::string_view text);  // x -> body

// The body of an SQL function. A query, which is what a table function must have, is given as a
// scalar Subquery.
ExprPtr ParseFunctionBody(std::string_view text, bool returns_table, Position start = {1, 1});

// A name with a signature, such as f(NUMBER, VARCHAR).
ObjectName ParseRoutineName(std::string_view text);

// The case-folded parts of a dotted name, such as the text of IDENTIFIER('db."Schema".t').
std::vector<std::string> ParseName(std::string_view text);
// The same for identifiers with commas between.
std::vector<std::string> ParseNameList(std::string_view text);

}  // namespace firn::sql
