#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "engine/snapshot_log.h"
#include "plan/staging.h"
#include "refresh/compile.h"
#include "refresh/outcome.h"
#include "store/snapshot.h"

namespace firn::refresh {

// Where a refresh is to bring a table: a timestamp, and the version of each source then.
struct Target {
  Instant data_timestamp = 0;
  std::map<plan::TableId, store::Mark> sources;
  // For a frozen region. It advances no further than the inputs; before the refresh it takes the
  // steps up to `settled_until`, and after a closing refresh the step that this is for.
  std::optional<Instant> inputs_as_of;
  Instant settled_until = 0;
  Instant closes = 0;
  std::map<plan::TableId, std::shared_ptr<const engine::SnapshotLog>> logs;  // of Iceberg sources
};

struct Route {
  Action action = Action::kNoData;
  std::string reason;
  bool from_scratch = false;   // the stored rows and stages are of no use
  bool gains_columns = false;  // that are NULL in all the stored rows
  bool clock_moved = false;
  std::vector<InputChange> inputs;
  int64_t source_rows = 0;
  // The source rows that the change stands for: in a join, a share of one table touches about the
  // same share of the others. The clock may touch any row.
  int64_t affected_rows = 0;
};

// Whether no reading of the clock can differ between the two instants. Runs no query.
bool ClockStandsStill(const Compiled& compiled, Instant from, Instant to);

// `staging` is used only to compare readings of the clock, and to look for values in new columns.
Route ChooseRoute(const catalog::Object& table, const Compiled& compiled, const Target& target,
                  const store::Snapshot& snapshot, plan::Staging& staging);

// Remembers what the route took, for later choices.
void RecordTiming(const Route& route, Duration taken, store::RefreshProgress& progress);

}  // namespace firn::refresh
