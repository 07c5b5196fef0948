#include "refresh/status.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/duration_text.h"
#include "refresh/suspension.h"
#include "store/store.h"

namespace firn::refresh {
namespace {

constexpr const char* kNoReader = "no dynamic table with a lag reads it";

std::string StatusDetail(const TableStatus& status, const store::Snapshot& snapshot) {
  const store::RefreshProgress& progress = snapshot.Progress(status.table);
  if (progress.failures > 0) return fmt::format("failed refreshes in a row: {}", progress.failures);
  if (progress.last_attempt > status.data_timestamp) return "its last refresh did not succeed";
  if (!status.data_timestamp) return "not initialized";
  if (!snapshot.catalog.Get(status.table).dynamic()->scheduled()) return "SCHEDULER = DISABLE";
  return status.target ? "" : kNoReader;
}

// A suspended reader does not keep its DOWNSTREAM inputs fresh.
std::map<ObjectId, Duration> LagsWithout(const std::map<ObjectId, Suspension>& suspended,
                                         const Graph& graph) {
  std::map<ObjectId, Duration> lags;
  const Ids& tables = graph.DynamicTables();
  for (auto table = tables.rbegin(); table != tables.rend(); ++table) {
    if (suspended.contains(*table)) continue;
    if (const auto own = graph.catalog().Get(*table).dynamic()->target_lag) lags[*table] = *own;
    const auto found = lags.find(*table);
    if (found == lags.end()) continue;
    for (const ObjectId upstream : graph.Prerequisites(*table)) {
      Duration& lag = lags.try_emplace(upstream, found->second).first->second;
      lag = std::min(lag, found->second);
    }
  }
  return lags;
}

}  // namespace

std::map<ObjectId, Duration> EffectiveLags(const Graph& graph) { return LagsWithout({}, graph); }

std::optional<std::string> TargetLagText(const catalog::DynamicDefinition& definition) {
  if (!definition.scheduled()) return std::nullopt;
  return definition.target_lag ? FormatDuration(*definition.target_lag) : "DOWNSTREAM";
}

std::string_view ResolvedMode(const catalog::DynamicDefinition& definition,
                              std::string_view full_reason) {
  using catalog::RefreshMode;
  if (!full_reason.empty()) return catalog::NameOf(RefreshMode::kFull);
  const RefreshMode mode = definition.configured_mode;
  return catalog::NameOf(mode == RefreshMode::kAuto ? RefreshMode::kAdaptive : mode);
}

std::string_view NameOf(Health health) {
  return std::array{"OK", "LATE", "SUSPENDED", "UNSCHEDULED"}.at(static_cast<size_t>(health));
}

std::vector<TableStatus> CurrentStatus(Pipelines& pipelines, const store::Snapshot& snapshot) {
  const auto graph = pipelines.GraphOf(snapshot.catalog);
  const std::map<ObjectId, Suspension> suspensions = Suspensions(*graph, snapshot);
  std::map<ObjectId, Duration> targets = LagsWithout(suspensions, *graph);
  const std::map<ObjectId, Duration> declared = EffectiveLags(*graph);
  for (const auto& entry : declared) {
    if (suspensions.contains(entry.first)) targets.insert(entry);
  }
  const Instant now = pipelines.store().clock().Now();
  std::vector<TableStatus> all;
  for (const ObjectId table : graph->DynamicTables()) {
    TableStatus status{table, Health::kUnscheduled, pipelines.DataTimestamp(table, snapshot)};
    const Instant since = status.data_timestamp.value_or(snapshot.catalog.Get(table).created_on);
    status.lag = std::max<Duration>(now - since, 0);
    if (const auto target = targets.find(table); target != targets.end()) {
      status.target = target->second;
      status.health = status.lag > target->second ? Health::kLate : Health::kOk;
    }
    status.detail = StatusDetail(status, snapshot);
    if (const auto suspension = suspensions.find(table); suspension != suspensions.end()) {
      status.health = Health::kSuspended;
      status.detail = suspension->second.Message(snapshot.catalog);
    }
    if (!status.target && status.detail == kNoReader && declared.contains(table))
      status.detail = "its readers are suspended";
    if (since > now + kSecond) {
      status.detail += status.detail.empty() ? "" : "; ";
      status.detail += "its data timestamp lies in the future: the clock has been set back";
    }
    status.region = snapshot.Progress(table).region;
    all.push_back(std::move(status));
  }
  return all;
}

}  // namespace firn::refresh
