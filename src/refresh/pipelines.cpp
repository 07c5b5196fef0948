#include "refresh/pipelines.h"

#include <algorithm>

#include "refresh/compile.h"
#include "refresh/graph_history.h"
#include "refresh/history.h"
#include "refresh/task_log.h"
#include "store/store.h"
#include "store/transaction.h"

namespace firn::refresh {

Pipelines::Pipelines(store::Store& store)
    : store_(store), graph_(std::make_shared<Graph>(catalog::Catalog())) {
  store::RefreshHistoryTable().CreateIfMissing(store.engine());
  GraphHistoryTable().CreateIfMissing(store.engine());
  CreateTaskLog(store.engine());
}

Pipelines::~Pipelines() {
  if (idle_until_.empty()) return;
  try {
    store::Channel channel(store_);
    store::Transaction transaction(channel);
    for (const auto& [table, instant] : idle_until_) {
      const store::RefreshProgress* saved = transaction.snapshot().FindProgress(table);
      if (saved == nullptr || saved->data_timestamp >= instant) continue;
      store::RefreshProgress progress = *saved;
      progress.data_timestamp = instant;
      transaction.PutProgress(table, std::move(progress));
    }
    transaction.Commit();
  } catch (const Error&) {
    // The saved timestamps stand, and the rows hold at those too.
  }
}

void Pipelines::Follow(const catalog::Catalog& catalog) {
  if (graph_->catalog().IsCopyOf(catalog)) return;
  graph_ = std::make_shared<Graph>(catalog);
  compiled_.clear();
}

std::shared_ptr<const Graph> Pipelines::GraphOf(const catalog::Catalog& catalog) {
  const std::lock_guard lock(mutex_);
  Follow(catalog);
  return graph_;
}

std::shared_ptr<const Compiled> Pipelines::FindCompiled(ObjectId table,
                                                        const catalog::Catalog& catalog) {
  const std::lock_guard lock(mutex_);
  Follow(catalog);
  const auto found = compiled_.find(table);
  return found != compiled_.end() ? found->second : nullptr;
}

std::shared_ptr<const Compiled> Pipelines::CompiledFor(ObjectId table,
                                                       const catalog::Catalog& catalog,
                                                       plan::Staging& staging) {
  if (auto known = FindCompiled(table, catalog)) {
    if (known->reads_secrets) staging.WithholdValues();
    return known;
  }
  auto compiled = std::make_shared<const Compiled>(Compile(catalog.Get(table), catalog, staging));
  const std::lock_guard lock(mutex_);
  if (graph_->catalog().IsCopyOf(catalog)) compiled_[table] = compiled;
  return compiled;
}

std::optional<Instant> Pipelines::DataTimestamp(ObjectId table,
                                                const store::Snapshot& snapshot) const {
  const store::RefreshProgress* progress = snapshot.FindProgress(table);
  if (progress == nullptr || !progress->data_timestamp) return std::nullopt;
  const std::lock_guard lock(mutex_);
  const auto idle = idle_until_.find(table);
  if (idle == idle_until_.end()) return progress->data_timestamp;
  return std::max(*progress->data_timestamp, idle->second);
}

void Pipelines::AdvanceIdle(const Ids& tables, Instant data_timestamp) {
  const std::lock_guard lock(mutex_);
  for (const ObjectId table : tables) {
    Instant& until = idle_until_[table];
    until = std::max(until, data_timestamp);
  }
}

}  // namespace firn::refresh
