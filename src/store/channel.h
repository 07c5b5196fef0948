#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"
#include "engine/engine.h"

namespace firn::store {

class LockSet;
class Store;

// One worker's line to the store: an engine connection, and a way to cancel what runs on it.
// Used by one thread at a time, except where noted.
class Channel {
 public:
  explicit Channel(Store& store);

  Store& store() const { return store_; }
  engine::Connection& connection() const { return *connection_; }

  // Another channel for work done in parallel on this one's behalf, and cancelled with it.
  Channel& Branch(size_t index);

  // From any thread. Cancel holds until Reset; call it again while the work has not yet stopped.
  void Cancel();
  std::optional<double> Progress();

  // Commits record it, so that time travel can find a statement.
  std::string statement_id;
  // The locks of the transactions that cannot end before this channel's work has.
  std::vector<const LockSet*> callers_locks;
  std::optional<Duration> lock_timeout;  // for each wait

  void Reset();
  void ThrowIfCancelled() const;

 private:
  Store& store_;
  std::unique_ptr<engine::Connection> connection_;
  std::atomic<bool> cancelled_ = false;
  std::mutex branches_mutex_;
  std::vector<std::unique_ptr<Channel>> branches_;
};

}  // namespace firn::store
