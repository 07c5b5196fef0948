#include "refresh/frozen/closing.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "plan/walk.h"
#include "refresh/compile.h"
#include "refresh/frozen/region.h"
#include "refresh/history.h"
#include "refresh/pipelines.h"
#include "refresh/table_refresh.h"
#include "store/store.h"
#include "store/transaction.h"
#include "store/versions.h"

namespace firn::refresh {
namespace {

constexpr Instant kNever = std::numeric_limits<Instant>::max();

bool HasField(const store::TableState& state, plan::FieldId field) {
  if (state.iceberg)
    return std::ranges::count(state.iceberg->columns, field, &catalog::TableColumn::field) > 0;
  return std::ranges::count(state.current().fields, field, &store::Field::id) > 0;
}

bool IsStillStored(const Compiled& compiled, const store::Snapshot& snapshot) {
  bool stored = true;
  plan::VisitPlans(compiled.query, [&](const plan::Plan& plan) {
    const auto* scan = plan.As<plan::Scan>();
    const store::TableState* state = scan != nullptr ? snapshot.FindTable(scan->table) : nullptr;
    for (size_t i = 0; scan != nullptr && i < scan->fields.size(); ++i) {
      stored &= state != nullptr && HasField(*state, scan->fields[i]);
    }
    stored &= scan == nullptr || state != nullptr;
  });
  return stored;
}

// An upstream table that has been replaced since may never have got as far.
bool UpstreamsReached(const Compiled& compiled, Instant instant, const store::Snapshot& snapshot) {
  return std::ranges::all_of(compiled.sources, [&](plan::TableId source) {
    const store::RefreshProgress* progress = snapshot.FindProgress(source);
    return progress == nullptr || progress->data_timestamp >= instant;
  });
}

// Null unless the table's definition of that time can still be run, and fits its rows.
std::shared_ptr<const Compiled> CompileAsItWas(ObjectId id, const catalog::Catalog& past,
                                               store::Transaction& transaction) {
  const catalog::Object& table = transaction.catalog().Get(id);
  const catalog::Object* then = past.Find(id);
  if (then == nullptr || then->dynamic()->frozen_where != table.dynamic()->frozen_where)
    return nullptr;
  try {
    auto compiled = std::make_shared<const Compiled>(Compile(*then, past, transaction));
    const bool fits = compiled->fingerprint == transaction.snapshot().Progress(id).fingerprint ||
                      compiled->columns == table.table().columns;
    return fits && IsStillStored(*compiled, transaction.snapshot()) ? compiled : nullptr;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kCancelled) throw;
    return nullptr;
  }
}

class PeriodCloser {
 public:
  PeriodCloser(const Job& job, Pipelines& pipelines, store::Channel& channel)
      : job_(job), pipelines_(pipelines), channel_(channel) {}

  Closings CloseAll() {
    while (true) {
      store::Transaction transaction(channel_);
      const Instant horizon = job_.tick.InputsAsOf(job_.table, pipelines_, transaction.snapshot())
                                  .value_or(job_.tick.data_timestamp);
      closings_.settled_until = std::min(closings_.settled_until, horizon);
      const Instant step = FirstStepAfter(closings_.settled_until, transaction);
      if (step > horizon) return closings_;
      try {
        closings_.settled_until = std::max(step, Close(step, closings_.settled_until, transaction));
      } catch (const Error& error) {
        if (!IsCausedByRows(error)) throw;
        closings_.warning = fmt::format(
            "the closing refresh for {} failed, so its period stayed open until now: {}",
            HistoryTimeText(step), error.cause());
        return closings_;
      }
    }
  }

 private:
  static bool IsCausedByRows(const Error& error) {
    return error.code() >= ErrorCode::kSubqueryRows && error.code() < ErrorCode::kStorage;
  }

  Instant FirstStepAfter(Instant settled, store::Transaction& transaction) const {
    std::optional<Instant> passed = transaction.snapshot().Progress(job_.table).inputs_as_of;
    if (!passed) passed = pipelines_.DataTimestamp(job_.table, transaction.snapshot());
    Instant first = kNever;
    for (const ObjectId closer : passed ? job_.closers : Ids()) {
      const store::Snapshot& pinned = *job_.tick.pinned;
      store::RegionState region = *pinned.Progress(closer).region;
      const Instant after =
          closer == job_.table ? settled : std::max(settled, *passed + kMillisecond);
      if (after >= *region.next_step) {
        AdvanceSteps(FrozenPredicateOf(pinned.catalog.Get(closer), transaction), after, region,
                     transaction);
      }
      first = std::min(first, *region.next_step);
    }
    return first;
  }

