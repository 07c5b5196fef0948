#include "sql/parse.h"

#include <algorithm>

#include "base/text.h"
#include "sql/parser/call.h"
#include "sql/parser/expression.h"
#include "sql/parser/nodes.h"
#include "sql/parser/query.h"
#include "sql/parser/routine.h"

namespace firn::sql {

QueryPtr ParseQuery(std::string_view text, Position start) {
  const std::string indented = std::string(std::max(start.column - 1, 0), ' ').append(text);
  Cursor cursor(indented, start.line);
  QueryPtr query = ParseQuery(cursor);
  cursor.ExpectEnd();
  return query;
}

ExprPtr ParseExpression(std::string_view text) {
  Cursor cursor(text);
  ExprPtr expr = ParseExpression(cursor);
  cursor.ExpectEnd();
  return expr;
}

ExprPtr ParseLambda(std::string_view text) {
  Cursor cursor(text);
  ExprPtr lambda = ParseArgument(cursor);
  cursor.ExpectEnd();
  return lambda;
}

ExprPtr ParseFunctionBody(std::string_view text, bool returns_table, Position start) {
  // Lines count from the first token, so one stands in for the opening quote.
  const std::string indented = "," + std::string(std::max(start.column - 2, 0), ' ').append(text);
  Cursor cursor(indented, start.line);
  cursor.Next();
  const Position position = cursor.position();
  for (const char* word : {"BEGIN", "DECLARE"}) {
    if (cursor.At(TokenKind::kWord, 1)) cursor.Refuse(word, "Snowflake Scripting in a function");
  }
  ExprPtr body = returns_table || cursor.At("SELECT") || cursor.At("WITH")
                     ? MakeExpr(Subquery{Subquery::Kind::kScalar, ParseQuery(cursor)}, position)
                     : ParseExpression(cursor);
  cursor.ExpectEnd();
  return body;
}

std::vector<std::string> ParseNameList(std::string_view text) {
  Cursor cursor(text);
  auto names = cursor.CommaSeparated([](Cursor& at) { return at.ExpectIdentifier().name; });
  cursor.ExpectEnd();
  return names;
}

ObjectName ParseRoutineName(std::string_view text) {
  try {
    Cursor cursor(text);
    ObjectName name = ExpectNameOf(ObjectKind::kFunction, cursor);
    name.position = {};
    if (!name.indirect && cursor.At(TokenKind::kEnd)) return name;
  } catch (const Error&) {
    // Its place is one inside `text`, which would mislead.
  }
  throw Error(ErrorCode::kInvalidIdentifier,
              Quoted(text, '\'') + " is not a name with parameter types, such as 'F(NUMBER)'");
}

std::vector<std::string> ParseName(std::string_view text) {
  try {
    Cursor cursor(text);
    ObjectName name = cursor.ExpectObjectName();
    if (!name.indirect && cursor.At(TokenKind::kEnd)) return std::move(name.parts);
  } catch (const Error&) {
    // Its place is one inside `text`, which would mislead.
  }
  throw Error(ErrorCode::kInvalidIdentifier, Quoted(text, '\'') + " is not a valid name");
}

}  // namespace firn::sql
