#include "server/result/cells.h"

#include <fmt/core.h>

#include "base/encoding.h"
#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/number/decimal.h"
#include "base/number/float_text.h"
#include "base/time/moment.h"

namespace firn::server {
namespace {

constexpr int kNanosecondDigits = 9;

std::string SecondsText(Int128 nanoseconds, int scale) {
  return FormatDecimal({FloorDivide(nanoseconds, PowerOfTen(kNanosecondDigits - scale)), scale});
}

// Where the string that starts at `start` ends, past its quote.
size_t EndOfJsonString(std::string_view json, size_t start) {
  size_t end = start + 1;
  while (json[end] != '"') end += json[end] == '\\' ? 2 : 1;
  return end + 1;
}

// `json` has no white space.
std::string Indented(std::string_view json, size_t step) {
  std::string out;
  size_t depth = 0;
  const auto break_line = [&] { out.append("\n").append(depth * step, ' '); };
  for (size_t i = 0; i < json.size();) {
    const char c = json[i];
    const bool is_empty = json.substr(i, 2) == "[]" || json.substr(i, 2) == "{}";
    const size_t end = c == '"' ? EndOfJsonString(json, i) : i + (is_empty ? 2 : 1);
    if (c == ']' || c == '}') {
      --depth;
      break_line();
    }
    out += json.substr(i, end - i);
    i = end;
    if (c == ':') out += ' ';
    const bool opens = (c == '[' || c == '{') && !is_empty;
    if (opens) ++depth;
    if (opens || c == ',') break_line();
  }
  return out;
}

std::string ColumnJson(const session::ResultColumn& column) {
  const Type type = column.type.Is(TypeKind::kNull) ? Type::Varchar() : column.type;
  const bool is_text = type.Is(TypeKind::kVarchar);
  const bool has_length = is_text || type.Is(TypeKind::kBinary);
  const bool has_scale = WireTypeOf(type) == "fixed" || (IsTemporal(type) && type != Type::Date());
  const auto number_if = [](bool known, int64_t number) {
    return known ? std::to_string(number) : std::string(json::kNull);
  };
  const int64_t bytes =
      std::min<int64_t>(int64_t{type.precision} * (is_text ? 4 : 1), Type::kMaxLength);
  return json::ObjectBuilder()
      .Add("name", column.name)
      .Add("type", WireTypeOf(type))
      .Add("database", "")
      .Add("schema", "")
      .Add("table", "")
      .AddJson("nullable", "true")
      .AddJson("collation", "null")
      .AddJson("length", number_if(has_length, type.precision))
      .AddJson("byteLength", number_if(has_length, bytes))
      .AddJson("precision", number_if(has_scale, type.precision))
      .AddJson("scale", number_if(has_scale, type.scale))
      .Build();
}

}  // namespace

std::string_view WireTypeOf(Type type) {
  switch (type.kind) {
    case TypeKind::kBoolean:
      return "boolean";
    case TypeKind::kNumber:
    case TypeKind::kCounter:
      return "fixed";
    case TypeKind::kFloat:
      return "real";
    case TypeKind::kBinary:
      return "binary";
    case TypeKind::kDate:
      return "date";
    case TypeKind::kTime:
      return "time";
    case TypeKind::kTimestampNtz:
      return "timestamp_ntz";
    case TypeKind::kTimestampLtz:
      return "timestamp_ltz";
    case TypeKind::kTimestampTz:
      return "timestamp_tz";
    case TypeKind::kVariant:
      return "variant";
    case TypeKind::kArray:
      return "array";
    case TypeKind::kObject:
      return "object";
    default:
      return "text";
  }
}

std::string RowTypeJson(const std::vector<session::ResultColumn>& columns) {
  std::vector<std::string> described;
  for (const session::ResultColumn& column : columns) described.push_back(ColumnJson(column));
  return json::ArrayOf(described);
}

WireTimestamp WireTimestampOf(Type type, const Value& value) {
  constexpr int kZoneBias = 1440;
  if (!type.Is(TypeKind::kTimestampTz)) return {value.integer(), kZoneBias};
  static const TimeZone kUnused = TimeZone::Named("UTC");
  const Moment moment = ToMoment({type.kind, value.integer()}, kUnused);
  return {moment.utc(), static_cast<int>(moment.offset.value_or(0) / kMinute) + kZoneBias};
}

std::string CellText(Type type, const Value& value, const CellStyle& style) {
  switch (type.kind) {
    case TypeKind::kBoolean:
      if (style.boolean_words) return value.boolean() ? "true" : "false";
      return value.boolean() ? "1" : "0";
    case TypeKind::kNumber:
    case TypeKind::kCounter:
    case TypeKind::kDate:
      return FormatDecimal({value.integer(), type.scale});
    case TypeKind::kFloat:
      return ShortestFloatText(value.real());
    case TypeKind::kBinary:
      return EncodeHex(value.text());
    case TypeKind::kTime:
    case TypeKind::kTimestampNtz:
    case TypeKind::kTimestampLtz:
      return SecondsText(value.integer(), type.scale);
    case TypeKind::kTimestampTz: {
      const WireTimestamp parts = WireTimestampOf(type, value);
      return fmt::format("{} {}", SecondsText(parts.nanoseconds, type.scale), parts.zone);
    }
    default:
      if (!type.IsSemiStructured()) return value.text();
      const std::string standard = json::ToStandard(value.text());
      return style.json_indent > 0 ? Indented(standard, style.json_indent) : standard;
  }
}

std::string RowsJson(const std::vector<session::ResultColumn>& columns,
                     const std::vector<Row>& rows, const CellStyle& style) {
  std::string out;
  for (const Row& row : rows) {
    out += out.empty() ? "[" : ",[";
    for (size_t i = 0; i < row.size(); ++i) {
      if (i > 0) out += ',';
      if (row[i].is_null()) {
        out += style.null_as_text ? "\"null\"" : "null";
      } else {
        out += json::FromText(CellText(columns[i].type, row[i], style));
      }
    }
    out += ']';
  }
  return out;
}

}  // namespace firn::server
