#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "catalog/object.h"

namespace firn::store {

class Channel;
class LockSet;

// Held by whoever creates, drops or renames an object. The lock of a table, under its id, is held
// by whoever changes its rows, its definition or its refresh progress. Readers take no locks.
constexpr catalog::ObjectId kNamesLock = -1;

// Who holds which lock. Thread-safe; used through LockSet.
class LockTable {
  friend class LockSet;
  std::mutex mutex_;
  std::condition_variable released_;
  std::map<catalog::ObjectId, const LockSet*> holders_;
  std::map<const LockSet*, std::vector<catalog::ObjectId>> waiting_;
};

// The exclusive locks of one statement, transaction or refresh; released on destruction. Take them
// before starting the Transaction that relies on them, so that it sees the last holder's work.
class LockSet {
 public:
  explicit LockSet(LockTable& table) : table_(table) {}
  LockSet(const LockSet&) = delete;
  LockSet& operator=(const LockSet&) = delete;
  ~LockSet();

  // Waits until all can be had at once. Throws on a deadlock, when the channel is cancelled, or
  // after its lock_timeout.
  void Acquire(const std::vector<catalog::ObjectId>& ids, const Channel& channel);
  bool TryAcquire(const std::vector<catalog::ObjectId>& ids);
  void Release(catalog::ObjectId id);
  // Whether another waits for one of these locks.
  bool IsAwaited() const;

 private:
  bool TakeIfFree(const std::vector<catalog::ObjectId>& ids);
  bool WaitsForItself() const;

  LockTable& table_;
  std::set<catalog::ObjectId> held_;
};

}  // namespace firn::store
