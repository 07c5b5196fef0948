#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "session/statement_context.h"

// What scheduled measurements leave behind.
namespace firn::session {

constexpr Duration kMetricRetention = 90 * kDay;

// One run of one attachment. Names are kept, so that the history outlives the objects.
struct Measurement {
  Instant scheduled = 0;
  std::optional<Instant> changed;  // with TRIGGER_ON_CHANGES
  Instant measured = 0;
  catalog::ObjectId relation = 0;
  catalog::Name relation_name;
  catalog::AttachedMetric metric;
  std::optional<catalog::ObjectId> function;  // of a user's
  std::vector<catalog::FieldId> fields;
  Row outcome;        // as PlanMeasurement gives it; all NULL after an error
  std::string error;  // empty after a success
};

// How far the schedule of a relation has got.
struct MetricProgress {
  std::string schedule;
  Instant settled_until = 0;  // no tick up to this instant is still due
  std::string measured;       // what a trigger last ran for
};

void CreateMetricLog(engine::Engine& engine);

// Commits the measurements and the verdicts of their expectations. Every violation that is ever
// recorded passes through here.
void RecordMeasurements(catalog::ObjectId relation, const std::vector<Measurement>& measurements,
                        const MetricProgress& progress, store::Channel& channel);

std::map<catalog::ObjectId, MetricProgress> LoadMetricProgress(engine::Connection& connection);
// Deletes what is past its retention, and the progress of relations that are gone.
void TrimMetricLog(Instant now, store::Channel& channel);

enum class MetricHistory { kResults, kExpectations };

// Limits the history to one relation, and to these functions and roles.
struct MetricHistoryScope {
  catalog::ObjectId relation = 0;
  std::optional<std::vector<catalog::ObjectId>> user_functions;  // empty for all
  std::vector<std::string> roles;                                // of EXECUTE AS ROLE
};

plan::Relation ReadMetricHistory(MetricHistory history,
                                 const std::optional<MetricHistoryScope>& scope, Instant now);

}  // namespace firn::session
