#pragma once

#include <map>
#include <string>

#include "session/quality/metric_log.h"

namespace firn::session {

// The last outcome of each attachment of a relation, under a digest of all that decided it.
using RememberedOutcomes = std::map<std::string, Row>;

// Measures each attachment that is started, as its role or the relation's owner, and records the
// results with `progress`. One whose inputs are as `remembered` runs no query. One that fails is
// recorded with its error; only a failure to record, or a cancellation, is thrown.
void RunAttachedMetrics(catalog::ObjectId relation, const MetricProgress& progress,
                        RememberedOutcomes& remembered, refresh::Pipelines& pipelines,
                        store::Channel& channel);

}  // namespace firn::session
