#pragma once

#include <string>

#include "base/error.h"
#include "base/time_zone.h"
#include "session/result.h"

// A result as text that ends in a line feed. TIMESTAMP_LTZ values are shown in `zone`.
namespace firn::cli {

// Aligned for a terminal, and safe to print on one.
std::string FormatTable(const session::Result& result, const TimeZone& zone);
// The same if that fits in `width` columns. Otherwise each row is a block, with a line for each
// value.
std::string FormatTableToFit(const session::Result& result, const TimeZone& zone, size_t width);

// RFC 4180 with a header line. NULL is an empty field, and empty text is "".
std::string FormatCsv(const session::Result& result, const TimeZone& zone);

// A table as GitHub reads it, and text on one line that Markdown shows as it is.
std::string FormatMarkdown(const session::Result& result, const TimeZone& zone);
std::string MarkdownText(std::string_view text);

// One line each.
std::string FormatJson(const session::Result& result, const TimeZone& zone);
std::string FormatJsonError(ErrorCode code, std::string_view message);

}  // namespace firn::cli
