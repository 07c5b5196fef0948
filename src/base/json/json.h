#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/number/decimal.h"

// Semi-structured values in their stored form, canonical JSON: no white space, keys in byte order,
// exact numbers without an exponent or trailing zeros, doubles with an exponent. As in Snowflake it
// may also hold NaN, Infinity, -Infinity and, for an SQL NULL in an array, undefined. A date, time,
// timestamp or binary value is a string with a letter before it, as in D"2025-03-01". Every `json`
// parameter must be canonical, and is read in place without building a tree.
namespace firn::json {

constexpr std::string_view kNull = "null";
constexpr std::string_view kUndefined = "undefined";

enum class Kind {
  kUndefined,
  kNull,
  kBoolean,
  kInteger,
  kDecimal,
  kDouble,
  kString,
  kArray,
  kObject,
  kDate,
  kTime,
  kTimestampNtz,
  kTimestampLtz,
  kTimestampTz,
  kBinary,
};
Kind KindOf(std::string_view json);

// Reads JSON as leniently as Snowflake does. Without a value, `error` says what is wrong and where;
// it is empty for blank text.
struct Parsed {
  std::optional<std::string> json;
  std::string error;
  size_t error_offset = 0;
};
Parsed Parse(std::string_view text);
// The same, but of a key that an object has twice the last value counts.
Parsed ParseKeepingLast(std::string_view text);
// The same as Parse, but it also reads tagged strings.
Parsed ParseTyped(std::string_view text);

std::string FromText(std::string_view text);
std::string FromTexts(const std::vector<std::string_view>& texts);  // an array
std::string FromDecimal(Decimal value);
std::string FromDouble(double value);
// `kind` is kDate or a later one.
std::string FromTagged(Kind kind, std::string_view text);
// With plain strings in place of tagged ones.
std::string WithoutTags(std::string_view json);
// The content of a string, tagged or not, and any other value without its tags.
std::string ToText(std::string_view json);
// JSON that any reader accepts: undefined becomes null, and NaN and the infinities strings.
std::string ToStandard(std::string_view json);

using Elements = std::vector<std::string_view>;
struct Member {
  std::string key;
  std::string_view value;
};
using Members = std::vector<Member>;

// Empty for a value of another kind.
Elements ElementsOf(std::string_view json);
Members MembersOf(std::string_view json);
std::string MakeArray(const Elements& elements);
// Throws if a key is there twice.
std::string MakeObject(Members members);

// Nothing for a value of another kind, a missing part, or an undefined one.
std::optional<std::string_view> Field(std::string_view json, std::string_view key);
std::optional<std::string_view> Element(std::string_view json, int64_t index);

// Bytes that compare as the values do: booleans, numbers, strings, tagged strings, objects, arrays,
// then null.
std::string SortKey(std::string_view json);

}  // namespace firn::json
