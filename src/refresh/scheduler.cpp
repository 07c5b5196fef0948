#include "refresh/scheduler.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "refresh/history.h"
#include "refresh/status.h"
#include "refresh/suspension.h"
#include "refresh/table_refresh.h"
#include "store/journal.h"
#include "store/store.h"

namespace firn::refresh {
namespace {

constexpr Duration kShortestPeriod = 47 * kMillisecond;
// Under this lag a tick with nothing to do is neither committed nor logged, but for one in a while.
constexpr Duration kQuietLag = kMinute;
constexpr Duration kLongestQuiet = 10 * kMinute;
constexpr int kDefaultConcurrency = 8;

Instant TickAfter(Instant instant, Duration period) { return (instant / period + 1) * period; }

int ConcurrencyOf(const std::string& warehouse, const catalog::Catalog& catalog) {
  const auto* object = catalog.Find(catalog::kAccount, catalog::NameSpace::kWarehouse, warehouse);
  if (object == nullptr) return kDefaultConcurrency;
  const catalog::Properties& properties = object->As<catalog::Warehouse>()->properties;
  const auto level = properties.find("MAX_CONCURRENCY_LEVEL");
  return level != properties.end() ? std::max(std::stoi(level->second), 1) : kDefaultConcurrency;
}

// Whether DDL or a suspension slipped in before the locks of the tables were taken.
bool IsOvertaken(const Ids& tables, const Graph& graph, const store::Snapshot& latest) {
  if (!latest.catalog.IsCopyOf(graph.catalog())) return true;
  const std::map<ObjectId, Suspension> suspensions = Suspensions(graph, latest);
  return std::ranges::any_of(tables, [&](ObjectId table) { return suspensions.contains(table); });
}

}  // namespace

Duration PeriodFor(Duration lag, Duration latency) {
  const Duration budget = lag - lag / 10 - latency - latency / 2;
  Duration period = kShortestPeriod;
  while (period <= budget / 2) period *= 2;
  return period;
}

std::vector<Job> Scheduler::Poll() {
  const Instant now = pipelines_.store().clock().Now();
  const store::SnapshotPtr latest = pipelines_.store().journal().Settled();
  if (latest != snapshot_ || recheck_ || (next_due_ && *next_due_ <= now)) {
    Follow(latest);
    StartDueTables(now);
  }
  return StartReadyJobs();
}

void Scheduler::Follow(const store::SnapshotPtr& snapshot) {
  if (snapshot == snapshot_) return;
  snapshot_ = snapshot;
  if (!graph_ || !graph_->catalog().IsCopyOf(snapshot->catalog)) {
    graph_ = pipelines_.GraphOf(snapshot->catalog);
    effective_lags_ = EffectiveLags(*graph_);
    std::map<ObjectId, Entry> known = std::exchange(entries_, {});
    for (const ObjectId table : graph_->DynamicTables()) {
      const std::optional<Duration> lag = snapshot->catalog.Get(table).dynamic()->target_lag;
      if (!lag) continue;
      Entry& entry = entries_[table] = std::move(known[table]);
      entry.lag = *lag;
      entry.members = graph_->WithPrerequisites({table});
    }
  }
  const std::map<ObjectId, Suspension> suspensions = Suspensions(*graph_, *snapshot);
  for (auto& [table, entry] : entries_) {
    entry.suspended = suspensions.contains(table);
    entry.steps.clear();
    for (const ObjectId member : entry.members) {
      const std::optional<store::RegionState>& region = snapshot->Progress(member).region;
      if (region && region->next_step) entry.steps.insert(*region->next_step);
    }
  }
}

Instant Scheduler::DueTime(ObjectId table, const Entry& entry, Instant now) const {
  const Instant saved =
      std::max(pipelines_.DataTimestamp(table, *snapshot_), snapshot_->Progress(table).last_attempt)
          .value_or(snapshot_->catalog.Get(table).created_on);
  // After the clock was set back, the saved time would put the next tick off.
  const Instant last =
      saved > now + kSecond ? entry.last_started : std::max(saved, entry.last_started);
  const auto step = entry.steps.upper_bound(last);
  const Instant tick = TickAfter(last, entry.period());
  return step != entry.steps.end() ? std::min(tick, *step) : tick;
}

void Scheduler::StartDueTables(Instant now) {
  auto locks = std::make_unique<store::LockSet>(pipelines_.store().locks());
  const Tick tick = {Trigger::kScheduled, now, snapshot_};
  const std::set<ObjectId> held_back = HeldBack(now);
  const auto is_held_back = [&](ObjectId table) { return held_back.contains(table); };
  Ids starting;
  Ids quiet;
  recheck_ = false;
  next_due_.reset();
  for (auto& [table, entry] : entries_) {
    if (entry.suspended) {
      entry.due_since.reset();
      continue;
    }
    Instant due = DueTime(table, entry, now);
    if (due <= now) {
      if (CanPassQuietly(entry, tick)) {
        quiet.insert(quiet.end(), entry.members.begin(), entry.members.end());
      } else {
        entry.due_since = entry.due_since.value_or(now);
        if (std::ranges::any_of(entry.members, is_held_back) || !locks->TryAcquire(entry.members)) {
          recheck_ = true;
          continue;
        }
        starting.push_back(table);
      }
      entry.last_started = now;
      due = DueTime(table, entry, now);
    }
    next_due_ = std::min(next_due_.value_or(due), due);
  }
  pipelines_.AdvanceIdle(quiet, now);
  if (starting.empty()) return;
  if (IsOvertaken(starting, *graph_, *pipelines_.store().Latest())) {
    for (const ObjectId table : starting) entries_[table].last_started = 0;
    return;
  }
  StartRun(graph_->WithPrerequisites(starting), std::move(locks));
}

void Scheduler::StartRun(const Ids& members, std::unique_ptr<store::LockSet> locks) {
  const Run& run =
      runs_.emplace_back(members, Trigger::kScheduled, std::move(locks), pipelines_, channel_);
  locked_.insert(members.begin(), members.end());
  for (const Outcome& unchanged : run.outcomes()) {
    locked_.erase(unchanged.table);
    if (entries_.contains(unchanged.table)) entries_[unchanged.table].due_since.reset();
  }
  if (run.done()) runs_.pop_back();
}

// A table needs all its prerequisites free at once, which busy ones may never be. So once it is
// overdue the free ones wait for the busy ones, but never a quick table for a slower one.
std::set<ObjectId> Scheduler::HeldBack(Instant now) const {
  const auto lock_time = [&](ObjectId table) {
    return lock_times_.contains(table) ? lock_times_.at(table) : 0;
  };
  std::set<ObjectId> held_back;
  for (const auto& [table, entry] : entries_) {
    if (!entry.due_since || *entry.due_since + entry.period() > now || locked_.contains(table))
      continue;
    std::optional<Duration> wait;
    for (const ObjectId member : entry.members) {
      if (!locked_.contains(member)) continue;
      // A first job may take any time.
      wait = std::max(wait.value_or(0), lock_times_.contains(member)
                                            ? lock_time(member)
                                            : std::numeric_limits<Duration>::max());
    }
    for (const ObjectId member : entry.members) {
      if (wait && member != table && lock_time(member) >= *wait) held_back.insert(member);
    }
  }
  return held_back;
}

// A table that is late gets a row in the history, so that its lag there is never understated.
bool Scheduler::CanPassQuietly(const Entry& entry, const Tick& tick) const {
  return entry.lag < kQuietLag && !entry.due_since &&
         std::ranges::all_of(entry.members, [&](ObjectId table) {
           const auto compiled = pipelines_.FindCompiled(table, snapshot_->catalog);
           const std::optional<store::RegionState>& region = snapshot_->Progress(table).region;
           const Duration longest = region && region->glides() ? kQuietLag : kLongestQuiet;
           return compiled && IsUpToDate(table, *compiled, tick, pipelines_, *snapshot_) &&
                  tick.data_timestamp - *pipelines_.DataTimestamp(table, *snapshot_) <= entry.lag &&
                  tick.data_timestamp - *snapshot_->Progress(table).data_timestamp < longest;
         });
}

const std::string& Scheduler::WarehouseOf(ObjectId table, const Run& run) const {
  return run.tick().pinned->catalog.Get(table).dynamic()->warehouse;
}

// When a warehouse is full, the table whose lag runs out first goes first.
std::vector<Job> Scheduler::StartReadyJobs() {
  std::vector<std::tuple<Instant, ObjectId, Run*>> ready;
  for (Run& run : runs_) {
    for (const ObjectId table : run.ready()) {
      const Duration lag = effective_lags_.contains(table) ? effective_lags_.at(table) : 0;
      ready.emplace_back(run.tick().data_timestamp + lag, table, &run);
    }
  }
  std::ranges::sort(ready);
  std::vector<Job> jobs;
  for (const auto& [deadline, table, run] : ready) {
    const std::string& warehouse = WarehouseOf(table, *run);
    if (warehouse_load_[warehouse] >= ConcurrencyOf(warehouse, snapshot_->catalog)) continue;
    ++warehouse_load_[warehouse];
    running_[table] = run;
    jobs.push_back(run->Start(table));
  }
  return jobs;
}

void Scheduler::Finish(const JobResult& result) {
  const Outcome& outcome = result.outcome;
  Run& run = *running_.extract(outcome.table).mapped();
  --warehouse_load_[WarehouseOf(outcome.table, run)];
  const Instant now = pipelines_.store().clock().Now();
  locked_.erase(outcome.table);
  lock_times_[outcome.table] = now - outcome.data_timestamp;
  if (const auto found = entries_.find(outcome.table); found != entries_.end()) {
    Entry& entry = found->second;
    RecordSkippedTicks(outcome, entry);
    const Instant began = std::min(entry.due_since.value_or(now), outcome.data_timestamp);
    entry.latency = std::max(now - began, entry.latency - entry.latency / 8);
    entry.due_since.reset();
  }
  run.Finish(result);
  runs_.remove_if([](const Run& candidate) { return candidate.done(); });
  recheck_ = true;
}

// Of the ticks that passed while the table was refreshing, only the last is made up for.
void Scheduler::RecordSkippedTicks(const Outcome& outcome, const Entry& entry) {
  if (entry.lag < kQuietLag) return;
  const Instant now = pipelines_.store().clock().Now();
  const Duration period = std::max(entry.period(), PeriodFor(kQuietLag, 0));
  std::vector<Outcome> skipped;
  for (Instant tick = TickAfter(outcome.data_timestamp, period); tick + period <= now;
       tick += period) {
    skipped.push_back({outcome.table, Trigger::kScheduled, tick, {}, now, now, State::kSkipped});
  }
  RecordAlone(skipped, pipelines_);
}

}  // namespace firn::refresh
