#pragma once

#include <string>

#include "catalog/object.h"
#include "session/statement_context.h"
#include "sql/ast/ddl.h"

// DATA_METRIC_SCHEDULE, and whether an attachment runs on it.
namespace firn::session {

constexpr const char* kMetricSchedule = "DATA_METRIC_SCHEDULE";
constexpr const char* kDefaultMetricSchedule = "60 MINUTE";
constexpr const char* kTriggerOnChanges = "TRIGGER_ON_CHANGES";
constexpr const char* kMetricStarted = "STARTED";

// These check the option and give the text to store.
std::string TableMetricSchedule(const sql::Option& option);
std::string ViewMetricSchedule(const sql::Option& option);

// Empty if the relation's metrics are not to run.
std::string MetricScheduleOf(const catalog::Object& relation);

// kMetricStarted, or why the attachment does not run.
std::string MetricStatusOf(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                           StatementContext& context);

}  // namespace firn::session
