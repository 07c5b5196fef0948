#pragma once

#include <vector>

#include "sql/ast/expression.h"
#include "sql/parser/cursor.h"

namespace firn::sql {

// Whether a call of a function that is named by a reserved word, such as LIKE(a, b), is next.
bool AtReservedFunction(Cursor& cursor);

// The rest of a call, from the parenthesis after its name to the end of any OVER clause.
ExprPtr ParseCall(Cursor& cursor, ObjectName name);

// What follows OVER.
WindowSpec ParseWindow(Cursor& cursor);

// An expression, a lambda, or a query that needs no parentheses.
ExprPtr ParseArgument(Cursor& cursor);

struct Arguments {
  Exprs positional;
  std::vector<NamedArgument> named;
};

// Zero or more, without the parentheses around them.
Arguments ParseArguments(Cursor& cursor);

}  // namespace firn::sql
