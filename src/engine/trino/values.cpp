#include "engine/trino/values.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <map>

#include "base/convert.h"
#include "base/encoding.h"
#include "base/json/json.h"
#include "base/number/decimal.h"
#include "base/text.h"
#include "base/value_text.h"
#include "engine/cluster.h"

namespace firn::engine {
namespace trino {
namespace {

constexpr int kMicrosecondDigits = 6;

std::string FloatLiteral(double value) {
  if (std::isnan(value)) return "nan()";
  if (std::isinf(value)) return value > 0 ? "infinity()" : "(-infinity())";
  return fmt::format("DOUBLE '{}'", value);
}

std::string TimeLiteral(Type type, const Value& value) {
  if (value.integer() % 1000 != 0) RefuseOnTrino("a time with more than six digits of a second");
  const bool is_time = type.Is(TypeKind::kTime);
  return fmt::format("{} '{}{}'", is_time ? "TIME" : "TIMESTAMP",
                     FormatValue(type, value, TimeZone::Named("UTC"),
                                 is_time ? "HH24:MI:SS.FF6" : "YYYY-MM-DD HH24:MI:SS.FF6"),
                     type.Is(TypeKind::kTimestampLtz) ? " UTC" : "");
}

}  // namespace

void RefuseOnTrino(std::string_view what) {
  throw Error(ErrorCode::kUnsupported,
              fmt::format("{} has no faithful form on Trino, so it is not supported there", what));
}

std::string SqlName(std::string_view name) { return Quoted(name, '"'); }
std::string SqlString(std::string_view text) { return Quoted(text, '\''); }

std::string SqlType(Type type) {
  switch (type.kind) {
    case TypeKind::kBoolean:
      return "boolean";
    case TypeKind::kNumber:
      return fmt::format("decimal({},{})", type.precision, type.scale);
    case TypeKind::kCounter:
      return "bigint";
    case TypeKind::kFloat:
      return "double";
    case TypeKind::kNull:
    case TypeKind::kVarchar:
      return "varchar";
    case TypeKind::kBinary:
      return "varbinary";
    case TypeKind::kDate:
      return "date";
    case TypeKind::kTime:
      return "time(6)";
    case TypeKind::kTimestampNtz:
      return "timestamp(6)";
    case TypeKind::kTimestampLtz:
      return "timestamp(6) with time zone";
    default:
      RefuseOnTrino("the type " + ToString(type));
  }
}

std::string SqlCast(std::string_view sql, Type type) {
  return fmt::format("CAST({} AS {})", sql, SqlType(type));
}

std::string SqlLiteral(Type type, const Value& value) {
  if (value.is_null() || !IcebergType(type)) return SqlCast("NULL", type);
  switch (type.kind) {
    case TypeKind::kBoolean:
      return value.boolean() ? "TRUE" : "FALSE";
    case TypeKind::kNumber:
      return SqlCast(SqlString(FormatDecimal({value.integer(), type.scale})), type);
    case TypeKind::kCounter:
      return fmt::format("BIGINT '{}'", value.int64());
    case TypeKind::kFloat:
      return FloatLiteral(value.real());
    case TypeKind::kVarchar:
      return "VARCHAR " + SqlString(value.text());
    case TypeKind::kBinary:
      return fmt::format("X'{}'", EncodeHex(value.text()));
    case TypeKind::kDate:
      return "DATE " + SqlString(FormatValue(type, value, TimeZone::Named("UTC")));
    default:
      return TimeLiteral(type, value);
  }
}

Type TypeNamed(std::string_view name) {
  static const std::map<std::string_view, Type> kTypes = {
      {"boolean", Type::Boolean()},
      {"integer", Type::Number(10)},
      {"bigint", Type::Number(19)},
      {"real", Type::Float()},
      {"double", Type::Float()},
      {"varchar", Type::Varchar()},
      {"varbinary", Type::Binary()},
      {"date", Type::Date()},
      {"time(6)", Type::Time(kMicrosecondDigits)},
      {"timestamp(6)", Type::TimestampNtz(kMicrosecondDigits)},
      {"timestamp(6) with time zone", Type::TimestampLtz(kMicrosecondDigits)}};
  if (const auto found = kTypes.find(name); found != kTypes.end()) return found->second;
  Type number = Type::Number();
  const bool is_decimal = std::sscanf(std::string(name).c_str(), "decimal(%2d,%2d)",
                                      &number.precision, &number.scale) == 2;
  return is_decimal ? number : Type::Null();
}

std::string ForReading(const std::string& sql, Type type) {
  // JSON's numbers would lose the sign of a zero.
  if (type.Is(TypeKind::kFloat)) return SqlCast(sql, Type::Varchar());
  if (!type.Is(TypeKind::kTimestampLtz)) return sql;
  return SqlCast(fmt::format("at_timezone({}, 'UTC')", sql), Type::TimestampNtz());
}

Value ReadCell(std::string_view json, Type type) {
  if (json == json::kNull) return {};
  std::string text = json::ToText(json);
  if (type.Is(TypeKind::kVarchar)) return text;
  return Convert(std::move(text), {Type::Varchar(), type, TimeZone::Named("UTC"),
                                   type.Is(TypeKind::kBinary) ? "BASE64" : ""});
}

}  // namespace trino

std::optional<Type> IcebergType(Type type) {
  if (type.IsSemiStructured() || type.Is(TypeKind::kTimestampTz)) return std::nullopt;
  if (type.IsTimestamp() || type.Is(TypeKind::kTime))
    type.scale = std::min(type.scale, trino::kMicrosecondDigits);
  return type;
}

}  // namespace firn::engine
