#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/environment.h"
#include "session/statement_context.h"

// Computing the attached metrics of tables and views, with the rights of the statement's session.
namespace firn::session {

// FRESHNESS ON (), which reads no row.
bool MeasuresLastChange(const catalog::MetricCall& call);

// SELECT columns FROM name, or with no columns SELECT *.
sql::Query SelectFrom(const catalog::Name& name, const std::vector<std::string>& columns);

plan::ExprPtr BindMetric(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                         BindPurpose purpose, StatementContext& context);
// Throws unless it is a condition on VALUE that always gives the same answer.
plan::ExprPtr BindExpectation(const sql::Expr& condition, const plan::Column& value,
                              const plan::BindContext& binding);

// One row: the metric as a VARIANT, and for each expectation whether it is violated.
plan::PlanPtr PlanMeasurement(const catalog::AttachedMetric& metric,
                              const catalog::Object& relation, StatementContext& context);

struct Verdict {
  catalog::ObjectId relation = 0;
  std::string table_name;  // in full
  catalog::MetricCall call;
  catalog::Expectation expectation;
  Value value;                   // JSON, or NULL
  std::optional<bool> violated;  // empty if the condition is NULL
};

// Measures now, and records nothing. Throws, naming the attachment, if one cannot be measured.
std::vector<Verdict> EvaluateExpectations(const std::vector<catalog::ObjectId>& relations,
                                          StatementContext& context, bool skip_suspended = true);

// These name an attachment and an expectation in reports.
std::string ReferenceIdOf(catalog::ObjectId relation, const catalog::MetricCall& call);
int64_t ExpectationIdOf(const std::string& reference_id, const std::string& name);

}  // namespace firn::session
