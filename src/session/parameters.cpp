#include "session/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/suggestion.h"
#include "base/text.h"
#include "base/time_zone.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

constexpr std::string_view kBoolean = "BOOLEAN";
constexpr std::string_view kNumber = "NUMBER";
constexpr std::string_view kString = "STRING";

enum Freedom {
  kFree,        // honoured, or without effect on any result
  kConvention,  // honoured through Conventions, and recorded by a dynamic table
  kFixed,       // another value would change results, and Firn has only the default's behaviour
};

struct Definition {
  std::string_view name;
  std::string_view type;
  std::string_view default_value;
  Freedom freedom;
};

const std::vector<Definition>& Definitions() {
  static const std::vector<Definition> kDefinitions{
      {"ABORT_DETACHED_QUERY", kBoolean, "false", kFree},
      {"AUTOCOMMIT", kBoolean, "true", kFree},
      {"BINARY_INPUT_FORMAT", kString, "HEX", kConvention},
      {"BINARY_OUTPUT_FORMAT", kString, "HEX", kConvention},
      {"CLIENT_METADATA_REQUEST_USE_CONNECTION_CTX", kBoolean, "false", kFree},
      {"CLIENT_PREFETCH_THREADS", kNumber, "4", kFree},
      {"CLIENT_RESULT_CHUNK_SIZE", kNumber, "160", kFree},
      {"CLIENT_SESSION_KEEP_ALIVE", kBoolean, "false", kFree},
      {"CLIENT_SESSION_KEEP_ALIVE_HEARTBEAT_FREQUENCY", kNumber, "3600", kFree},
      {"CLIENT_TIMESTAMP_TYPE_MAPPING", kString, "TIMESTAMP_LTZ", kFree},
      {"DATE_INPUT_FORMAT", kString, "AUTO", kConvention},
      {"DATE_OUTPUT_FORMAT", kString, "YYYY-MM-DD", kConvention},
      {"DEFAULT_NULL_ORDERING", kString, "LAST", kConvention},
      {"ERROR_ON_NONDETERMINISTIC_MERGE", kBoolean, "true", kFree},
      {"ERROR_ON_NONDETERMINISTIC_UPDATE", kBoolean, "false", kFree},
      {"JS_TREAT_INTEGER_AS_BIGINT", kBoolean, "false", kFree},
      {"JSON_INDENT", kNumber, "2", kFree},
      {"LOCK_TIMEOUT", kNumber, "43200", kFree},
      {"LOG_LEVEL", kString, "OFF", kFree},
      {"MAX_RECURSIONS", kNumber, "100000", kConvention},
      {"MULTI_STATEMENT_COUNT", kNumber, "1", kFree},
      {"PYTHON_CONNECTOR_QUERY_RESULT_FORMAT", kString, "ARROW", kFree},
      {"QUERY_TAG", kString, "", kFree},
      {"QUOTED_IDENTIFIERS_IGNORE_CASE", kBoolean, "false", kFixed},
      {"ROWS_PER_RESULTSET", kNumber, "0", kFixed},
      {"SEARCH_PATH", kString, "$current, $public", kFixed},
      {"STATEMENT_QUEUED_TIMEOUT_IN_SECONDS", kNumber, "0", kFree},
      {"STATEMENT_TIMEOUT_IN_SECONDS", kNumber, "172800", kFree},
      {"STRICT_JSON_OUTPUT", kBoolean, "false", kFixed},
      {"TIMESTAMP_DAY_IS_ALWAYS_24H", kBoolean, "false", kFixed},
      {"TIMESTAMP_INPUT_FORMAT", kString, "AUTO", kConvention},
      {"TIMESTAMP_LTZ_OUTPUT_FORMAT", kString, "", kConvention},
      {"TIMESTAMP_NTZ_OUTPUT_FORMAT", kString, "YYYY-MM-DD HH24:MI:SS.FF3", kConvention},
      {"TIMESTAMP_OUTPUT_FORMAT", kString, "YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM", kConvention},
      {"TIMESTAMP_TYPE_MAPPING", kString, "TIMESTAMP_NTZ", kFixed},
      {"TIMESTAMP_TZ_OUTPUT_FORMAT", kString, "", kConvention},
      {"TIMEZONE", kString, "UTC", kFree},
      {"TIME_INPUT_FORMAT", kString, "AUTO", kConvention},
      {"TIME_OUTPUT_FORMAT", kString, "HH24:MI:SS", kConvention},
      {"TRACE_LEVEL", kString, "OFF", kFree},
      {"TRANSACTION_ABORT_ON_ERROR", kBoolean, "false", kFixed},
      {"TRANSACTION_DEFAULT_ISOLATION_LEVEL", kString, "READ COMMITTED", kFixed},
      {"TWO_DIGIT_CENTURY_START", kNumber, "1970", kFixed},
      {"USE_CACHED_RESULT", kBoolean, "true", kFree},
      {"WEEK_OF_YEAR_POLICY", kNumber, "0", kConvention},
      {"WEEK_START", kNumber, "0", kConvention},
  };
  return kDefinitions;
}

