#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "refresh/graph.h"
#include "store/snapshot.h"

namespace firn::plan {
class Staging;
}
namespace firn::store {
class Store;
}

namespace firn::refresh {

class Observer;
struct Compiled;

// What all who refresh a store's dynamic tables share. One for each open store. Thread-safe.
class Pipelines {
 public:
  explicit Pipelines(store::Store& store);
  // Saves the data timestamps that were advanced in memory only.
  ~Pipelines();

  store::Store& store() const { return store_; }

  // Null for none. It must outlive all the work that starts while it is set.
  void SetObserver(Observer* observer) { observer_ = observer; }
  Observer* observer() const { return observer_; }

  // These keep their results for as long as the catalog stays the same.
  std::shared_ptr<const Graph> GraphOf(const catalog::Catalog& catalog);
  std::shared_ptr<const Compiled> CompiledFor(ObjectId table, const catalog::Catalog& catalog,
                                              plan::Staging& staging);
  // Null unless it is at hand.
  std::shared_ptr<const Compiled> FindCompiled(ObjectId table, const catalog::Catalog& catalog);

  // Empty until the first refresh.
  std::optional<Instant> DataTimestamp(ObjectId table, const store::Snapshot& snapshot) const;
  // Records, without a commit, that the tables' rows still hold at that instant.
  void AdvanceIdle(const Ids& tables, Instant data_timestamp);

 private:
  void Follow(const catalog::Catalog& catalog);

  store::Store& store_;
  std::atomic<Observer*> observer_ = nullptr;
  mutable std::mutex mutex_;
  std::shared_ptr<const Graph> graph_;
  std::map<ObjectId, std::shared_ptr<const Compiled>> compiled_;
  std::unordered_map<ObjectId, Instant> idle_until_;
};

}  // namespace firn::refresh
