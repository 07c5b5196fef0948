#include "sql/parser/columns.h"

#include <algorithm>

#include "sql/limits.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/sequence.h"
#include "sql/parser/type.h"

namespace firn::sql {
namespace {

using Kind = KeyConstraint::Kind;

bool AcceptAny(Cursor& cursor, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return cursor.Accept(phrase); });
}

// These only say how a key would be enforced, and keys are not.
bool AcceptKeyProperty(Cursor& cursor) {
  if (AcceptAny(cursor, {"ON DELETE", "ON UPDATE"})) {
    if (!AcceptAny(cursor, {"CASCADE", "RESTRICT", "NO ACTION", "SET NULL", "SET DEFAULT"})) {
      cursor.Fail("a referential action");
    }
    return true;
  }
  return AcceptAny(cursor, {"ENFORCED", "NOT ENFORCED", "DEFERRABLE", "NOT DEFERRABLE"}) ||
         AcceptAny(cursor, {"INITIALLY DEFERRED", "INITIALLY IMMEDIATE", "ENABLE", "DISABLE"}) ||
         AcceptAny(cursor, {"VALIDATE", "NOVALIDATE", "RELY", "NORELY"}) ||
         AcceptAny(cursor, {"MATCH FULL", "MATCH SIMPLE", "MATCH PARTIAL"});
}

bool AtKey(Cursor& cursor) {
  return cursor.At("CONSTRAINT") || cursor.At("PRIMARY KEY") || cursor.At("UNIQUE") ||
         cursor.At("FOREIGN KEY") || cursor.At("CHECK");
}

Kind ParseKeyKind(Cursor& cursor) {
  if (cursor.Accept("CHECK")) return Kind::kCheck;
  if (cursor.Accept("PRIMARY KEY")) return Kind::kPrimary;
  if (cursor.Accept("UNIQUE")) return Kind::kUnique;
  if (cursor.Accept("FOREIGN KEY") || cursor.At("REFERENCES")) return Kind::kForeign;
  cursor.Fail("PRIMARY KEY, UNIQUE, FOREIGN KEY or CHECK");
}

// `column` is the one that the key is written on, if any.
KeyConstraint ParseKey(Cursor& cursor, const Identifier* column) {
  KeyConstraint key;
  if (cursor.Accept("CONSTRAINT")) key.name = cursor.ExpectIdentifier().name;
  key.kind = ParseKeyKind(cursor);
  if (key.kind == Kind::kCheck) {
    cursor.Expect("(");
    key.condition = ParseWrittenExpr(cursor);
    cursor.Expect(")");
    for (const char* phrase : {"NOT ENFORCED", "DISABLE", "NOVALIDATE", "ENABLE NOVALIDATE"}) {
      cursor.Refuse(phrase, std::string(phrase) + " on a CHECK constraint");
    }
  } else {
    key.columns = column != nullptr ? std::vector{*column} : cursor.ExpectIdentifierList();
  }
  if (key.kind == Kind::kForeign) {
    cursor.Expect("REFERENCES");
    const size_t mark = cursor.Mark();
    cursor.ExpectObjectName();
    if (cursor.At("(")) cursor.ExpectIdentifierList();
    key.references = cursor.TextSince(mark);
  }
  while (AcceptKeyProperty(cursor)) {
  }
  return key;
}

ColumnDefinition ParseNameAndType(Cursor& cursor) {
  ColumnDefinition column{.name = cursor.ExpectIdentifier()};
  const bool at_attribute = cursor.At("COMMENT") || cursor.At("TAG") || cursor.At("MASKING");
  if (cursor.AtIdentifier() && !at_attribute) column.type = ParseType(cursor);
  return column;
}

bool AcceptComment(Cursor& cursor, ColumnDefinition& column) {
  RefuseGovernance(cursor);
  cursor.Refuse("COLLATE");
  if (!cursor.Accept("COMMENT")) return false;
  column.comment = cursor.ExpectString();
  return true;
}

bool AcceptAttribute(Cursor& cursor, ColumnDefinition& column, std::vector<KeyConstraint>& keys) {
  cursor.Refuse("AS", "a virtual column");
  if (cursor.Accept("NOT NULL")) {
    column.not_null = true;
  } else if (AcceptAny(cursor, {"AUTOINCREMENT", "IDENTITY"})) {
    column.identity = ParseSequenceClauses(cursor);
  } else if (cursor.Accept("DEFAULT")) {
    column.default_value = ParseWrittenExpr(cursor);
  } else if (AtKey(cursor) || cursor.At("REFERENCES")) {
    keys.push_back(ParseKey(cursor, &column.name));
  } else {
    return cursor.Accept("NULL") || AcceptComment(cursor, column);
  }
  return true;
}

ColumnDefinition ParseDeclaredColumn(Cursor& cursor) {
  ColumnDefinition column = ParseNameAndType(cursor);
  while (AcceptComment(cursor, column)) {
  }
  return column;
}

}  // namespace

void ParseTableElement(Cursor& cursor, ColumnDefinitions& columns,
                       std::vector<KeyConstraint>& keys) {
  if (AtKey(cursor)) {
    keys.push_back(ParseKey(cursor, nullptr));
    return;
  }
  ColumnDefinition column = ParseNameAndType(cursor);
  while (AcceptAttribute(cursor, column, keys)) {
  }
  CheckColumnCount(columns.size() + 1, column.name.position);
  columns.push_back(std::move(column));
}

std::optional<DropConstraint> AcceptDropConstraint(Cursor& cursor) {
  if (!AtKey(cursor) || cursor.At("CHECK")) return std::nullopt;
  DropConstraint drop{.position = cursor.position()};
  if (cursor.Accept("CONSTRAINT")) {
    drop.key.name = cursor.ExpectIdentifier().name;
  } else {
    drop.key.kind = ParseKeyKind(cursor);
    if (drop.key.kind != Kind::kPrimary) drop.key.columns = cursor.ExpectIdentifierList();
  }
  AcceptAny(cursor, {"CASCADE", "RESTRICT"});
  return drop;
}

ColumnDefinitions AcceptDeclaredColumns(Cursor& cursor) {
  if (!cursor.Accept("(")) return {};
  ColumnDefinitions columns = cursor.CommaSeparated(ParseDeclaredColumn);
  cursor.Expect(")");
  return columns;
}

}  // namespace firn::sql
