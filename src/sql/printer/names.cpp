#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "sql/characters.h"
#include "sql/keywords.h"
#include "sql/printer.h"

namespace firn::sql {

std::string PrintName(std::string_view name) {
  const bool literal_or_form =
      name == "TRUE" || name == "FALSE" || name == "CASE" || name == "CONSTRAINT";
  const bool plain =
      IsWord(name) && name == AsciiUpper(name) && CanBeBareAlias(name) && !literal_or_form;
  return plain ? std::string(name) : Quoted(name, '"');
}

std::string PrintQualifiedName(const std::vector<std::string>& parts) {
  std::vector<std::string> printed(parts.size());
  std::ranges::transform(parts, printed.begin(), PrintName);
  return JoinText(printed, ".");
}

std::string PrintString(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\') {
      escaped += "\\\\";
    } else if (c == '\n') {
      escaped += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      escaped += fmt::format("\\x{:02X}", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return Quoted(escaped, '\'');
}

}  // namespace firn::sql
