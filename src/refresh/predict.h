#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "refresh/pipelines.h"
#include "refresh/route.h"
#include "store/transaction.h"

namespace firn::refresh {

// What the next refresh of a table would do. Failures that depend on the rows are not foreseen.
struct Prediction {
  std::optional<Error> failure;  // if set, the rest says nothing
  bool first = false;            // the table is not initialized
  Route route;
  std::string full_reason;
};

// The dynamic tables that are new, read something else than they did, read what was changed, or
// lost their warehouse.
Ids AffectedTables(const std::set<ObjectId>& changed, const Graph& before, const Graph& after);

// For `tables` and their prerequisites, were they refreshed together now. It computes no rows, and
// leaves the transaction as it was.
std::map<ObjectId, Prediction> Predict(const Ids& tables, Pipelines& pipelines,
                                       store::Transaction& transaction);

}  // namespace firn::refresh
