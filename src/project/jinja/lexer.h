#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace firn::project::jinja {

struct Token {
  enum class Kind { kData, kName, kString, kInteger, kReal, kSymbol, kEnd };

  Kind kind = Kind::kEnd;
  std::string text;  // a string has its escapes undone
  int line = 0;
};

// The delimiters of tags are the symbols {{, }}, {% and %}. White-space control has been applied,
// and comments are gone. `text` is UTF-8 with LF line ends; `path` is for errors.
std::vector<Token> Tokenize(std::string_view path, std::string_view text);

}  // namespace firn::project::jinja
