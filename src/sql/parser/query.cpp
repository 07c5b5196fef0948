#include "sql/parser/query.h"

#include <algorithm>
#include <utility>

#include "sql/keywords.h"
#include "sql/limits.h"
#include "sql/parser/call.h"
#include "sql/parser/expression.h"
#include "sql/parser/primary.h"
#include "sql/parser/table_ref.h"

namespace firn::sql {
namespace {

QueryPtr Share(Query query) { return std::make_shared<const Query>(std::move(query)); }

bool AtAnyOf(Cursor& cursor, std::initializer_list<const char*> phrases, size_t ahead = 0) {
  return std::ranges::any_of(phrases, [&](const char* phrase) { return cursor.At(phrase, ahead); });
}

// Stops where no statement may have more.
size_t CountOpenings(Cursor& cursor) {
  size_t count = 0;
  while (count <= kMaxNesting && cursor.At("(", count)) ++count;
  return count;
}

// These words are not reserved, so what follows tells a clause from an alias.
bool AtUnreservedClause(Cursor& cursor) {
  if (cursor.At("DIRECTED JOIN")) return true;
  if (cursor.At("WINDOW")) return cursor.At("AS (", 2);
  if (!AtAnyOf(cursor, {"LIMIT", "OFFSET", "FETCH"})) return false;
  if (AtAnyOf(cursor, {",", ")", ";"}, 1) || cursor.At(TokenKind::kEnd, 1)) return false;
  return !cursor.At(TokenKind::kWord, 1) || AtAnyOf(cursor, {"NULL", "FIRST", "NEXT"}, 1);
}

SelectItem ParseSelectItem(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  SelectItem item{.expr = ParseStarOrExpression(cursor)};
  item.text = cursor.TextSince(mark);
  if (item.expr->As<Star>() == nullptr) item.alias = ParseAlias(cursor);
  return item;
}

std::vector<SelectItem> ParseSelectItems(Cursor& cursor) {
  std::vector<SelectItem> items;
  do {
    items.push_back(ParseSelectItem(cursor));
  } while (cursor.Accept(",") && !cursor.AtEnd() && !AtAnyOf(cursor, {"FROM", ")", "UNION"}));
  return items;
}

// An expression, a list of them in parentheses, or ().
Exprs ParseGroupingSet(Cursor& cursor) {
  for (const char* phrase : {"ROLLUP (", "CUBE (", "GROUPING SETS ("}) {
    cursor.Refuse(phrase, "nesting ROLLUP, CUBE or GROUPING SETS");
  }
  if (cursor.Accept("( )")) return {};
  const ExprPtr expr = ParseExpression(cursor);
  const auto* tuple = expr->As<Tuple>();
  return tuple != nullptr ? tuple->values : Exprs{expr};
}

GroupingElement ParseGroupingElement(Cursor& cursor) {
  using Kind = GroupingElement::Kind;
  GroupingElement element{.position = cursor.position()};
  element.kind = cursor.Accept("ROLLUP (")          ? Kind::kRollup
                 : cursor.Accept("CUBE (")          ? Kind::kCube
                 : cursor.Accept("GROUPING SETS (") ? Kind::kSets
                                                    : Kind::kPlain;
  if (element.kind == Kind::kPlain) {
    element.sets = {ParseGroupingSet(cursor)};
  } else {
    element.sets = cursor.CommaSeparated(ParseGroupingSet);
    cursor.Expect(")");
  }
  return element;
}

NamedWindow ParseNamedWindow(Cursor& cursor) {
  Identifier name = cursor.ExpectIdentifier();
  cursor.Expect("AS");
  return {std::move(name), ParseWindow(cursor)};
}

void AcceptWindows(Cursor& cursor, Select& select) {
  if (select.windows.empty() && cursor.Accept("WINDOW")) {
    select.windows = cursor.CommaSeparated(ParseNamedWindow);
  }
}

void RefuseHierarchy(Cursor& cursor) {
  cursor.Refuse("START WITH", "CONNECT BY");
  cursor.Refuse("CONNECT BY");
}

Select ParseSelect(Cursor& cursor) {
  Select select;
  cursor.Expect("SELECT");
  select.distinct = !cursor.Accept("ALL") && cursor.Accept("DISTINCT");
  const bool count_follows = cursor.At(TokenKind::kNumber, 1) || cursor.At(TokenKind::kVariable, 1);
  if (count_follows && cursor.Accept("TOP")) select.top = ParsePrimary(cursor);
  select.items = ParseSelectItems(cursor);
  cursor.Refuse("INTO", "SELECT INTO outside a scripting block");
  if (cursor.Accept("FROM")) select.from = ParseFrom(cursor);
  RefuseHierarchy(cursor);
  if (cursor.Accept("WHERE")) select.where = ParseExpression(cursor);
  RefuseHierarchy(cursor);
  if (cursor.Accept("GROUP")) {
    cursor.Expect("BY");
    select.group_by_all = cursor.Accept("ALL");
    if (!select.group_by_all) select.group_by = cursor.CommaSeparated(ParseGroupingElement);
  }
  if (cursor.Accept("HAVING")) select.having = ParseExpression(cursor);
  AcceptWindows(cursor, select);
  if (cursor.Accept("QUALIFY")) select.qualify = ParseExpression(cursor);
  AcceptWindows(cursor, select);
  return select;
}

Query ParseSetOperand(Cursor& cursor) {
  const Position position = cursor.position();
  if (cursor.At("(")) return {ParseParenthesizedQuery(cursor), position};
  if (cursor.Accept("VALUES")) return {Values{cursor.CommaSeparated(ParseValuesRow)}, position};
  return {ParseSelect(cursor), position};
}

std::optional<SetOperation> AcceptSetOperator(Cursor& cursor, bool intersect) {
  SetOperation operation;
  if (intersect) {
    if (!cursor.Accept("INTERSECT")) return std::nullopt;
    operation.kind = SetOperation::Kind::kIntersect;
  } else if (cursor.Accept("EXCEPT") || cursor.Accept("MINUS")) {
    operation.kind = SetOperation::Kind::kExcept;
  } else if (!cursor.Accept("UNION")) {
    return std::nullopt;
  }
  operation.all = !cursor.Accept("DISTINCT") && cursor.Accept("ALL");
  operation.by_name = operation.kind == SetOperation::Kind::kUnion && cursor.Accept("BY NAME");
  return operation;
}

// INTERSECT binds more tightly than the other set operators.
Query ParseSetChain(Cursor& cursor, Cursor::Nesting& nesting, bool intersect) {
  const auto parse_operand = [&] {
    return intersect ? ParseSetOperand(cursor) : ParseSetChain(cursor, nesting, true);
  };
  Query query = parse_operand();
  while (auto next = AcceptSetOperator(cursor, intersect)) {
    const auto* chain = query.As<SetOperation>();
    if (chain == nullptr || chain->kind != next->kind || chain->all != next->all ||
        chain->by_name != next->by_name) {
      const Position position = query.position;
      next->operands.push_back(Share(std::move(query)));
      query = {std::move(*next), position};
      nesting.Deepen();
    }
    std::get<SetOperation>(query.body).operands.push_back(Share(parse_operand()));
  }
  return query;
}

Cte ParseCte(Cursor& cursor) {
  Cte cte{.name = cursor.ExpectIdentifier()};
  if (cursor.At("(") && !AtQuery(cursor)) cte.columns = cursor.ExpectIdentifierList();
  if (!cursor.Accept("AS") && !cursor.At("(")) cursor.Fail("AS");
  cursor.Refuse("PROCEDURE", "an anonymous procedure in this place");
  cte.query = ParseParenthesizedQuery(cursor);
  return cte;
}

// NULL and '' stand for no count.
ExprPtr ParseRowCount(Cursor& cursor) {
  const bool constant = cursor.At(TokenKind::kNumber) || cursor.At(TokenKind::kString) ||
                        cursor.AtVariable() || cursor.At("NULL");
  if (!constant) cursor.Fail("a number of rows");
  ExprPtr count = ParsePrimary(cursor);
  const auto* literal = count->As<Literal>();
  return literal != nullptr && literal->text.empty() ? nullptr : count;
}

void SkipRowsWord(Cursor& cursor) {
  if (!cursor.Accept("ROWS")) cursor.Accept("ROW");
}

void ParseOrderAndLimit(Cursor& cursor, Query& query) {
  if (cursor.Accept("ORDER")) {
    cursor.Expect("BY");
    query.order_by = ParseOrderItems(cursor);
  }
  const bool limited = cursor.Accept("LIMIT");
  if (limited) query.limit = ParseRowCount(cursor);
  if (cursor.Accept("OFFSET")) {
    query.offset = ParseRowCount(cursor);
    SkipRowsWord(cursor);
  }
  if (!limited && cursor.Accept("FETCH")) {
    if (!cursor.Accept("FIRST")) cursor.Accept("NEXT");
    query.limit = ParseRowCount(cursor);
    SkipRowsWord(cursor);
    cursor.Accept("ONLY");
  }
  cursor.Refuse("FOR UPDATE");
}

}  // namespace

bool AtQuery(Cursor& cursor) {
  const size_t openings = CountOpenings(cursor);
  // Reading too many as a query gives the error that names the limit.
  return openings > kMaxNesting || AtAnyOf(cursor, {"SELECT", "WITH", "VALUES"}, openings);
}

QueryPtr ParseQuery(Cursor& cursor) {
  Cursor::Nesting nesting(cursor);
  const Position position = cursor.position();
  std::vector<Cte> with;
  const bool recursive = cursor.Accept("WITH RECURSIVE");
  if (recursive || cursor.Accept("WITH")) with = cursor.CommaSeparated(ParseCte);
  Query query = ParseSetChain(cursor, nesting, false);
  query.position = position;
  query.with = std::move(with);
  query.recursive = recursive;
  ParseOrderAndLimit(cursor, query);
  return Share(std::move(query));
}

bool AtParenthesizedQuery(Cursor& cursor) {
  if (!cursor.At("(") || !AtQuery(cursor)) return false;
  // Each time one of the leading parentheses closes, what follows must go on with a query.
  size_t leading = CountOpenings(cursor);
  size_t depth = leading;
  for (size_t ahead = leading; leading > 1 && !cursor.At(TokenKind::kEnd, ahead); ++ahead) {
    if (cursor.At("(", ahead)) ++depth;
    if (!cursor.At(")", ahead) || --depth >= leading) continue;
    leading = depth;
    if (!AtAnyOf(
            cursor,
            {")", "UNION", "EXCEPT", "MINUS", "INTERSECT", "ORDER", "LIMIT", "OFFSET", "FETCH"},
            ahead + 1)) {
      return false;
    }
  }
  return true;
}

QueryPtr ParseParenthesizedQuery(Cursor& cursor) {
  cursor.Expect("(");
  QueryPtr query = ParseQuery(cursor);
  cursor.Expect(")");
  return query;
}

QueryPtr ParseValues(Cursor& cursor) { return Share(ParseSetOperand(cursor)); }

Exprs ParseValuesRow(Cursor& cursor) {
  cursor.Expect("(");
  Exprs row = cursor.CommaSeparated(ParseValueOrDefault);
  cursor.Expect(")");
  return row;
}

std::optional<Identifier> ParseAlias(Cursor& cursor) {
  const bool bare = cursor.At(TokenKind::kQuotedName) ||
                    (cursor.At(TokenKind::kWord) && CanBeBareAlias(cursor.Peek().text) &&
                     !AtUnreservedClause(cursor));
  if (!bare && !cursor.Accept("AS")) return std::nullopt;
  if (bare)
    cursor.SuspectMisspelt({"FROM", "WHERE", "JOIN", "INNER", "LEFT", "RIGHT", "CROSS", "GROUP",
                            "ORDER", "HAVING", "QUALIFY", "LIMIT", "UNION", "USING"});
  return cursor.ExpectIdentifier();
}

}  // namespace firn::sql
