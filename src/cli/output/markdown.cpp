#include "base/value_text.h"
#include "cli/output/display_text.h"
#include "cli/output/formats.h"

namespace firn::cli {

std::string MarkdownText(std::string_view text) {
  constexpr std::string_view kSpecial = "\\`*_[]<>|~&$@#";
  std::string escaped;
  for (const char c : Printable(text)) {
    if (kSpecial.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

std::string FormatMarkdown(const session::Result& result, const TimeZone& zone) {
  std::string text = "|";
  std::string rule = "|";
  for (const session::ResultColumn& column : result.columns) {
    text += " " + MarkdownText(column.name) + " |";
    rule += column.type.IsNumeric() ? "--:|" : "---|";
  }
  text += "\n" + rule + "\n";
  for (const Row& row : result.rows) {
    text += "|";
    for (size_t i = 0; i < row.size(); ++i) {
      const session::ResultColumn& column = result.columns[i];
      if (!row[i].is_null())
        text += " " + MarkdownText(FormatValue(column.type, row[i], zone, column.format));
      text += " |";
    }
    text += "\n";
  }
  return text;
}

}  // namespace firn::cli
