#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/table_state.h"

namespace firn::store {

// What a route took when it last ran, and on how many rows.
struct RouteTiming {
  Duration duration = 0;
  int64_t rows = 0;
};

// The numbers are part of the storage format.
enum class SuspendReason { kUser = 0, kErrors = 1, kCloned = 2 };

// The instant at which one cut-off of a frozen predicate stood furthest. Month arithmetic and
// daylight saving can move a cut-off back, and the region must not follow.
struct CutoffMark {
  Instant time = 0;
  bool stepwise = false;  // it moves in steps, as the date does
};

// The fields from `first_field` on were computed only for the rows from `first_row_id` on.
struct LateFields {
  FieldId first_field = 0;
  int64_t first_row_id = 0;
};

// How far a frozen region extends.
struct RegionState {
  std::vector<CutoffMark> marks;     // one for each cut-off
  Instant reached = 0;               // the clock has been followed this far
  std::optional<Instant> next_step;  // of any stepwise cut-off
  std::vector<LateFields> late_fields;
  int64_t held_back = 0;        // changes, by all refreshes
  bool held_back_more = false;  // some refresh could not count them

  std::vector<Instant> times() const {
    std::vector<Instant> all;
    for (const CutoffMark& mark : marks) all.push_back(mark.time);
    return all;
  }
  // Whether some cut-off moves all the time.
  bool glides() const { return std::ranges::count(marks, false, &CutoffMark::stepwise) > 0; }
};

// How far a dynamic table has been brought. It commits with the rows that it describes.
struct RefreshProgress {
  std::optional<Instant> data_timestamp;  // empty until the first refresh
  std::map<TableId, Mark> consumed;       // of each source
  std::string fingerprint;                // of the plan that made the rows
  std::vector<TableId> inner_stages;
  std::string full_reason;  // why the query cannot be refreshed incrementally

  std::optional<RegionState> region;  // empty until there can be frozen rows
  bool thawed = false;                // rows that were frozen must be computed again
  FieldId last_field = 0;             // the highest that has been computed
  // Set if an input, at any distance, is allowed to be older: the time of the oldest.
  std::optional<Instant> inputs_as_of;

  std::optional<RouteTiming> last_rebuild;
  std::optional<RouteTiming> last_increment;
  int rebuilds_in_a_row = 0;

  std::optional<Instant> last_attempt;  // the data timestamp of the last refresh, failed or not
  int failures = 0;                     // scheduled ones in a row
  uint64_t failed_definitions = 0;      // a digest of the definitions that they failed under
  std::optional<SuspendReason> suspended;
  std::optional<Instant> suspended_on;  // the last time
  std::optional<Instant> resumed_on;

  // The fields from this one on have not been computed for every row.
  FieldId first_late_field() const {
    return region && !region->late_fields.empty() ? region->late_fields.front().first_field
                                                  : last_field + 1;
  }
  void Suspend(SuspendReason reason, Instant now) {
    suspended = reason;
    suspended_on = now;
  }
  void Resume(Instant now) {
    suspended.reset();
    resumed_on = now;
    failures = 0;
  }
};

}  // namespace firn::store
