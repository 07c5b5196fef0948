#include "refresh/tick.h"

#include <algorithm>

#include "refresh/pipelines.h"

namespace firn::refresh {
namespace {

// A swap, a rename or a new view leads a table to a source that may have been half loaded before.
bool LedTo(ObjectId source, ObjectId table, const Graph& then, const catalog::Catalog& now) {
  const catalog::Catalog& before = then.catalog();
  if (before.IsCopyOf(now)) return true;
  if (!before.IsLive(source)) return false;
  if (before.IsLive(table)) return std::ranges::count(then.Sources(table), source) > 0;
  return before.QualifiedName(before.Get(source)) == now.QualifiedName(now.Get(source));
}

bool IsFilled(ObjectId source, const store::Snapshot& snapshot) {
  const store::RefreshProgress* progress = snapshot.FindProgress(source);
  return snapshot.FindTable(source) != nullptr && (progress == nullptr || progress->data_timestamp);
}

}  // namespace

Target Tick::TargetFor(ObjectId table, const Compiled& compiled,
                       const store::Snapshot& current) const {
  const Graph then(pinned->catalog);
  Target target{data_timestamp};
  for (const plan::TableId source : compiled.sources) {
    if (const auto done = refreshed.find(source); done != refreshed.end()) {
      target.sources[source] = done->second;
      continue;
    }
    const bool at_tick = IsFilled(source, *pinned) && LedTo(source, table, then, current.catalog);
    target.sources[source] = (at_tick ? *pinned : current).Table(source).head;
  }
  return target;
}

std::optional<Instant> Tick::InputsAsOf(ObjectId table, Pipelines& pipelines,
                                        const store::Snapshot& current) const {
  const auto graph = pipelines.GraphOf(current.catalog);
  const Ids prerequisites = graph->Prerequisites(table);
  std::optional<Instant> oldest;
  for (const ObjectId upstream : graph->Upstreams(table)) {
    const bool along =
        refreshed.contains(upstream) || std::ranges::count(prerequisites, upstream) > 0;
    const bool at_tick = along && current.Progress(upstream).data_timestamp <= data_timestamp;
    const store::RefreshProgress& progress = (at_tick ? current : *pinned).Progress(upstream);
    for (const std::optional<Instant>& time :
         {progress.inputs_as_of, along ? std::nullopt : progress.data_timestamp}) {
      if (time && *time < oldest.value_or(data_timestamp)) oldest = time;
    }
  }
  return oldest;
}

Tick TickWithin(const store::Transaction& transaction, Trigger trigger) {
  return {trigger, transaction.began_on(),
          std::make_shared<const store::Snapshot>(transaction.snapshot())};
}

}  // namespace firn::refresh
