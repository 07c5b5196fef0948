#include "refresh/predict.h"

#include <algorithm>

#include "refresh/table_refresh.h"
#include "store/store.h"

namespace firn::refresh {
namespace {

// How much an incremental refresh changes cannot be known beforehand; a rebuild replaces every row.
store::Mark MarkAfter(const Route& route, store::Mark mark) {
  if (route.action == Action::kNoData) return mark;
  const int64_t replaced = route.action == Action::kReinitialize ? mark.rows() : 0;
  return {mark.version + 1, mark.total_added + replaced, mark.total_removed + replaced,
          replaced > 0 ? 0 : mark.snapshot};
}

// Readers are compiled against the table's new columns, and need it to be initialized.
void PretendRefreshed(catalog::Object table, const Compiled& compiled, Instant data_timestamp,
                      store::Transaction& transaction) {
  store::RefreshProgress progress = transaction.snapshot().Progress(table.id);
  progress.data_timestamp = data_timestamp;
  transaction.PutProgress(table.id, std::move(progress));
  if (table.table().columns == compiled.columns) return;
  AdoptColumns(compiled, table.table());
  transaction.Put(std::move(table));
}

Prediction PredictOne(ObjectId id, Tick& tick, Pipelines& pipelines,
                      store::Transaction& transaction) {
  const store::Snapshot& snapshot = transaction.snapshot();
  const catalog::Object table = snapshot.catalog.Get(id);
  const auto compiled = PrepareRefresh(id, pipelines, transaction);
  Target target = tick.TargetFor(id, *compiled, snapshot);
  // Under another definition it is rebuilt anyway, and a source may not be on its cluster yet.
  if (snapshot.Progress(id).fingerprint == compiled->fingerprint)
    PinSnapshots(target, *tick.snapshots, transaction);
  Prediction prediction{.first = !snapshot.Progress(id).data_timestamp,
                        .route = ChooseRoute(table, *compiled, target, snapshot, transaction),
                        .full_reason = compiled->full_reason};
  tick.refreshed[id] = MarkAfter(prediction.route, snapshot.Table(id).head);
  PretendRefreshed(table, *compiled, tick.data_timestamp, transaction);
  return prediction;
}

}  // namespace

Ids AffectedTables(const std::set<ObjectId>& changed, const Graph& before, const Graph& after) {
  const auto warehouse = [](const catalog::Object& table, const Graph& graph) {
    return graph.catalog().Find(catalog::kAccount, catalog::NameSpace::kWarehouse,
                                table.dynamic()->warehouse) != nullptr;
  };
  Ids affected = after.DynamicTables();
  std::erase_if(affected, [&](ObjectId id) {
    if (!before.catalog().IsLive(id)) return false;
    const Ids lineage = after.Definitions(id);
    const catalog::Object& table = after.catalog().Get(id);
    return lineage == before.Definitions(id) &&
           warehouse(table, before) == warehouse(table, after) &&
           std::ranges::none_of(lineage, [&](ObjectId read) { return changed.contains(read); });
  });
  return affected;
}

std::map<ObjectId, Prediction> Predict(const Ids& tables, Pipelines& pipelines,
                                       store::Transaction& transaction) {
  const auto graph = pipelines.GraphOf(transaction.catalog());
  const store::Transaction::Trial trial(transaction);
  Tick tick = TickWithin(transaction, Trigger::kManual);
  std::map<ObjectId, Prediction> predictions;
  for (const ObjectId table : graph->WithPrerequisites(tables)) {
    try {
      for (const ObjectId upstream : graph->Prerequisites(table)) {
        if (predictions.at(upstream).failure) throw UpstreamFailure(upstream, graph->catalog());
      }
      predictions[table] = PredictOne(table, tick, pipelines, transaction);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kCancelled) throw;
      predictions[table].failure = error;
    }
  }
  return predictions;
}

}  // namespace firn::refresh
