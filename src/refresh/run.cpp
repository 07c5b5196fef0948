#include "refresh/run.h"

#include <algorithm>
#include <utility>

#include "refresh/frozen/closing.h"
#include "refresh/history.h"
#include "refresh/table_refresh.h"
#include "store/journal.h"
#include "store/store.h"

namespace firn::refresh {

namespace {

void Include(const Outcome& part, Outcome& whole) {
  if (whole.action == Action::kNoData) whole.action = part.action;
  whole.inserted += part.inserted;
  whole.deleted += part.deleted;
}

// After DDL nothing is compiled, and each unchanged table would take a job and a commit.
void CompileMissing(const Ids& tables, const catalog::Catalog& catalog, Pipelines& pipelines,
                    store::Channel& channel, std::set<ObjectId>& failed) {
  std::optional<store::Transaction> transaction;
  for (const ObjectId table : tables) {
    if (pipelines.FindCompiled(table, catalog)) continue;
    try {
      if (!transaction) transaction.emplace(channel);
      PrepareRefresh(table, pipelines, *transaction);
    } catch (const Error&) {
      failed.insert(table);  // its job meets the error again, and records it
      transaction.reset();
    }
  }
}

}  // namespace

JobResult Perform(const Job& job, Pipelines& pipelines, store::Channel& channel) {
  const store::SnapshotPtr before = pipelines.store().Latest();
  Outcome outcome = BeginOutcome(job.table, job.tick, pipelines, *before);
  try {
    if (job.failed_upstream) throw UpstreamFailure(*job.failed_upstream, before->catalog);
    const Closings closings = CloseFinishedPeriods(job, pipelines, channel);
    store::Transaction transaction(channel);
    outcome.previous_timestamp = pipelines.DataTimestamp(job.table, transaction.snapshot());
    outcome.remark = closings.warning;
    RefreshTable(job.tick, closings.settled_until, pipelines, transaction, outcome);
    transaction.Commit();
    for (const Outcome& closing : closings.outcomes) Include(closing, outcome);
    return {outcome, transaction.snapshot().Table(job.table).head};
  } catch (const Error& error) {
    outcome.error = error;
  } catch (const std::exception& error) {
    outcome.error = Error(ErrorCode::kInternal, error.what());
  }
  outcome.state =
      outcome.error->code() == ErrorCode::kCancelled ? State::kCancelled : State::kFailed;
  if (job.failed_upstream) outcome.state = State::kUpstreamFailed;
  outcome.ended = pipelines.store().clock().Now();
  RecordAlone({outcome}, pipelines);
  return {outcome};
}

Run::Run(Ids tables, Trigger trigger, std::unique_ptr<store::LockSet> locks, Pipelines& pipelines,
         store::Channel& channel)
    : tables_(std::move(tables)),
      locks_(std::move(locks)),
      tick_{trigger, pipelines.store().clock().Now(), pipelines.store().journal().Settled()},
      graph_(pipelines.GraphOf(tick_.pinned->catalog)) {
  for (const ObjectId table : tables_) {
    // Data timestamps only grow, even if the clock is set back.
    if (const std::optional<Instant> last = pipelines.DataTimestamp(table, *tick_.pinned)) {
      tick_.data_timestamp = std::max(tick_.data_timestamp, *last + kMillisecond);
    }
    size_t waiting = 0;
    for (const ObjectId upstream : graph_->CoupledUpstreams(table)) {
      if (!unfinished_upstreams_.contains(upstream)) continue;
      readers_[upstream].push_back(table);
      ++waiting;
    }
    unfinished_upstreams_[table] = waiting;
    if (waiting == 0) ready_.insert(table);
  }
  FindClosers();
  PassUnchanged(pipelines, channel);
}

void Run::FindClosers() {
  for (const ObjectId table : tables_) {
    if (!IsDueToStep(tick_.pinned->Progress(table), tick_.data_timestamp)) continue;
    for (const ObjectId member : graph_->WithPrerequisites({table}))
      closers_[member].push_back(table);
  }
}

void Run::PassUnchanged(Pipelines& pipelines, store::Channel& channel) {
  const store::Snapshot& pinned = *tick_.pinned;
  std::set<ObjectId> changing;
  // The scheduler's own thread must not wait for that.
  if (tick_.trigger != Trigger::kScheduled)
    CompileMissing(tables_, pinned.catalog, pipelines, channel, changing);
  std::vector<Outcome> unchanged;
  for (const ObjectId table : tables_) {
    const auto compiled = pipelines.FindCompiled(table, pinned.catalog);
    const std::optional<store::RegionState>& region = pinned.Progress(table).region;
    if (!changing.contains(table) && !(region && region->glides()) && compiled &&
        IsUpToDate(table, *compiled, tick_, pipelines, pinned)) {
      unchanged.push_back(BeginOutcome(table, tick_, pipelines, pinned));
      unchanged.back().action = Action::kNoData;
    } else {
      changing.insert(readers_[table].begin(), readers_[table].end());
    }
  }
  if (unchanged.empty()) return;
  RecordUnchanged(unchanged, pipelines, channel);
  for (const Outcome& outcome : unchanged) Finish({outcome, pinned.Table(outcome.table).head});
}

Job Run::Start(ObjectId table) {
  ready_.erase(table);
  Job job{table, {tick_.trigger, tick_.data_timestamp, tick_.pinned, {}, tick_.snapshots}};
  for (const ObjectId upstream : graph_->CoupledUpstreams(table)) {
    if (tick_.refreshed.contains(upstream))
      job.tick.refreshed[upstream] = tick_.refreshed[upstream];
  }
  if (failed_upstream_.contains(table)) job.failed_upstream = failed_upstream_[table];
  job.closers = closers_[table];
  return job;
}

void Run::Finish(const JobResult& result) {
  const ObjectId table = result.outcome.table;
  outcomes_.push_back(result.outcome);
  ready_.erase(table);
  locks_->Release(table);
  if (result.outcome.succeeded()) tick_.refreshed[table] = result.mark;
  for (const ObjectId reader : readers_[table]) {
    if (!result.outcome.succeeded()) failed_upstream_.try_emplace(reader, table);
    if (--unfinished_upstreams_[reader] == 0) ready_.insert(reader);
  }
}

}  // namespace firn::refresh
