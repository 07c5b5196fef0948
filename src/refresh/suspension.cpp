#include "refresh/suspension.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "catalog/active_roles.h"
#include "catalog/grants.h"
#include "store/record_codec.h"

namespace firn::refresh {
namespace {

using store::SuspendReason;

std::set<ObjectId> GrantRecordsFor(const Ids& objects, const catalog::Catalog& catalog) {
  std::set<ObjectId> holders;
  for (const ObjectId id : objects) {
    for (const auto* at = catalog.Find(id); at != nullptr; at = catalog.Find(at->parent)) {
      holders.insert(at->id);
    }
    holders.merge(std::set(catalog.RolesOf(OwnersRights(catalog.Get(id), catalog))->all));
  }
  std::set<ObjectId> records;
  for (const ObjectId holder : holders) {
    if (const auto* record = FindGrantsRecord(holder, catalog)) records.insert(record->id);
  }
  return records;
}

// Changes with any DDL on the table, on its warehouse or on anything that it reads or calls, and
// with the grants on those and the roles that their owners hold.
uint64_t DefinitionsDigest(ObjectId table, const Graph& graph) {
  store::Snapshot snapshot;
  snapshot.catalog = graph.catalog();
  Ids ids = graph.Definitions(table);
  const std::string& warehouse = snapshot.catalog.Get(table).dynamic()->warehouse;
  if (const auto* found =
          snapshot.catalog.Find(catalog::kAccount, catalog::NameSpace::kWarehouse, warehouse)) {
    ids.push_back(found->id);
  }
  std::ranges::copy(GrantRecordsFor(ids, snapshot.catalog), std::back_inserter(ids));
  std::string definitions;
  for (const ObjectId id : ids) {
    definitions += store::EncodeRecord(snapshot, {store::RecordKind::kObject, id}).value();
  }
  return std::hash<std::string>{}(definitions);
}

std::optional<Suspension> OwnSuspension(ObjectId table, const Graph& graph,
                                        const store::Snapshot& snapshot) {
  const store::RefreshProgress& progress = snapshot.Progress(table);
  if (!progress.suspended) return std::nullopt;
  if (progress.suspended == SuspendReason::kErrors &&
      progress.failed_definitions != DefinitionsDigest(table, graph)) {
    return std::nullopt;
  }
  return Suspension{*progress.suspended, progress.suspended_on.value_or(0), table};
}

}  // namespace

std::string Suspension::Code() const {
  constexpr std::array kCodes = {"USER_SUSPENDED", "SUSPENDED_DUE_TO_ERRORS",
                                 "CLONED_AUTO_SUSPENDED"};
  return fmt::format("{}{}", inherited ? "UPSTREAM_" : "", kCodes.at(static_cast<size_t>(reason)));
}

std::string Suspension::Message(const catalog::Catalog& catalog) const {
  constexpr std::array kCauses = {"by a user", "after five failed refreshes in a row",
                                  "because it is a clone"};
  return fmt::format("{} was suspended {}", catalog.QualifiedName(catalog.Get(origin)),
                     kCauses.at(static_cast<size_t>(reason)));
}

std::map<ObjectId, Suspension> Suspensions(const Graph& graph, const store::Snapshot& snapshot) {
  std::map<ObjectId, Suspension> all;
  for (const ObjectId table : graph.DynamicTables()) {
    if (const std::optional<Suspension> own = OwnSuspension(table, graph, snapshot))
      all[table] = *own;
    if (all.empty()) continue;
    for (const ObjectId upstream : graph.Prerequisites(table)) {
      if (all.contains(table) || !all.contains(upstream)) continue;
      (all[table] = all.at(upstream)).inherited = true;
    }
  }
  return all;
}

void CountFailures(const Outcome& outcome, const Graph& graph, store::RefreshProgress& progress) {
  if (outcome.succeeded()) progress.failures = 0;
  // A full disk is no fault of the table's, which must carry on once there is room.
  const bool counts = outcome.trigger == Trigger::kScheduled && outcome.state == State::kFailed &&
                      !(outcome.error && outcome.error->code() == ErrorCode::kStorage);
  if (!counts && progress.suspended != SuspendReason::kErrors) return;
  const uint64_t definitions = DefinitionsDigest(outcome.table, graph);
  if (definitions != progress.failed_definitions) {
    progress.failures = 0;
    progress.failed_definitions = definitions;
    if (progress.suspended == SuspendReason::kErrors) progress.Resume(outcome.ended);
  }
  if (counts && ++progress.failures >= kFailuresToSuspend) {
    progress.Suspend(SuspendReason::kErrors, outcome.ended);
  }
}

}  // namespace firn::refresh
