#include "refresh/tick.h"

#include <algorithm>

#include "refresh/pipelines.h"

namespace firn::refresh {

Target Tick::TargetFor(const Compiled& compiled, const store::Snapshot& current) const {
  Target target{data_timestamp};
  for (const plan::TableId source : compiled.sources) {
    const store::TableState* then = pinned->FindTable(source);
    if (const auto done = refreshed.find(source); done != refreshed.end()) {
      target.sources[source] = done->second;
    } else {
      target.sources[source] = (then != nullptr ? *then : current.Table(source)).head;
    }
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
