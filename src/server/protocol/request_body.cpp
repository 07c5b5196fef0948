#include "server/protocol/request_body.h"

#include <fmt/core.h>

#include <map>

#include "base/convert.h"
#include "base/json/json.h"
#include "base/text.h"
#include "base/time/moment.h"
#include "base/utf8.h"

namespace firn::server {
namespace {

const TimeZone& Utc() {
  static const TimeZone kZone = TimeZone::Named("UTC");
  return kZone;
}

std::optional<TypedValue> ByCast(const std::string& text, Type type) {
  std::optional<Value> value = TryConvert(text, {Type::Varchar(), type, Utc()});
  return value ? std::optional(TypedValue{type, std::move(*value)}) : std::nullopt;
}

std::optional<Int128> WholeNumberIn(std::string_view text) {
  const std::optional<Decimal> number = ParseExactDecimal(text);
  return number && number->scale == 0 ? std::optional(number->unscaled) : std::nullopt;
}

// Nanoseconds since 1970 or midnight, but milliseconds for a DATE. A TIMESTAMP_TZ adds its offset.
std::optional<TypedValue> TemporalBinding(const std::string& text, Type type) {
  constexpr int kZoneBias = 1440;
  constexpr int kMostDigits = 24;
  const size_t space = type.IsTimestamp() ? text.find(' ') : std::string::npos;
  const std::optional<Int128> count = WholeNumberIn(text.substr(0, space));
  const std::optional<Int128> zone =
      space == std::string::npos ? kZoneBias : WholeNumberIn(text.substr(space + 1));
  if (!count || !zone) return ByCast(text, type);
  const bool out_of_day = type.Is(TypeKind::kTime) && (*count < 0 || *count >= kDay);
  if (out_of_day || DigitCount(*count) > kMostDigits || *zone < 0 || *zone > 2 * kZoneBias)
    return std::nullopt;
  const Duration offset =
      type.Is(TypeKind::kTimestampTz) ? static_cast<int>(*zone - kZoneBias) * kMinute : 0;
  const Int128 utc = *count * (type.Is(TypeKind::kDate) ? kMillisecond : 1);
  return TypedValue{type, FromMoment({utc + offset, offset}, type.kind, Utc())};
}

std::optional<TypedValue> NumberBinding(const std::string& text) {
  const std::optional<Decimal> number = ParseExactDecimal(text);
  if (!number) return std::nullopt;
  return TypedValue{Type::Number(Type::kMaxPrecision, number->scale), number->unscaled};
}

std::optional<TypedValue> SemiStructuredBinding(const std::string& text, Type type) {
  const std::optional<std::string> parsed = json::Parse(text).json;
  const auto value = parsed ? TryConvert(*parsed, {Type::Variant(), type, Utc()}) : std::nullopt;
  return value ? std::optional(TypedValue{type, *value}) : std::nullopt;
}

Type BindingType(const std::string& name) {
  static const std::map<std::string, Type> kTypes{
      {"ANY", Type::Varchar()},
      {"ARRAY", Type::Array()},
      {"BINARY", Type::Binary()},
      {"BOOLEAN", Type::Boolean()},
      {"DATE", Type::Date()},
      {"FIXED", Type::Number()},
      {"OBJECT", Type::Object()},
      {"REAL", Type::Float()},
      {"TEXT", Type::Varchar()},
      {"TIME", Type::Time()},
      {"TIMESTAMP", Type::TimestampNtz()},
      {"TIMESTAMP_LTZ", Type::TimestampLtz()},
      {"TIMESTAMP_NTZ", Type::TimestampNtz()},
      {"TIMESTAMP_TZ", Type::TimestampTz()},
      {"VARIANT", Type::Variant()},
  };
  const auto found = kTypes.find(AsciiUpper(name));
  if (found == kTypes.end()) throw Unsupported(fmt::format("binding a value of type '{}'", name));
  return found->second;
}

// The message leaves the value out, as it may be a secret.
TypedValue ReadBinding(std::string_view json, Type type, size_t number) {
  if (json == json::kNull) return {};
  std::string text = json::ToText(json);
  if (type.Is(TypeKind::kVarchar) && CharacterCount(text) <= Type::kMaxLength)
    return {type, std::move(text)};
  const std::optional<TypedValue> value = type.Is(TypeKind::kNumber) ? NumberBinding(text)
                                          : IsTemporal(type)         ? TemporalBinding(text, type)
                                          : type.IsSemiStructured()
                                              ? SemiStructuredBinding(text, type)
                                              : ByCast(text, type);
  if (value) return *value;
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("a value of bind variable {} is no {}", number, ToString(type)));
}

}  // namespace

std::string ReadJsonBody(const http::Request& request, int64_t limit) {
  const std::string body = request.Body(limit);
  if (!IsValidUtf8(body)) throw http::Refusal(400, "the body of the request is not UTF-8");
  json::Parsed parsed = json::Parse(body);
  if (!parsed.json || json::KindOf(*parsed.json) != json::Kind::kObject) {
    throw http::Refusal(400,
                        fmt::format("the body of the request is not a JSON object (at byte {})",
                                    parsed.error_offset));
  }
  return std::move(*parsed.json);
}

std::string_view ObjectField(std::string_view object, std::string_view key) {
  return json::Field(object, key).value_or("{}");
}

std::string TextField(std::string_view object, std::string_view key) {
  const std::string_view value = json::Field(object, key).value_or(json::kNull);
  return value == json::kNull ? "" : json::ToText(value);
}

bool FlagField(std::string_view object, std::string_view key) {
  return TextField(object, key) == "true";
}

NamedValues NamedValuesOf(std::string_view object) {
  NamedValues values;
  for (const auto& [key, value] : json::MembersOf(object)) {
    if (value != json::kNull) values.emplace_back(key, json::ToText(value));
  }
  return values;
}

std::vector<std::vector<TypedValue>> ReadBindings(std::string_view object) {
  std::map<std::string, std::string_view> by_number;
  for (const auto& [key, binding] : json::MembersOf(object)) by_number[key] = binding;
  std::vector<std::vector<TypedValue>> rows;
  for (size_t number = 1; number <= by_number.size(); ++number) {
    const auto binding = by_number.find(std::to_string(number));
    if (binding == by_number.end())
      throw Error(ErrorCode::kInvalidValue, "bind variables must be numbered 1, 2, 3 and so on");
    const Type type = BindingType(TextField(binding->second, "type"));
    const std::string_view value = json::Field(binding->second, "value").value_or(json::kNull);
    const json::Elements cells =
        json::KindOf(value) == json::Kind::kArray ? json::ElementsOf(value) : json::Elements{value};
    if (number == 1) rows.resize(cells.size());
    if (cells.empty() || cells.size() != rows.size())
      throw Error(ErrorCode::kInvalidValue, "arrays of bind values must be of one length, above 0");
    for (size_t i = 0; i < cells.size(); ++i)
      rows[i].push_back(ReadBinding(cells[i], type, number));
  }
  return rows;
}

}  // namespace firn::server
