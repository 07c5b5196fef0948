#pragma once

#include <vector>

#include "refresh/outcome.h"
#include "store/refresh_history.h"

namespace firn::store {
class Channel;
class Transaction;
}  // namespace firn::store

namespace firn::refresh {

class Pipelines;

constexpr Duration kHistoryRetention = 7 * kDay;
using store::kHistoryTime;

// How the histories' JSON spells an instant, and the kind of a relation.
std::string HistoryTimeText(Instant instant);
std::string_view InputKind(const catalog::Object& relation);

// The places of the columns of store::RefreshHistoryTable.
namespace history {
enum Column {
  kTable,
  kState,
  kStateCode,
  kStateMessage,
  kQueryId,
  kDataTimestamp,
  kPreviousTimestamp,
  kStartTime,
  kEndTime,
  kTargetLag,  // in nanoseconds; NULL for DOWNSTREAM
  kLastDependency,
  kStatistics,
  kAction,
  kTrigger,
  kWarehouse,
  kInputs,
  kReason,
};
}

// Writes the rows, and counts each table's failures in a row, in the refreshes' own transaction.
void Record(const std::vector<Outcome>& outcomes, Pipelines& pipelines,
            store::Transaction& transaction);
// The same for refreshes that found no change, in one commit that also moves their data timestamps.
void RecordUnchanged(const std::vector<Outcome>& outcomes, Pipelines& pipelines,
                     store::Channel& channel);
// As Record, in a transaction and on a channel of its own, for refreshes that wrote nothing. What
// kept those from committing may keep this from it too, so it never throws.
void RecordAlone(const std::vector<Outcome>& outcomes, Pipelines& pipelines);

}  // namespace firn::refresh
