#include "refresh/history.h"

#include <algorithm>
#include <utility>

#include "base/json/builder.h"
#include "base/log/log.h"
#include "base/query_id.h"
#include "base/value_text.h"
#include "refresh/graph_history.h"
#include "refresh/observer.h"
#include "refresh/pipelines.h"
#include "refresh/suspension.h"
#include "store/journal.h"
#include "store/store.h"
#include "store/transaction.h"

namespace firn::refresh {
namespace {

Value StateCode(const Outcome& outcome) {
  if (outcome.succeeded()) return "SUCCESS";
  if (outcome.state == State::kUpstreamFailed) return "UPSTREAM_FAILED";
  if (outcome.state == State::kSkipped) return "NOT_EFFECTIVE_TICK_TO_REFRESH";
  return FormatErrorCode(outcome.error->code());
}

std::string Statistics(const Outcome& outcome) {
  json::ObjectBuilder statistics;
  statistics
      .Add("queuedTimeMs",
           std::max<Duration>(outcome.started - outcome.data_timestamp, 0) / kMillisecond)
      .Add("compilationTimeMs", outcome.compilation / kMillisecond)
      .Add("executionTimeMs", outcome.execution / kMillisecond);
  if (outcome.succeeded()) {
    statistics.Add("numInsertedRows", outcome.inserted).Add("numDeletedRows", outcome.deleted);
    for (const char* name : {"numCopiedRows", "numAddedPartitions", "numRemovedPartitions"}) {
      statistics.Add(name, 0);
    }
    if (outcome.held_back) statistics.Add("numHeldBackRows", *outcome.held_back);
  }
  return statistics.Build();
}

Value Inputs(const Outcome& outcome, const catalog::Catalog& catalog) {
  if (outcome.inputs.empty()) return {};
  std::vector<std::string> items;
  for (const InputChange& input : outcome.inputs) {
    const catalog::Object& source = catalog.Get(input.table);
    json::ObjectBuilder counts;
    counts.Add("numRegisteredRows", input.added).Add("numUnregisteredRows", input.removed);
    items.push_back(json::ObjectBuilder()
                        .Add("name", catalog.QualifiedName(source))
                        .Add("kind", InputKind(source))
                        .AddJson("statistics", counts.Build())
                        .Build());
  }
  return json::ArrayOf(items);
}

Value LastDependency(const Outcome& outcome, Pipelines& pipelines,
                     const store::Snapshot& snapshot) {
  std::optional<std::pair<Instant, ObjectId>> last;
  for (const ObjectId upstream : pipelines.GraphOf(snapshot.catalog)->Upstreams(outcome.table)) {
    const std::optional<Instant> timestamp = pipelines.DataTimestamp(upstream, snapshot);
    if (timestamp)
      last = std::max(last, {{std::min(*timestamp, outcome.data_timestamp), upstream}});
  }
  if (!last) return {};
  return json::ObjectBuilder()
      .Add("qualified_name", snapshot.catalog.QualifiedName(snapshot.catalog.Get(last->second)))
      .Add("data_timestamp", HistoryTimeText(last->first))
      .Build();
}

Value ReasonOf(const Outcome& outcome) {
  const bool both = !outcome.remark.empty() && !outcome.reason.empty();
  const std::string text = outcome.remark + (both ? "; " : "") + outcome.reason;
  return text.empty() ? Value() : Value(text);
}

Row RowOf(const Outcome& outcome, Pipelines& pipelines, const store::Snapshot& snapshot) {
  const catalog::DynamicDefinition& definition = *snapshot.catalog.Get(outcome.table).dynamic();
  const auto or_null = [](std::optional<int64_t> value) { return value ? Value(*value) : Value(); };
  const bool builds = outcome.action == Action::kReinitialize || !outcome.previous_timestamp;
  return {outcome.table,
          std::string(NameOf(outcome.state)),
          StateCode(outcome),
          outcome.error ? Value(outcome.error->what()) : Value(),
          NewQueryId(outcome.started),
          outcome.data_timestamp,
          or_null(outcome.previous_timestamp),
          outcome.started,
          outcome.ended,
          or_null(definition.target_lag),
          LastDependency(outcome, pipelines, snapshot),
          Statistics(outcome),
          outcome.action ? Value(std::string(NameOf(*outcome.action))) : Value(),
          std::string(NameOf(outcome.trigger)),
          builds && !definition.initialization_warehouse.empty()
              ? definition.initialization_warehouse
              : definition.warehouse,
          Inputs(outcome, snapshot.catalog),
          ReasonOf(outcome)};
}

store::RefreshProgress AfterAttempt(const Outcome& outcome, Pipelines& pipelines,
                                    const store::Snapshot& snapshot) {
  store::RefreshProgress progress = snapshot.Progress(outcome.table);
  CountFailures(outcome, *pipelines.GraphOf(snapshot.catalog), progress);
  // A tick that was cut short, as by a shutdown, is still due.
  const bool attempted = outcome.state != State::kSkipped && outcome.state != State::kCancelled;
  if (attempted) progress.last_attempt = outcome.data_timestamp;
  return progress;
}

store::RefreshProgress Advanced(const Outcome& outcome, const store::Snapshot& snapshot) {
  store::RefreshProgress progress = snapshot.Progress(outcome.table);
  progress.data_timestamp = outcome.data_timestamp;
  return progress;
}

// False if that log cannot take them, as when one ends a suspension, which the graph's history
// notes.
bool RecordInTickLog(const std::vector<Outcome>& outcomes, Pipelines& pipelines,
                     const std::string& statement_id) {
  store::Store& store = pipelines.store();
  const store::SnapshotPtr before = store.Latest();
  store::Snapshot after = *before;
  std::set<store::JournalKey> keys;
  for (const Outcome& outcome : outcomes) {
    after.SetProgress(outcome.table, Advanced(outcome, after));
    after.SetProgress(outcome.table, AfterAttempt(outcome, pipelines, after));
    if (after.Progress(outcome.table).suspended != before->Progress(outcome.table).suspended)
      return false;
    keys.insert({store::RecordKind::kProgress, outcome.table});
  }
  std::vector<Row> rows;
  for (const Outcome& outcome : outcomes) rows.push_back(RowOf(outcome, pipelines, after));
  if (!store.journal().CommitTick({after, keys, statement_id}, *before, std::move(rows),
                                  store.clock()))
    return false;
  if (Observer* observer = pipelines.observer()) {
    for (const Outcome& outcome : outcomes)
      observer->Refreshed(after.catalog.QualifiedName(after.catalog.Get(outcome.table)), outcome);
  }
  return true;
}

}  // namespace

std::string HistoryTimeText(Instant instant) {
  return FormatValue(kHistoryTime, instant, TimeZone::Named("UTC"));
}

std::string_view InputKind(const catalog::Object& relation) {
  if (relation.As<catalog::View>() != nullptr) return "VIEW";
  return relation.dynamic() != nullptr ? "DYNAMIC_TABLE" : "TABLE";
}

void Record(const std::vector<Outcome>& outcomes, Pipelines& pipelines,
            store::Transaction& transaction) {
  std::vector<Row> rows;
  std::optional<Instant> graph_changed;
  for (const Outcome& outcome : outcomes) {
    const store::Snapshot& snapshot = transaction.snapshot();
    rows.push_back(RowOf(outcome, pipelines, snapshot));
    store::RefreshProgress progress = AfterAttempt(outcome, pipelines, snapshot);
    // Just after the refresh, which still belongs to the version before.
    if (progress.suspended != snapshot.Progress(outcome.table).suspended)
      graph_changed = outcome.ended + kMillisecond;
    transaction.PutProgress(outcome.table, std::move(progress));
    if (Observer* observer = pipelines.observer()) {
      const catalog::Catalog& catalog = transaction.catalog();
      transaction.AfterCommit([=, name = catalog.QualifiedName(catalog.Get(outcome.table))] {
        observer->Refreshed(name, outcome);
      });
    }
  }
  store::RefreshHistoryTable().Append(transaction.channel().connection(), rows);
  if (graph_changed) RecordGraphChanges(*graph_changed, pipelines, transaction);
}

void RecordUnchanged(const std::vector<Outcome>& outcomes, Pipelines& pipelines,
                     store::Channel& channel) {
  channel.ThrowIfCancelled();
  if (RecordInTickLog(outcomes, pipelines, channel.statement_id)) return;
  store::Transaction transaction(channel);
  for (const Outcome& outcome : outcomes)
    transaction.PutProgress(outcome.table, Advanced(outcome, transaction.snapshot()));
  Record(outcomes, pipelines, transaction);
  transaction.Commit();
}

void RecordAlone(const std::vector<Outcome>& outcomes, Pipelines& pipelines) {
  if (outcomes.empty()) return;
  try {
    store::Channel channel(pipelines.store());
    store::Transaction transaction(channel);
    Record(outcomes, pipelines, transaction);
    transaction.Commit();
  } catch (const std::exception& error) {
    LogFailure("a refresh could not be recorded", error);
  }
}

}  // namespace firn::refresh
