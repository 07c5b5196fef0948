#pragma once

#include <string>
#include <string_view>

#include "base/value.h"

// Values as bytes, in little-endian order, for spools and for Firn's own command line.
namespace firn::server {

enum class ValueTag : char { kNull, kFalse, kTrue, kNarrow, kWide, kReal, kText };

ValueTag PutValue(const Value& value, std::string& out);
// Throws if the bytes are cut short or damaged.
Value TakeValue(std::string_view& in);

}  // namespace firn::server
