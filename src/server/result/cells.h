#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session/result.h"

// Columns and values as Snowflake's protocols spell them.
namespace firn::server {

struct CellStyle {
  int json_indent = 2;         // of semi-structured values
  bool boolean_words = false;  // true and false rather than 1 and 0
  bool null_as_text = false;   // "null" rather than null
};

// fixed, real, text, timestamp_ntz and so on.
std::string_view WireTypeOf(Type type);

// A JSON array that describes each column.
std::string RowTypeJson(const std::vector<session::ResultColumn>& columns);

// `value` is not NULL.
std::string CellText(Type type, const Value& value, const CellStyle& style);

// Arrays of strings and nulls with commas between them, and no brackets around them all.
std::string RowsJson(const std::vector<session::ResultColumn>& columns,
                     const std::vector<Row>& rows, const CellStyle& style);

// A timestamp of any kind, taken apart.
struct WireTimestamp {
  Int128 nanoseconds = 0;  // since 1970
  int zone = 0;            // minutes ahead of UTC, plus 1440
};
WireTimestamp WireTimestampOf(Type type, const Value& value);

}  // namespace firn::server
