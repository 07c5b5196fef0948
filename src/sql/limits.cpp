#include "sql/limits.h"

#include <fmt/core.h>

#include <string>

namespace firn::sql {

Error PastLimit(std::string_view fault, int64_t limit, std::string_view unit, Position position) {
  std::string digits = std::to_string(limit);
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
  return {ErrorCode::kCompilation, fmt::format("{}: the limit is {} {}", fault, digits, unit),
          position};
}

void CheckColumnCount(size_t columns, Position position) {
  if (columns > kMaxColumns)
    throw PastLimit("there are too many columns", kMaxColumns, "columns", position);
}

}  // namespace firn::sql
