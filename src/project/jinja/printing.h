#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "project/jinja/value.h"

namespace firn::project::jinja {

// Python's str() and repr(). They throw where Python would print an object's address or the like.
std::string Print(const Value& value);
std::string Represent(const Value& value);

// With sorted keys, and with <, >, & and ' escaped. `indent` puts each item on its own line.
std::string ToJson(const Value& value, const std::optional<std::string>& indent);

// Python's `pattern % values` and `pattern.format(arguments)`.
std::string FormatWithPercent(std::string_view pattern, const Value& values);
std::string FormatWithBraces(std::string_view pattern, const Arguments& arguments);

}  // namespace firn::project::jinja
