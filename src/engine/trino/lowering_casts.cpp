#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/time/moment.h"
#include "engine/trino/client.h"
#include "engine/trino/lowering.h"
#include "engine/trino/values.h"

// The operands of a cast are the value, a format and a time zone.
namespace firn::engine::trino {
namespace {

[[noreturn]] void RefuseCast(const Site& site) {
  const std::string& format = site.Constant(1).text();
  RefuseOnTrino(fmt::format("the conversion of {} to {}{}", ToString(site.TypeOf(0)),
                            ToString(site.type),
                            format.empty() ? "" : " with the format " + SqlString(format)));
}

bool Tries(const Site& site) { return site.call.op == "try_cast"; }

// `result`, unless `wrong` holds.
std::string Guarded(const Site& site, const std::string& wrong, ErrorCode code,
                    const std::string& message, const std::string& result) {
  return fmt::format("IF({}, {}, {})", wrong, Tries(site) ? "NULL" : RaiseSql(code, message),
                     result);
}

// A format model of numeric elements and punctuation, as a pattern of Trino's.
std::string DatePattern(const Site& site, std::string_view format) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kElements = {
      {{"YYYY", "yyyy"},
       {"MM", "MM"},
       {"DD", "dd"},
       {"HH24", "HH"},
       {"MI", "mm"},
       {"SS", "ss"},
       {"FF3", "SSS"}}};
  std::string pattern;
  while (!format.empty()) {
    const auto element = std::ranges::find_if(
        kElements, [&](const auto& pair) { return format.starts_with(pair.first); });
    const bool found = element != kElements.end();
    if (found ? pattern.ends_with(element->second.back())
              : std::string_view("-/:., ").find(format[0]) == std::string_view::npos)
      RefuseCast(site);
    pattern += found ? element->second : format.substr(0, 1);
    format.remove_prefix(found ? element->first.size() : 1);
  }
  return pattern;
}

std::string Spelling(const Site& site) {
  const Type from = site.TypeOf(0);
  std::string format = AsciiUpper(site.Constant(1).text());
  if (format.empty() && from.Is(TypeKind::kDate)) format = "YYYY-MM-DD";
  if (format.empty() && from.Is(TypeKind::kTimestampNtz)) format = "YYYY-MM-DD HH24:MI:SS.FF3";
  if (!format.empty() && (from.Is(TypeKind::kDate) || from.IsTimestamp())) {
    return fmt::format("format_datetime(date_trunc('millisecond', {}), '{}')",
                       LocalTime(site.args[0], from, site.args[2]), DatePattern(site, format));
  }
  const bool plain =
      from.Is(TypeKind::kVarchar) || from.Is(TypeKind::kNumber) || from.Is(TypeKind::kBoolean);
  if (!plain || !format.empty()) RefuseCast(site);
  return SqlCast(site.args[0], site.type);
}

std::string CastToText(const Site& site) {
  std::string text = Spelling(site);
  if (site.type.precision == Type::kMaxLength) return text;
  return Guarded(site, fmt::format("length({}) > {}", text, site.type.precision),
                 ErrorCode::kTextTooLong,
                 fmt::format("'String ''' || substr({}, 1, 200) || ''' is too long for {} and "
                             "would be truncated'",
                             text, ToString(site.type)),
                 text);
}

// Trino's own cast goes by a FLOAT's shortest spelling. Its exact value is made of three parts,
// each of which fits a BIGINT.
std::string ExactUnitsOfFloat(const std::string& value, int scale) {
  const auto whole = [&](const char* part) {
    return "CAST(CAST(truncate(" + fmt::format(fmt::runtime(part), value, int64_t{1} << 62) +
           ") AS bigint) AS decimal(19,0))";
  };
  return fmt::format(
      "CAST(({0} * DECIMAL '{3}' + {1}) * DECIMAL '{4}' + {2} * DECIMAL '{4}' / DECIMAL '{3}' AS "
      "decimal(38,0))",
      whole("{0} / {1}e0"), whole("{0} % {1}e0"), whole("{0} % 1e0 * {1}e0"), int64_t{1} << 62,
      "1" + std::string(scale, '0'));
}

// As text. Like the local engine, it scales a small value in floating point and a large one
// exactly.
std::string DigitsOfFloat(const std::string& value, int scale) {
  constexpr int kFinestExactScale = 18;
  const std::string large =
      scale <= kFinestExactScale
          ? fmt::format("WHEN abs({}) < 4e37 THEN {}", value, ExactUnitsOfFloat(value, scale))
          : "";
  return fmt::format(
      "(CAST(CASE WHEN {0} IS NULL OR abs({0}) < 9007199254740992e0 THEN CAST({0} AS "
      "decimal(16,0)) "
      "{1} ELSE {2} END AS varchar) || 'e-{3}')",
      fmt::format("({} * 1e{})", value, scale), large,
      RaiseSql(ErrorCode::kOutOfRange, "'on Trino, this FLOAT is out of range for the NUMBER'"),
      scale);
}

std::string CastToNumber(const Site& site) {
  const auto cast = [&](const std::string& value) {
    return (Tries(site) ? "TRY_" : "") + SqlCast(value, site.type);
  };
  const Type from = site.TypeOf(0);
  if (from.Is(TypeKind::kBoolean)) return cast(site.args[0]);
  if (from.Is(TypeKind::kFloat)) return cast(DigitsOfFloat(site.args[0], site.type.scale));
  if (!from.Is(TypeKind::kVarchar)) return cast(site.args[0]);
  const std::string text = site.Fill("trim(BOTH U&' \\0009\\000A\\000D' FROM {0})");
  return Guarded(site,
                 fmt::format(R"(NOT regexp_like({}, '\A[-+]?([0-9]+\.?[0-9]*|\.[0-9]+))"
                             R"(([eE][-+]?[0-9]+)?\z'))",
                             text),
                 ErrorCode::kInvalidNumber,
                 site.Fill("'Numeric value ''' || substr({0}, 1, 200) || ''' is not recognized'"),
                 cast(text));
}

std::string CastToTime(const Site& site) {
  const Type from = site.TypeOf(0);
  if (!IsTemporal(from) || from.Is(TypeKind::kTime) || site.type.Is(TypeKind::kTime))
    RefuseCast(site);
  std::string value = site.args[0];
  if (site.type.IsTimestamp() && site.type.scale < std::min(from.scale, 6)) {
    if (site.type.scale % 3 != 0) RefuseCast(site);
    value =
        fmt::format("date_trunc('{}', {})", site.type.scale == 0 ? "second" : "millisecond", value);
  }
  if (from.kind == site.type.kind) return value;
  const std::string local = LocalTime(value, from, site.args[2]);
  return site.type.Is(TypeKind::kTimestampLtz) ? InstantAt(local, site.args[2])
                                               : SqlCast(local, site.type);
}

std::string Converted(const Site& site) {
  const Type from = site.TypeOf(0);
  const Type to = site.type;
  if (to.Is(TypeKind::kVarchar)) return CastToText(site);
  if (!site.Constant(1).text().empty()) RefuseCast(site);
  if (to.Is(TypeKind::kNumber) || to.Is(TypeKind::kCounter)) return CastToNumber(site);
  if (from.Is(TypeKind::kTime) && to.Is(TypeKind::kTime) && to.scale >= 6) return site.args[0];
  if (IsTemporal(to)) return CastToTime(site);
  if (!from.Is(TypeKind::kNumber) && !from.Is(TypeKind::kCounter)) RefuseCast(site);
  if (to.Is(TypeKind::kBoolean)) return site.Fill("({0} <> 0)");
  // By way of text it is rounded once, to the nearest.
  if (to.Is(TypeKind::kFloat)) return SqlCast(SqlCast(site.args[0], Type::Varchar()), to);
  RefuseCast(site);
}

}  // namespace

Forms CastForms() { return {{"cast", Converted}, {"try_cast", Converted}}; }

}  // namespace firn::engine::trino
