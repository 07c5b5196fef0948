#include "plan/system_metrics.h"

#include <algorithm>
#include <array>

namespace firn::plan {
namespace {

std::vector<SystemMetric> ListSystemMetrics() {
  using enum SystemMetric::Takes;
  using enum SystemMetric::Form;
  constexpr std::string_view kCount = "SELECT COUNT(NULLIF(hit, FALSE)) FROM t";
  constexpr std::string_view kPercent =
      "SELECT 100 * COUNT(NULLIF(hit, FALSE)) / NULLIF(COUNT(*), 0) FROM t";
  constexpr std::string_view kFloatPercent =
      "SELECT 100 * COUNT(NULLIF(hit, FALSE))::FLOAT / NULLIF(COUNT(*), 0) FROM t";
  std::vector<SystemMetric> metrics = {
      {"ACCEPTED_VALUES", kAny, kCount, "", kLambda},
      {"ACCEPTED_VALUES_PERCENT", kAny, kFloatPercent, "", kLambda},
      {"AVG", kNumber, "SELECT AVG(c) FROM t"},
      {"BLANK_COUNT", kText, kCount, "TRIM(c) = ''"},
      {"BLANK_PERCENT", kText, kPercent, "TRIM(c) = ''"},
      {"DUPLICATE_COUNT", kAny,
       "SELECT COUNT(*) FROM (SELECT *, COUNT(*) AS n FROM t GROUP BY ALL) WHERE n > 1", "",
       kColumns},
      {"DUPLICATE_PERCENT", kAny,
       "SELECT ZEROIFNULL(100 * SUM(IFF(n > 1, n, 0))::FLOAT / SUM(n)) "
       "FROM (SELECT COUNT(*) AS n FROM t WHERE c IS NOT NULL GROUP BY c)"},
      {"FRESHNESS", kTime,
       "SELECT DATEDIFF(SECOND, MAX(c)::TIMESTAMP_LTZ, CURRENT_TIMESTAMP()) FROM t"},
      {"MAX", kNumber, "SELECT MAX(c) FROM t"},
      {"MEDIAN", kNumber, "SELECT MEDIAN(c)::FLOAT FROM t"},
      {"MIN", kNumber, "SELECT MIN(c) FROM t"},
      {"NULL_COUNT", kAny, kCount, "c IS NULL"},
      {"NULL_PERCENT", kAny, kPercent, "c IS NULL"},
      {"REFERENTIAL_INTEGRITY_COUNT", kAny, kCount, "", kReference},
      {"ROW_COUNT", kAny, "SELECT COUNT(*) FROM t", "", kRows},
      {"STDDEV", kNumber, "SELECT STDDEV(c) FROM t"},
      {"STRING_LENGTH_AVG", kText, "SELECT AVG(LENGTH(c)::FLOAT) FROM t"},
      {"STRING_LENGTH_MAX", kText, "SELECT MAX(LENGTH(c)) FROM t"},
      {"STRING_LENGTH_MIN", kText, "SELECT MIN(LENGTH(c)) FROM t"},
      {"STRING_LENGTH_STDDEV", kText, "SELECT STDDEV(LENGTH(c)) FROM t"},
      {"SUM", kNumber, "SELECT SUM(c) FROM t"},
      {"UNIQUE_COUNT", kAny, "SELECT COUNT(DISTINCT c) FROM t"},
      {"UNIQUE_PERCENT", kAny,
       "SELECT ZEROIFNULL(100 * SUM(IFF(n = 1, 1, 0))::FLOAT / SUM(n)) "
       "FROM (SELECT COUNT(*) AS n FROM t WHERE c IS NOT NULL GROUP BY c)"},
      {"VARIANCE", kNumber, "SELECT VARIANCE(c::FLOAT) FROM t"},
  };
  const auto count_and_percent = [&](const std::string& stem, SystemMetric::Takes takes,
                                     std::string_view hit) {
    metrics.push_back({stem + "_COUNT", takes, kCount, hit});
    metrics.push_back({stem + "_PERCENT", takes, kFloatPercent, hit});
  };
  count_and_percent("EMPTY_STRING", kText, "c = ''");
  count_and_percent("FALSE", kBoolean, "NOT c");
  count_and_percent("FUTURE_TIMESTAMP", kTime, "c::TIMESTAMP_LTZ > CURRENT_TIMESTAMP()");
  count_and_percent("NEGATIVE", kNumber, "c < 0");
  count_and_percent("NOT_NULL", kAny, "c IS NOT NULL");
  count_and_percent("TRUE", kBoolean, "c");
  count_and_percent("UNTRIMMED_STRING", kText, "c <> TRIM(c)");
  count_and_percent("ZERO", kNumber, "c = 0");
  std::ranges::sort(metrics, {}, &SystemMetric::name);
  return metrics;
}

}  // namespace

std::string SystemMetric::signature() const {
  const std::string column =
      std::array{"ANY", "NUMBER", "VARCHAR", "BOOLEAN", "TIMESTAMP"}.at(static_cast<size_t>(takes));
  if (form == Form::kRows) return "TABLE()";
  if (form == Form::kColumns) return "TABLE(ANY, ...)";
  if (form == Form::kReference) return "TABLE(ANY, ...), TABLE(ANY, ...)";
  return "TABLE(" + column + (form == Form::kLambda ? "), x -> condition" : ")");
}

bool SystemMetric::Accepts(Type type) const {
  if (takes == Takes::kNumber) return type.IsNumeric();
  if (takes == Takes::kText) return type.Is(TypeKind::kVarchar);
  if (takes == Takes::kBoolean) return type.Is(TypeKind::kBoolean);
  return takes == Takes::kAny || type.IsTimestamp() || type.Is(TypeKind::kDate);
}

const std::vector<SystemMetric>& SystemMetrics() {
  static const std::vector<SystemMetric> metrics = ListSystemMetrics();
  return metrics;
}

const SystemMetric* FindSystemMetric(const catalog::Name& name) {
  if (name.size() != 3 || name[0] != "SNOWFLAKE" || name[1] != "CORE") return nullptr;
  const auto found = std::ranges::find(SystemMetrics(), name[2], &SystemMetric::name);
  return found != SystemMetrics().end() ? &*found : nullptr;
}

}  // namespace firn::plan
