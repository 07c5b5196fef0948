#include "refresh/lag_record.h"

#include <algorithm>

#include "plan/build.h"
#include "refresh/history.h"
#include "refresh/status.h"
#include "store/store.h"

namespace firn::refresh {
namespace {

// Follows the saw-tooth of one table's lag, forward in time.
class LagMeter {
 public:
  // The table stood at `data_timestamp` up to `end`.
  void Observe(Instant data_timestamp, Instant end, std::optional<Duration> target) {
    const Instant from = std::max(data_timestamp, reached_);
    if (end < from) return;
    first_ = first_.value_or(from);
    record.span = end - *first_;
    record.maximum = std::max(record.maximum.value_or(0), end - data_timestamp);
    if (target)
      record.above_target += std::max<Duration>(end - std::max(from, data_timestamp + *target), 0);
    observed_ += end - from;
    doubled_area_ += Int128{end - from} * ((from - data_timestamp) + (end - data_timestamp));
    record.mean =
        observed_ > 0 ? static_cast<Duration>(doubled_area_ / observed_ / 2) : record.maximum;
    reached_ = end;
  }

  void SkipTo(Instant instant) { reached_ = std::max(reached_, instant); }

  LagRecord record;

 private:
  std::optional<Instant> first_;
  Instant reached_ = 0;
  Duration observed_ = 0;
  Int128 doubled_area_ = 0;
};

// The history's columns up to kTargetLag, in the order that the refreshes ended.
plan::PlanPtr EndedRefreshes(const Ids& tables, Instant start, const store::Snapshot& snapshot) {
  using namespace plan;
  const PlanPtr log = store::ReadRefreshHistory(snapshot);
  const Exprs of = Refs(log->columns);
  std::vector<Row> ids;
  for (const ObjectId table : tables) ids.push_back({table});
  const PlanPtr wanted = MakeConstantRows({Type::Counter()}, ids);
  const PlanPtr recent = MakeFilter(
      log,
      And({Compare(op::kGreaterOrEqual, of[history::kDataTimestamp], Constant(kHistoryTime, start)),
           Compare(op::kNotEqual, of[history::kState],
                   Text(std::string(NameOf(State::kSkipped))))}));
  const PlanPtr rows = MakeJoin(Join::Kind::kSemi, recent, wanted,
                                Compare(op::kEqual, of[history::kTable], Ref(wanted->columns[0])));
  Columns needed(log->columns.begin(), log->columns.begin() + history::kTargetLag + 1);
  return MakeSort(MakeSelect(rows, needed),
                  {{{of[history::kEndTime]}, {of[history::kDataTimestamp]}}});
}

}  // namespace

std::map<ObjectId, LagRecord> LagRecords(const Ids& tables, Instant start, Pipelines& pipelines,
                                         store::Transaction& transaction) {
  if (tables.empty()) return {};
  const std::map<ObjectId, Duration> targets =
      EffectiveLags(*pipelines.GraphOf(transaction.catalog()));
  const auto target_of = [&](ObjectId table, const Value& logged) -> std::optional<Duration> {
    if (!logged.is_null()) return logged.int64();
    return targets.contains(table) ? std::optional(targets.at(table)) : std::nullopt;
  };
  std::map<ObjectId, LagMeter> meters;
  for (const ObjectId table : tables) meters[table].SkipTo(start);
  transaction.Query(EndedRefreshes(tables, start, transaction.snapshot()), [&](const Row& row) {
    const ObjectId table = row[history::kTable].int64();
    LagMeter& meter = meters[table];
    const Instant end = row[history::kEndTime].int64();
    if (const Value& previous = row[history::kPreviousTimestamp]; !previous.is_null()) {
      meter.Observe(previous.int64(), end, target_of(table, row[history::kTargetLag]));
    }
    meter.SkipTo(end);
    meter.record.state = row[history::kState];
    meter.record.state_code = row[history::kStateCode];
    meter.record.state_message = row[history::kStateMessage];
  });
  std::map<ObjectId, LagRecord> records;
  for (auto& [table, meter] : meters) {
    if (const auto latest = pipelines.DataTimestamp(table, transaction.snapshot())) {
      meter.Observe(*latest, pipelines.store().clock().Now(), target_of(table, {}));
    }
    records[table] = std::move(meter.record);
  }
  return records;
}

}  // namespace firn::refresh
