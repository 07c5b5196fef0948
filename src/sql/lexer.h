#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace firn::sql {

enum class TokenKind {
  kEnd,
  kWord,            // a keyword or unquoted name, in upper case
  kQuotedName,      // without its quotes
  kNumber,          // as written, without a sign
  kString,          // '...' with its escapes undone, or $$...$$
  kBinary,          // the hex digits of X'...'
  kVariable,        // $name: the name in upper case
  kColumnPosition,  // $1: the digits
  kLocation,        // @stage/path or scheme://path, as written
  kSymbol,
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  std::string text;  // see TokenKind
  Position position;
  // Byte offsets in the source.
  size_t begin = 0;
  size_t end = 0;
};

// The tokens of `source`, closed by one kEnd. Lines are counted from the first token's.
std::vector<Token> Tokenize(std::string_view source, int first_line = 1);

// The same, but it stops without a kEnd at the first fault, and never throws.
std::vector<Token> TokenizeSoundPart(std::string_view source);

// Whether two texts differ only in white space, comments and the case of unquoted words. The keys
// of a path such as v:Key keep their case, since it matters.
bool IsSameSql(std::string_view a, std::string_view b);

}  // namespace firn::sql
