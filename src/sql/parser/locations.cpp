#include "sql/parser/locations.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "sql/parse.h"

namespace firn::sql {
namespace {

ObjectName NameInText(std::string_view text, Position position) {
  try {
    return {.parts = sql::ParseName(text), .position = position};
  } catch (const Error& error) {
    throw error.At(position);
  }
}

// The first `wanted` outside double quotes, or the size.
size_t FindUnquoted(std::string_view text, char wanted) {
  bool quoted = false;
  size_t at = 0;
  for (; at < text.size() && (quoted || text[at] != wanted); ++at) quoted ^= text[at] == '"';
  return at;
}

size_t HighestColumnPosition(Cursor& cursor) {
  constexpr size_t kHighest = 4096;
  const size_t mark = cursor.Mark();
  size_t highest = 1;
  for (cursor.Rewind(0); !cursor.At(TokenKind::kEnd); cursor.Next()) {
    if (!cursor.At(TokenKind::kColumnPosition)) continue;
    const std::string& digits = cursor.Peek().text;
    size_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (number <= kHighest) highest = std::max(highest, number);
  }
  cursor.Rewind(mark);
  return highest;
}

}  // namespace

bool AtStage(const Cursor& cursor) {
  return (cursor.At(TokenKind::kLocation) || cursor.At(TokenKind::kString)) &&
         cursor.Peek().text.starts_with('@');
}

StageLocation ParseLocation(Cursor& cursor) {
  if (cursor.AtVariable()) {
    const Position position = cursor.position();
    return LocationOf(cursor.ExpectStringOrVariable(), position);
  }
  if (!cursor.At(TokenKind::kLocation) && !cursor.At(TokenKind::kString)) {
    cursor.Fail("a stage, such as @my_stage");
  }
  const Token& token = cursor.Next();
  return LocationOf(token.text, token.position);
}

StageLocation LocationOf(const std::string& text, Position position) {
  using Kind = StageLocation::Kind;
  StageLocation location{.text = text, .position = position};
  if (!text.starts_with('@')) {
    if (text.find("://") == std::string::npos) {
      throw Error(ErrorCode::kSyntax, Quoted(text, '\'') + " is not a stage, which starts with @",
                  position);
    }
    location.kind = Kind::kUrl;
    return location;
  }
  const size_t slash = FindUnquoted(text, '/');
  std::string name = text.substr(1, slash - 1);
  if (slash < text.size()) location.path = text.substr(slash + 1);
  if (name == "~") {
    location.kind = Kind::kUser;
    return location;
  }
  if (const size_t percent = FindUnquoted(name, '%'); percent < name.size()) {
    location.kind = Kind::kTable;
    name.erase(percent, 1);
  }
  location.name = NameInText(name, position);
  return location;
}

StagedTable ParseStagedTable(Cursor& cursor) {
  StagedTable table{.location = ParseLocation(cursor), .width = HighestColumnPosition(cursor)};
  if (!cursor.At("=>", 2) || !cursor.Accept("(")) return table;
  do {
    if (cursor.Accept("FILE_FORMAT =>")) {
      table.format = ParseFormatName(cursor);
    } else if (cursor.Accept("PATTERN =>")) {
      table.pattern = cursor.ExpectString();
    } else {
      cursor.Fail("FILE_FORMAT or PATTERN");
    }
    cursor.Accept(",");
  } while (!cursor.Accept(")"));
  return table;
}

ObjectName ParseFormatName(Cursor& cursor) {
  if (cursor.At(TokenKind::kVariable)) return cursor.ExpectIndirectName();
  if (!cursor.At(TokenKind::kString)) return cursor.ExpectObjectName();
  const Token& token = cursor.Next();
  return NameInText(token.text, token.position);
}

}  // namespace firn::sql
