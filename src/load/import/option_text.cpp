#include "load/import/option_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"
#include "load/io/text_encoding.h"

namespace firn::load {
namespace {

struct OptionText {
  const std::string& name;
  const std::string& text;

  [[noreturn]] void Fail(std::string_view expected) const {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("--{}: '{}' is not {}", name, text, expected));
  }

  size_t PlaceAmong(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end()) Fail("one of " + JoinText(choices, ", "));
    return found - choices.begin();
  }

  bool IsYes() const { return PlaceAmong({"yes", "no"}) == 0; }

  int64_t CountOfLines() const {
    int64_t count = -1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, count).ptr != end || count < 0) Fail("a number of lines");
    return count;
  }
};

void SetImportOption(const OptionText& option, ImportOptions& options) {
  const auto& [name, text] = option;
  if (name == "type") {
    option.PlaceAmong({"csv", "json", "parquet"});
    options.type = AsciiUpper(text);
  } else if (name == "encoding") {
    options.encoding = FindEncoding(text);
    if (!options.encoding) option.Fail("a known encoding");
  } else if (name == "delimiter") {
    options.delimiter = text == "none" ? "" : text;
    if (text == "tab" || text == "\\t") options.delimiter = "\t";
  } else if (name == "header") {
    options.has_header = option.IsYes();
  } else if (name == "serial-dates") {
    options.serial_dates = option.IsYes();
  } else if (name == "force") {
    options.force = option.IsYes();
  } else if (name == "decimal-mark") {
    options.decimal_mark = static_cast<DecimalMark>(option.PlaceAmong({"point", "comma"}));
  } else if (name == "date-order") {
    options.date_order = static_cast<DateOrder>(option.PlaceAmong({"dmy", "mdy", "ymd"}));
  } else if (name == "skip-lines") {
    options.skip_lines = option.CountOfLines();
  } else if (name == "skip-last") {
    options.skip_last = option.CountOfLines();
  } else if (name == "null") {
    options.nulls.push_back(text);
  } else if (name == "text") {
    options.text_columns.push_back(text);
  } else if (name == "skip-column") {
    options.skipped_columns.push_back(text);
  } else {
    throw Error(ErrorCode::kInvalidValue, fmt::format("--{} is no option of a load", name));
  }
}

}  // namespace

void SetImportOptions(const std::map<std::string, std::string>& texts, ImportOptions& options) {
  for (const auto& [name, text] : texts) SetImportOption({name, text}, options);
}

}  // namespace firn::load
