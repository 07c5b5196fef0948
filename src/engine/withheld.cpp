#include "engine/withheld.h"

#include <fmt/core.h>

#include <map>

namespace firn::engine {

Error WithoutValues(const Error& error) {
  static const std::map<ErrorCode, std::string_view> kCauses = {
      {ErrorCode::kInvalidValue, "a value is invalid"},
      {ErrorCode::kInvalidTimestamp, "a timestamp is not recognized"},
      {ErrorCode::kInvalidBoolean, "a Boolean value is not recognized"},
      {ErrorCode::kInvalidNumber, "a numeric value is not recognized"},
      {ErrorCode::kInvalidDate, "a date is not recognized"},
      {ErrorCode::kInvalidTime, "a time is not recognized"},
      {ErrorCode::kOutOfRange, "a value is out of range"},
      {ErrorCode::kInvalidRegex, "a regular expression is invalid"},
      {ErrorCode::kInvalidJson, "a JSON text is invalid"},
      {ErrorCode::kInvalidVariantCast, "a VARIANT cannot be cast"},
      {ErrorCode::kTextTooLong, "a text is too long"},
      {ErrorCode::kPython, "a Python function failed"}};
  const auto cause = kCauses.find(error.code());
  if (cause == kCauses.end()) return error;
  return {error.code(), fmt::format("{}; {}", cause->second, kWithheld)};
}

}  // namespace firn::engine