const Definition& Define(std::string_view name, Position position = {}) {
  const auto found = std::ranges::find(Definitions(), name, &Definition::name);
  if (found != Definitions().end()) return *found;
  std::vector<std::string> names;
  for (const Definition& definition : Definitions()) names.emplace_back(definition.name);
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("invalid or unsupported parameter '{}'{}", name, DidYouMean(name, names)),
              position);
}

int LargestOf(std::string_view name) {
  if (name == "WEEK_START") return 7;
  if (name == "JSON_INDENT") return 16;
  return name == "WEEK_OF_YEAR_POLICY" ? 1 : std::numeric_limits<int>::max();
}

void CheckWord(const sql::Option& option, const std::vector<std::string>& words) {
  if (std::ranges::count(words, AsciiUpper(option.value)) > 0) return;
  sql::FailOptionValue(option, JoinText(words, " or "));
}

std::string CheckedValue(const sql::Option& option, const Definition& definition) {
  if (definition.type == kBoolean) return sql::BooleanOf(option) ? "true" : "false";
  if (definition.type == kNumber) {
    return std::to_string(sql::IntegerOf(option, 0, LargestOf(definition.name)));
  }
  if (definition.name == "DEFAULT_NULL_ORDERING") CheckWord(option, {"FIRST", "LAST"});
  if (definition.name == "BINARY_INPUT_FORMAT")
    CheckWord(option, {"HEX", "BASE64", "UTF8", "UTF-8"});
  if (definition.name == "BINARY_OUTPUT_FORMAT") CheckWord(option, {"HEX", "BASE64"});
  if (definition.name.ends_with("_RESULT_FORMAT")) CheckWord(option, {"ARROW", "JSON"});
  try {
    if (definition.name == "TIMEZONE") TimeZone::Named(option.value);
  } catch (const Error& error) {
    throw error.At(option.value_position);
  }
  return option.value;
}

}  // namespace

void Parameters::Set(const sql::Option& option) {
  const Definition& definition = Define(option.name.name, option.name.position);
  std::string value = CheckedValue(option, definition);
  if (definition.freedom == kFixed && !EqualsIgnoringCase(value, definition.default_value)) {
    throw Unsupported(fmt::format("{} other than '{}'", definition.name, definition.default_value),
                      option.value_position);
  }
  values_[option.name.name] = std::move(value);
}

void Parameters::Unset(const sql::Identifier& name) {
  Define(name.name, name.position);
  values_.erase(name.name);
}

std::vector<Parameters::Setting> Parameters::All() const {
  std::vector<Setting> settings;
  for (const auto& [name, type, default_value, freedom] : Definitions()) {
    settings.push_back({name, type, default_value, ValueOf(name), values_.contains(name)});
  }
  return settings;
}

Conventions::Parameters Parameters::Conventional() const {
  Conventions::Parameters chosen;
  for (const auto& [name, value] : values_) {
    const Definition& definition = Define(name);
    if (definition.freedom == kConvention && value != definition.default_value)
      chosen[name] = value;
  }
  return chosen;
}

Conventions Parameters::conventions() const { return {time_zone(), Conventional()}; }

bool Parameters::IsOn(std::string_view name) const { return ValueOf(name) == "true"; }

int64_t Parameters::Number(std::string_view name) const { return std::stoll(ValueOf(name)); }

bool Parameters::Exists(std::string_view name) {
  return std::ranges::count(Definitions(), name, &Definition::name) > 0;
}

void Parameters::CopyFrom(const Parameters& other, const std::string& name) {
  values_.erase(name);
  if (const auto found = other.values_.find(name); found != other.values_.end())
    values_.insert(*found);
}

std::string Parameters::time_zone() const { return ValueOf("TIMEZONE"); }

bool Parameters::autocommit() const { return IsOn("AUTOCOMMIT"); }

std::string Parameters::ValueOf(std::string_view name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : std::string(Define(name).default_value);
}

}  // namespace firn::session
