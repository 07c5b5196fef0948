#include "session/ddl/option_rules.h"

#include <limits>

#include "base/text.h"
#include "session/iceberg/warehouses.h"
#include "session/quality/schedule.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

using sql::Option;

std::string Text(const Option& option) { return option.value; }
std::string Word(const Option& option) { return AsciiUpper(option.value); }
std::string Boolean(const Option& option) { return sql::BooleanOf(option) ? "true" : "false"; }
std::string Days(const Option& option) { return std::to_string(sql::IntegerOf(option, 0, 90)); }

std::string Count(const Option& option) {
  return std::to_string(sql::IntegerOf(option, 0, std::numeric_limits<int>::max()));
}

std::string CountOrNull(const Option& option) {
  return option.value == "NULL" ? "0" : Count(option);
}

std::string NoCollation(const Option& option) {
  if (!option.value.empty()) throw Unsupported("collation", option.value_position);
  return "";
}

std::string WarehouseSize(const Option& option) {
  static const std::vector<std::vector<std::string_view>> kSpellings{
      {"X-Small", "XSMALL"},
      {"Small"},
      {"Medium"},
      {"Large"},
      {"X-Large", "XLARGE"},
      {"2X-Large", "XXLARGE", "X2LARGE"},
      {"3X-Large", "XXXLARGE", "X3LARGE"},
      {"4X-Large", "X4LARGE"},
      {"5X-Large", "X5LARGE"},
      {"6X-Large", "X6LARGE"},
  };
  for (const auto& spellings : kSpellings) {
    for (const std::string_view spelling : spellings) {
      if (EqualsIgnoringCase(spelling, option.value)) return std::string(spellings.front());
    }
  }
  sql::FailOptionValue(option, "a size from XSMALL to X6LARGE");
}

std::string WarehouseState(const Option& option) {
  if (option.value == "STARTED" || option.value == "SUSPENDED") return option.value;
  sql::FailOptionValue(option, "STARTED or SUSPENDED");
}

}  // namespace

const std::vector<OptionRule>& OptionRulesOf(sql::ObjectKind kind) {
  static const std::vector<OptionRule> kContainer{
      {"DATA_RETENTION_TIME_IN_DAYS", Days, "1"},
      {"MAX_DATA_EXTENSION_TIME_IN_DAYS", Days, "14"},
      {"DEFAULT_DDL_COLLATION", NoCollation},
      {"LOG_LEVEL", Word},
      {"METRIC_LEVEL", Word},
      {"TRACE_LEVEL", Word},
  };
  static const std::vector<OptionRule> kTable{
      {"DATA_RETENTION_TIME_IN_DAYS", Days, "1"},
      {"MAX_DATA_EXTENSION_TIME_IN_DAYS", Days, "14"},
      {"DEFAULT_DDL_COLLATION", NoCollation},
      {"LOG_LEVEL", Word},
      {"AUTOMATIC_CLUSTERING", Boolean, "true"},
      {"CHANGE_TRACKING", Boolean, "false"},
      {kMetricSchedule, TableMetricSchedule, kDefaultMetricSchedule},
      {"ENABLE_SCHEMA_EVOLUTION", Boolean, "false"},
      {"ROW_TIMESTAMP", Boolean, "false"},
  };
  static const std::vector<OptionRule> kView{
      {"CHANGE_TRACKING", Boolean, "false"},
      {kMetricSchedule, ViewMetricSchedule, kDefaultMetricSchedule},
      {"SECURE", Boolean, "false"},
  };
  static const std::vector<OptionRule> kWarehouse{
      {"WAREHOUSE_SIZE", WarehouseSize, "X-Small"},
      {"WAREHOUSE_TYPE", Word, "STANDARD"},
      {"ENGINE", EngineOption, "LOCAL"},
      {"URL", UrlOption},
      {"CATALOG", LineOption},
      {"USER", LineOption},
      {"PASSWORD", LineOption},
      {"ACCESS_TOKEN", LineOption},
      {"CA_FILE", LineOption},
      {"AUTO_RESUME", Boolean, "true"},
      {"AUTO_SUSPEND", CountOrNull, "600"},
      {"ENABLE_QUERY_ACCELERATION", Boolean, "false"},
      {"GENERATION", Text},
      {"INITIALLY_SUSPENDED", Boolean, "false"},
      {"MAX_CLUSTER_COUNT", Count, "1"},
      {"MAX_CONCURRENCY_LEVEL", Count, "8"},
      {"MIN_CLUSTER_COUNT", Count, "1"},
      {"QUERY_ACCELERATION_MAX_SCALE_FACTOR", Count, "8"},
      {"RESOURCE_CONSTRAINT", Word},
      {"RESOURCE_MONITOR", Word, "null"},
      {"SCALING_POLICY", Word, "STANDARD"},
      {"STATE", WarehouseState},
      {"STATEMENT_QUEUED_TIMEOUT_IN_SECONDS", Count, "0"},
      {"STATEMENT_TIMEOUT_IN_SECONDS", Count, "172800"},
      {"WAIT_FOR_COMPLETION", Boolean, "false"},
  };
  static const std::vector<OptionRule> kRoutine{
      {"LOG_LEVEL", Word},
      {"METRIC_LEVEL", Word},
      {"TRACE_LEVEL", Word},
      {"SECURE", Boolean, "false"},
  };
  static const std::vector<OptionRule> kProject{{"LOG_LEVEL", Word}};
  static const std::vector<OptionRule> kNone;
  switch (kind) {
    case sql::ObjectKind::kDatabase:
    case sql::ObjectKind::kSchema:
      return kContainer;
    case sql::ObjectKind::kTable:
    case sql::ObjectKind::kDynamicTable:
      return kTable;
    case sql::ObjectKind::kView:
      return kView;
    case sql::ObjectKind::kFunction:
    case sql::ObjectKind::kProcedure:
      return kRoutine;
    case sql::ObjectKind::kWarehouse:
      return kWarehouse;
    case sql::ObjectKind::kProject:
      return kProject;
    case sql::ObjectKind::kSequence:
    case sql::ObjectKind::kStage:
    case sql::ObjectKind::kFileFormat:
    case sql::ObjectKind::kRole:
    case sql::ObjectKind::kDatabaseRole:
    case sql::ObjectKind::kUser:
    case sql::ObjectKind::kStream:
    case sql::ObjectKind::kTask:
      break;
  }
  return kNone;
}

}  // namespace firn::session