  // Returns the next instant at which the table's rows may have to change.
  Instant Close(Instant step, Instant settled, store::Transaction& transaction) {
    const Instant instant = step - kMillisecond;
    const store::PastCatalog past = store::CatalogAt(instant, transaction);
    auto compiled =
        past.changed_on ? CompileAsItWas(job_.table, past.catalog, transaction) : nullptr;
    if (!compiled || !UpstreamsReached(*compiled, instant, transaction.snapshot()))
      compiled = PrepareRefresh(job_.table, pipelines_, transaction);

    Outcome outcome = BeginOutcome(job_.table, job_.tick, pipelines_, transaction.snapshot());
    outcome.data_timestamp = std::max(instant, *outcome.previous_timestamp);
    outcome.remark = "closing refresh";
    Target target = job_.tick.TargetFor(job_.table, *compiled, transaction.snapshot());
    target.data_timestamp = outcome.data_timestamp;
    target.inputs_as_of = instant;
    target.settled_until = settled;
    target.closes = step;
    PinSnapshots(target, *job_.tick.snapshots, transaction);
    Instant next_change =
        compiled->clock_readings.empty() ? past.changed_on.value_or(kNever) : step;
    for (auto& [source, mark] : target.sources) {
      const bool existed = past.catalog.Find(source) != nullptr;
      const auto log = target.logs.find(source);
      if (existed &&
          (log != target.logs.end()
               ? RewindIceberg(source, *log->second, instant, mark, next_change, transaction)
               : Rewind(source, instant, mark, next_change, transaction)))
        continue;
      closings_.warning = fmt::format(
          "the closing refresh for {} read later rows of {}, as those of that time are not kept",
          HistoryTimeText(step),
          transaction.catalog().QualifiedName(transaction.catalog().Get(source)));
    }
    BringTo(target, *compiled, pipelines_, transaction, outcome);
    transaction.Commit();
    closings_.outcomes.push_back(std::move(outcome));
    return next_change;
  }

  // Takes `mark` back to the source's version at `instant`, unless that has been read past, and
  // lowers `next_change` to when the source changed next. False if only later versions are kept.
  bool Rewind(plan::TableId source, Instant instant, store::Mark& mark, Instant& next_change,
              store::Transaction& transaction) const {
    const store::Snapshot& snapshot = transaction.snapshot();
    const auto& consumed = snapshot.Progress(job_.table).consumed;
    const plan::Version oldest = snapshot.Table(source).oldest_version;
    const bool resumes = consumed.contains(source) && consumed.at(source).version >= oldest;
    std::vector<store::DatedMark> versions = store::VersionsAfter(
        source, resumes ? consumed.at(source).version : oldest - 1, transaction);
    if (resumes) versions.insert(versions.begin(), {consumed.at(source)});
    std::erase_if(versions,
                  [&](const store::DatedMark& later) { return later.mark.version > mark.version; });

    for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
      mark = version->mark;
      if (version->since <= instant) return true;
      next_change = std::min(next_change, version->since);
    }
    return false;
  }

  // The same for an Iceberg table. Firn dates the versions of a dynamic one, and other writers
  // those of the rest. Their clock is the real one, so under a simulated clock all counts as in
  // time.
  bool RewindIceberg(plan::TableId source, const engine::SnapshotLog& log, Instant instant,
                     store::Mark& mark, Instant& next_change,
                     store::Transaction& transaction) const {
    if (transaction.catalog().Get(source).dynamic() != nullptr) {
      const store::Mark latest = mark;
      const bool kept = Rewind(source, instant, mark, next_change, transaction);
      if (log.Has(mark.snapshot)) return kept;
      const bool same_rows = mark.version == latest.version;
      mark = latest;
      return kept && same_rows;
    }
    if (pipelines_.store().clock().simulated()) return true;
    const auto& consumed = transaction.snapshot().Progress(job_.table).consumed;
    return RewindSnapshot(log, consumed.contains(source) ? consumed.at(source).snapshot : 0,
                          instant, mark, next_change);
  }

  const Job& job_;
  Pipelines& pipelines_;
  store::Channel& channel_;
  Closings closings_;
};

}  // namespace

Closings CloseFinishedPeriods(const Job& job, Pipelines& pipelines, store::Channel& channel) {
  return job.closers.empty() ? Closings() : PeriodCloser(job, pipelines, channel).CloseAll();
}

}  // namespace firn::refresh
