#include "sql/parser/expression.h"

#include <utility>

#include "sql/parser/nodes.h"
#include "sql/parser/primary.h"
#include "sql/parser/query.h"
#include "sql/parser/type.h"

namespace firn::sql {
namespace {

ExprPtr ParseComparand(Cursor& cursor) { return ParseOperand(cursor, Precedence::kSum); }

ExprPtr NegatedIf(bool negated, ExprPtr expr) {
  return negated ? MakeCall("NOT", {expr}, expr->position) : std::move(expr);
}

// Unlike a name, a key keeps its case and may be any word.
ExprPtr ParsePathKey(Cursor& cursor) {
  if (!cursor.At(TokenKind::kWord) && !cursor.At(TokenKind::kQuotedName)) cursor.Fail("a key");
  const size_t mark = cursor.Mark();
  const Token& key = cursor.Next();
  return MakeText(key.kind == TokenKind::kWord ? cursor.TextSince(mark) : key.text, key.position);
}

// A primary with its casts, paths and subscripts.
ExprPtr ParsePostfixed(Cursor& cursor, Cursor::Nesting& nesting) {
  ExprPtr value = ParsePrimary(cursor);
  bool in_path = false;
  for (;; nesting.Deepen()) {
    const Position position = cursor.position();
    if (cursor.Accept("::")) {
      value = MakeExpr(Cast{value, ParseType(cursor)}, position);
      in_path = false;
    } else if (cursor.Accept(":") || (in_path && cursor.Accept("."))) {
      value = MakeCall("GET", {value, ParsePathKey(cursor)}, position);
      in_path = true;
    } else if (cursor.Accept("[")) {
      value = MakeCall("GET", {value, ParseExpression(cursor)}, position);
      cursor.Expect("]");
      in_path = true;
    } else {
      cursor.Refuse("COLLATE");
      return value;
    }
  }
}

ExprPtr ParsePrefixed(Cursor& cursor, Cursor::Nesting& nesting) {
  const bool negation = cursor.At("NOT");
  if (!negation && !cursor.At("-") && !cursor.At("+")) return ParsePostfixed(cursor, nesting);
  const Token& prefix = cursor.Next();
  ExprPtr operand = ParseOperand(cursor, negation ? Precedence::kNot : Precedence::kSign);
  return MakeCall(prefix.text, {std::move(operand)}, prefix.position);
}

ExprPtr ParseChain(Cursor& cursor, ExprPtr first, Precedence level) {
  const Token& keyword = cursor.Peek();
  Exprs operands{std::move(first)};
  while (cursor.Accept(keyword.text)) operands.push_back(ParseOperand(cursor, Tighter(level)));
  return MakeCall(keyword.text, std::move(operands), keyword.position);
}

ExprPtr ParseSymbolOperation(Cursor& cursor, ExprPtr left, Precedence level) {
  const Token& symbol = cursor.Next();
  const std::string name = symbol.text == "!=" ? "<>" : symbol.text;
  if (level == Precedence::kComparison) {
    const bool all = cursor.Accept("ALL");
    if (all || cursor.Accept("ANY") || cursor.Accept("SOME")) {
      return MakeExpr(Subquery{all ? Subquery::Kind::kAll : Subquery::Kind::kAny,
                               ParseParenthesizedQuery(cursor), std::move(left), name},
                      symbol.position);
    }
  }
  return MakeCall(name, {std::move(left), ParseOperand(cursor, Tighter(level))}, symbol.position);
}

ExprPtr ParseIs(Cursor& cursor, ExprPtr value) {
  const Position position = cursor.Next().position;
  const bool negated = cursor.Accept("NOT");
  if (cursor.Accept("NULL")) {
    return NegatedIf(negated, MakeCall("IS NULL", {std::move(value)}, position));
  }
  const bool distinct = cursor.Accept("DISTINCT FROM");
  if (!distinct && !cursor.At("TRUE") && !cursor.At("FALSE")) cursor.Fail("NULL or DISTINCT FROM");
  return NegatedIf(negated != distinct,
                   MakeCall("EQUAL_NULL", {std::move(value), ParseComparand(cursor)}, position));
}

ExprPtr ParseBetween(Cursor& cursor, const ExprPtr& value) {
  const Position position = cursor.Next().position;
  ExprPtr above = MakeCall(">=", {value, ParseComparand(cursor)}, position);
  cursor.Expect("AND");
  ExprPtr below = MakeCall("<=", {value, ParseComparand(cursor)}, position);
  return MakeCall("AND", {std::move(above), std::move(below)}, position);
}

ExprPtr ParseIn(Cursor& cursor, ExprPtr value) {
  const Position position = cursor.Next().position;
  if (AtParenthesizedQuery(cursor)) {
    return MakeExpr(
        Subquery{Subquery::Kind::kAny, ParseParenthesizedQuery(cursor), std::move(value), "="},
        position);
  }
  Exprs operands = ParseExpressionList(cursor);
  operands.insert(operands.begin(), std::move(value));
  return MakeCall("IN", std::move(operands), position);
}

Exprs ParsePatterns(Cursor& cursor) {
  if (AtParenthesizedQuery(cursor)) throw Unsupported("a subquery of patterns", cursor.position());
  return cursor.At("(") ? ParseExpressionList(cursor) : Exprs{ParseComparand(cursor)};
}

ExprPtr ParseLike(Cursor& cursor, const ExprPtr& value) {
  const Token& keyword = cursor.Next();
  const bool all = cursor.Accept("ALL");
  const Exprs patterns =
      all || cursor.Accept("ANY") ? ParsePatterns(cursor) : Exprs{ParseComparand(cursor)};
  const ExprPtr escape = cursor.Accept("ESCAPE") ? ParseComparand(cursor) : nullptr;
  Exprs matches;
  for (const ExprPtr& pattern : patterns) {
    Exprs args{value, pattern};
    if (escape) args.push_back(escape);
    matches.push_back(MakeCall(keyword.text, std::move(args), keyword.position));
  }
  return matches.size() == 1 ? matches[0] : MakeCall(all ? "AND" : "OR", matches, keyword.position);
}

// The comparisons that NOT may precede. Null if none is next.
ExprPtr ParseNegatable(Cursor& cursor, const ExprPtr& value) {
  if (cursor.At("BETWEEN")) return ParseBetween(cursor, value);
  if (cursor.At("IN")) return ParseIn(cursor, value);
  if (cursor.At("LIKE") || cursor.At("ILIKE")) return ParseLike(cursor, value);
  if (!cursor.At("RLIKE") && !cursor.At("REGEXP")) return nullptr;
  const Position position = cursor.Next().position;
  return MakeCall("RLIKE", {value, ParseComparand(cursor)}, position);
}

ExprPtr ParseKeywordComparison(Cursor& cursor, const ExprPtr& value) {
  if (cursor.At("IS")) return ParseIs(cursor, value);
  // NOT NULL may follow the DEFAULT of a column.
  if (!cursor.At("NOT") || cursor.At("NOT NULL")) return ParseNegatable(cursor, value);
  for (const char* phrase : {"NOT LIKE ANY", "NOT LIKE ALL", "NOT ILIKE ANY", "NOT ILIKE ALL"}) {
    cursor.Refuse(phrase);
  }
  cursor.Next();
  ExprPtr comparison = ParseNegatable(cursor, value);
  if (!comparison) cursor.Fail("IN, BETWEEN or LIKE");
  return NegatedIf(true, std::move(comparison));
}

// `left` under the next operator. Null if there is none, or it is looser than `loosest`.
ExprPtr ParseOperation(Cursor& cursor, const ExprPtr& left, Precedence loosest) {
  if (cursor.At(TokenKind::kSymbol)) {
    const auto level = SymbolPrecedence(cursor.Peek().text);
    return level && *level >= loosest ? ParseSymbolOperation(cursor, left, *level) : nullptr;
  }
  if (loosest <= Precedence::kOr && cursor.At("OR")) {
    return ParseChain(cursor, left, Precedence::kOr);
  }
  if (loosest <= Precedence::kAnd && cursor.At("AND")) {
    return ParseChain(cursor, left, Precedence::kAnd);
  }
  return loosest <= Precedence::kComparison ? ParseKeywordComparison(cursor, left) : nullptr;
}

OrderItem ParseOrderItem(Cursor& cursor) {
  const Position position = cursor.position();
  OrderItem item{.expr =
                     cursor.Accept("ALL") ? MakeExpr(Star{}, position) : ParseExpression(cursor)};
  item.descending = !cursor.Accept("ASC") && cursor.Accept("DESC");
  if (cursor.Accept("NULLS")) {
    item.nulls_first = cursor.Accept("FIRST");
    if (!*item.nulls_first && !cursor.Accept("LAST")) cursor.Fail("FIRST or LAST");
  }
  return item;
}

}  // namespace

ExprPtr ParseOperand(Cursor& cursor, Precedence loosest) {
  Cursor::Nesting nesting(cursor);
  ExprPtr expr = ParsePrefixed(cursor, nesting);
  while (ExprPtr larger = ParseOperation(cursor, expr, loosest)) {
    expr = std::move(larger);
    nesting.Deepen();
  }
  return expr;
}

ExprPtr ParseExpression(Cursor& cursor) { return ParseOperand(cursor, Precedence::kOr); }

ExprPtr ParseValueOrDefault(Cursor& cursor) {
  if (!cursor.At("DEFAULT") || cursor.At(".", 1)) return ParseExpression(cursor);
  return MakeExpr(DefaultValue{}, cursor.Next().position);
}

Exprs ParseExpressions(Cursor& cursor) {
  return cursor.CommaSeparated([](Cursor& item) { return ParseExpression(item); });
}

Exprs ParseExpressionList(Cursor& cursor) {
  cursor.Expect("(");
  Exprs values = ParseExpressions(cursor);
  cursor.Expect(")");
  return values;
}

OrderItems ParseOrderItems(Cursor& cursor) {
  OrderItems items;
  for (const OrderItem& item : cursor.CommaSeparated(ParseOrderItem)) {
    // (a, b) DESC stands for a DESC, b DESC.
    const auto* tuple = item.expr->As<Tuple>();
    for (const ExprPtr& key : tuple != nullptr ? tuple->values : Exprs{item.expr})
      items.push_back({key, item.descending, item.nulls_first});
  }
  return items;
}

}  // namespace firn::sql
