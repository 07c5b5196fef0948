#include "sql/parser/call.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "sql/characters.h"
#include "sql/parser/expression.h"
#include "sql/parser/nodes.h"
#include "sql/parser/primary.h"
#include "sql/parser/query.h"
#include "sql/parser/type.h"

namespace firn::sql {
namespace {

// Operators are calls in the tree, and a quoted name must not pass for one.
bool NamesOperator(const std::string& name) {
  const auto keywords = {"AND", "CASE", "IN", "IS NULL", "NOT", "OR"};
  return !IsWordStart(name[0]) || std::ranges::find(keywords, name) != keywords.end();
}

// x ->, x NUMBER(9, 2) -> or (x INT, y INT) ->
bool AtLambda(Cursor& cursor) {
  int depth = 0;
  for (size_t ahead = 0;; ++ahead) {
    if (cursor.At("(", ahead) && depth < 2) {
      ++depth;
    } else if (depth > 0 && cursor.At(")", ahead)) {
      --depth;
    } else if (!cursor.AtIdentifier(ahead) &&
               (depth == 0 || !(cursor.At(",", ahead) || cursor.At(TokenKind::kNumber, ahead)))) {
      return depth == 0 && ahead > 0 && cursor.At("->", ahead);
    }
  }
}

Lambda::Parameter ParseLambdaParameter(Cursor& cursor) {
  Lambda::Parameter parameter{cursor.ExpectIdentifier()};
  if (cursor.AtIdentifier()) parameter.type = ParseType(cursor);
  return parameter;
}

Lambda ParseLambda(Cursor& cursor) {
  Lambda lambda;
  if (cursor.Accept("(")) {
    lambda.parameters = cursor.CommaSeparated(ParseLambdaParameter);
    cursor.Expect(")");
  } else {
    lambda.parameters = {ParseLambdaParameter(cursor)};
  }
  cursor.Expect("->");
  lambda.body = ParseExpression(cursor);
  return lambda;
}

// Reads the arguments only if they are `part FROM value`.
bool AcceptExtract(Cursor& cursor, Call& call) {
  call.name = "DATE_PART";
  if (!cursor.At("FROM", 1)) return false;
  const Position position = cursor.position();
  call.args.push_back(
      MakeText(cursor.At(TokenKind::kString) ? cursor.Next().text : cursor.ExpectIdentifier().name,
               position));
  cursor.Next();
  call.args.push_back(ParseExpression(cursor));
  return true;
}

void ParsePositionArguments(Cursor& cursor, Call& call) {
  call.args.push_back(ParseOperand(cursor, Precedence::kSum));
  if (!cursor.Accept("IN") && !cursor.Accept(",")) return;
  for (ExprPtr& arg : ParseExpressions(cursor)) call.args.push_back(std::move(arg));
}

// SUBSTRING(x FROM a FOR b) and TRIM(a FROM x), after their first argument.
void ParseAfterFrom(Cursor& cursor, Call& call) {
  call.args.push_back(ParseExpression(cursor));
  if (call.name.ends_with("TRIM")) {
    std::ranges::reverse(call.args);
  } else if (cursor.Accept("FOR")) {
    call.args.push_back(ParseExpression(cursor));
  }
}

// Reads BOTH, LEADING or TRAILING, unless that is a column.
void ParseTrimSide(Cursor& cursor, Call& call) {
  if (cursor.At(TokenKind::kSymbol, 1)) return;
  if (cursor.Accept("LEADING")) {
    call.name = "LTRIM";
  } else if (cursor.Accept("TRAILING")) {
    call.name = "RTRIM";
  } else {
    cursor.Accept("BOTH");
  }
  cursor.Accept("FROM");
}

void ParseCallArguments(Cursor& cursor, Call& call) {
  const std::string builtin = call.qualifier.empty() ? call.name : "";
  if ((builtin == "EXTRACT" || builtin == "DATE_PART") && AcceptExtract(cursor, call)) return;
  if (builtin == "POSITION") return ParsePositionArguments(cursor, call);
  if (builtin == "TRIM") ParseTrimSide(cursor, call);
  call.distinct = !cursor.Accept("ALL") && cursor.Accept("DISTINCT");
  Arguments arguments = ParseArguments(cursor);
  call.args = std::move(arguments.positional);
  call.named_args = std::move(arguments.named);
  const bool takes_from = builtin == "TRIM" || builtin == "SUBSTR" || builtin == "SUBSTRING";
  if (takes_from && call.args.size() == 1 && cursor.Accept("FROM")) ParseAfterFrom(cursor, call);
}

void ParseNullTreatment(Cursor& cursor, Call& call) {
  if (cursor.Accept("IGNORE NULLS")) {
    call.ignore_nulls = true;
  } else if (cursor.Accept("RESPECT NULLS")) {
    call.ignore_nulls = false;
  }
}

FrameBound ParseFrameBound(Cursor& cursor) {
  using Kind = FrameBound::Kind;
  if (cursor.Accept("CURRENT ROW")) return {Kind::kCurrentRow};
  const ExprPtr offset =
      cursor.Accept("UNBOUNDED") ? nullptr : ParseOperand(cursor, Precedence::kSum);
  if (cursor.Accept("PRECEDING")) {
    return {offset ? Kind::kPreceding : Kind::kUnboundedPreceding, offset};
  }
  if (!cursor.Accept("FOLLOWING")) cursor.Fail("PRECEDING or FOLLOWING");
  return {offset ? Kind::kFollowing : Kind::kUnboundedFollowing, offset};
}

Frame ParseFrame(Cursor& cursor) {
  const Token& unit = cursor.Next();
  Frame frame{.unit = unit.text == "ROWS" ? Frame::Unit::kRows : Frame::Unit::kRange,
              .position = unit.position};
  const bool between = cursor.Accept("BETWEEN");
  frame.start = ParseFrameBound(cursor);
  if (between) {
    cursor.Expect("AND");
    frame.end = ParseFrameBound(cursor);
  }
  return frame;
}

// PARTITION BY (a, b) means PARTITION BY a, b.
Exprs ParsePartition(Cursor& cursor) {
  Exprs keys = ParseExpressions(cursor);
  const auto* tuple = keys.size() == 1 ? keys[0]->As<Tuple>() : nullptr;
  return tuple != nullptr ? tuple->values : keys;
}

// In the argument of CONDITIONAL_TRUE_EVENT, LAG and LEAD may leave their window unsaid.
ExprPtr WithImpliedWindow(const ExprPtr& expr, const WindowSpec& window,
                          std::map<ExprPtr, ExprPtr>& done) {
  if (const auto known = done.find(expr); known != done.end()) return known->second;
  Expr copy = *expr;
  if (auto* call = std::get_if<Call>(&copy.node)) {
    for (ExprPtr& argument : call->args) argument = WithImpliedWindow(argument, window, done);
    if (!call->over && (call->name == "LAG" || call->name == "LEAD")) call->over = window;
  } else if (auto* cast = std::get_if<Cast>(&copy.node)) {
    cast->value = WithImpliedWindow(cast->value, window, done);
  }
  return done[expr] = std::make_shared<const Expr>(std::move(copy));
}

void ParseCallSuffixes(Cursor& cursor, Call& call) {
  if (cursor.Accept("WITHIN GROUP")) {
    cursor.Expect("( ORDER BY");
    call.within_group = ParseOrderItems(cursor);
    cursor.Expect(")");
  }
  if (call.name == "NTH_VALUE") {
    call.from_last = !cursor.Accept("FROM FIRST") && cursor.Accept("FROM LAST");
  }
  ParseNullTreatment(cursor, call);
  cursor.Refuse("FILTER ( WHERE", "FILTER (WHERE ...)");
  if (cursor.Accept("OVER")) call.over = ParseWindow(cursor);
  if (call.over && call.name.starts_with("CONDITIONAL_") && call.args.size() == 1) {
    std::map<ExprPtr, ExprPtr> done;  // BETWEEN and its like share operands
    call.args[0] = WithImpliedWindow(call.args[0], *call.over, done);
  }
}

}  // namespace

WindowSpec ParseWindow(Cursor& cursor) {
  if (cursor.AtIdentifier()) return {.base = cursor.ExpectIdentifier()};
  WindowSpec window;
  cursor.Expect("(");
  const bool named = cursor.AtIdentifier() && !cursor.At("PARTITION") && !cursor.At("RANGE");
  if (named) window.base = cursor.ExpectIdentifier();
  if (cursor.Accept("PARTITION BY")) window.partition = ParsePartition(cursor);
  if (cursor.Accept("ORDER BY")) window.order = ParseOrderItems(cursor);
  if (cursor.At("ROWS") || cursor.At("RANGE")) window.frame = ParseFrame(cursor);
  cursor.Expect(")");
  return window;
}

bool AtReservedFunction(Cursor& cursor) {
  const auto names = {"ILIKE", "INSERT", "LIKE", "RLIKE"};
  return cursor.At("(", 1) &&
         std::ranges::any_of(names, [&](const char* name) { return cursor.At(name); });
}

ExprPtr ParseCall(Cursor& cursor, ObjectName name) {
  if (name.indirect) throw Unsupported("IDENTIFIER() as the name of a function", name.position);
  Call call{.name = name.parts.back()};
  if (NamesOperator(call.name)) {
    throw Error(ErrorCode::kUnknownFunction, "unknown function " + Quoted(call.name, '"'),
                name.position);
  }
  name.parts.pop_back();
  call.qualifier = std::move(name.parts);
  cursor.Expect("(");
  ParseCallArguments(cursor, call);
  ParseNullTreatment(cursor, call);
  if (cursor.At("ORDER BY")) cursor.Fail("')' and then WITHIN GROUP (ORDER BY ...)");
  cursor.Expect(")");
  ParseCallSuffixes(cursor, call);
  return MakeExpr(std::move(call), name.position);
}

ExprPtr ParseArgument(Cursor& cursor) {
  const Position position = cursor.position();
  if (cursor.At("SELECT") || cursor.At("WITH")) {
    return MakeExpr(Subquery{Subquery::Kind::kScalar, ParseQuery(cursor)}, position);
  }
  cursor.Refuse("TABLE", "a table as an argument");
  if (AtLambda(cursor)) return MakeExpr(ParseLambda(cursor), position);
  return ParseStarOrExpression(cursor);
}

Arguments ParseArguments(Cursor& cursor) {
  Arguments arguments;
  if (cursor.At(")")) return arguments;
  do {
    if (cursor.At("=>", 1) && (cursor.At(TokenKind::kWord) || cursor.AtIdentifier())) {
      const Token& name = cursor.Next();
      cursor.Next();
      arguments.named.push_back({{name.text, name.position}, ParseArgument(cursor)});
    } else {
      if (!arguments.named.empty()) cursor.Fail("name => value, as after any named argument");
      arguments.positional.push_back(ParseArgument(cursor));
    }
  } while (cursor.Accept(","));
  return arguments;
}

}  // namespace firn::sql
