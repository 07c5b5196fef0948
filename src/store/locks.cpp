#include "store/locks.h"

#include <algorithm>
#include <chrono>

#include "store/channel.h"

namespace firn::store {

namespace {

// Gives free locks to those who wait for them, going round from `last`. If they raced for them
// instead, newcomers would win, and under load some would wait without end.
void HandOn(const LockSet* last,
            const std::map<const LockSet*, std::vector<catalog::ObjectId>>& waiting,
            std::map<catalog::ObjectId, const LockSet*>& holders) {
  auto next = waiting.upper_bound(last);
  for (size_t asked = 0; asked < waiting.size(); ++asked, ++next) {
    if (next == waiting.end()) next = waiting.begin();
    const LockSet* waiter = next->first;
    const auto available = [&](catalog::ObjectId id) {
      return !holders.contains(id) || holders.at(id) == waiter;
    };
    if (!std::ranges::all_of(next->second, available)) continue;
    for (const catalog::ObjectId id : next->second) holders[id] = waiter;
  }
}

}  // namespace

LockSet::~LockSet() {
  if (held_.empty()) return;
  const std::lock_guard lock(table_.mutex_);
  for (const catalog::ObjectId id : held_) table_.holders_.erase(id);
  HandOn(this, table_.waiting_, table_.holders_);
  table_.released_.notify_all();
}

void LockSet::Acquire(const std::vector<catalog::ObjectId>& ids, const Channel& channel) {
  constexpr std::chrono::milliseconds kCancelPoll(50);
  std::unique_lock lock(table_.mutex_);
  const Stopwatch waited;
  while (!TakeIfFree(ids)) {
    channel.ThrowIfCancelled();
    if (channel.lock_timeout && waited.Elapsed() >= *channel.lock_timeout) {
      throw Error(ErrorCode::kLockConflict,
                  "another transaction still holds a lock that this statement needs, and "
                  "LOCK_TIMEOUT has passed");
    }
    table_.waiting_[this] = ids;
    const auto held_by_caller = [&](catalog::ObjectId id) {
      return std::ranges::any_of(channel.callers_locks, [id](const LockSet* caller) {
        return caller->held_.contains(id);
      });
    };
    const bool deadlocked = WaitsForItself() || std::ranges::any_of(ids, held_by_caller);
    if (!deadlocked) table_.released_.wait_for(lock, kCancelPoll);
    table_.waiting_.erase(this);
    if (deadlocked) {
      throw Error(ErrorCode::kLockConflict,
                  "deadlock: another transaction holds a table that this statement needs, and "
                  "waits for one that this transaction holds; roll back and try again");
    }
  }
}

bool LockSet::TryAcquire(const std::vector<catalog::ObjectId>& ids) {
  const std::lock_guard lock(table_.mutex_);
  return TakeIfFree(ids);
}

void LockSet::Release(catalog::ObjectId id) {
  const std::lock_guard lock(table_.mutex_);
  if (held_.erase(id) > 0) table_.holders_.erase(id);
  HandOn(this, table_.waiting_, table_.holders_);
  table_.released_.notify_all();
}

bool LockSet::IsAwaited() const {
  const std::lock_guard lock(table_.mutex_);
  return std::ranges::any_of(table_.waiting_, [&](const auto& waiter) {
    return std::ranges::any_of(waiter.second, [&](auto id) { return held_.contains(id); });
  });
}

bool LockSet::TakeIfFree(const std::vector<catalog::ObjectId>& ids) {
  const auto taken = [&](catalog::ObjectId id) {
    return table_.holders_.contains(id) && table_.holders_.at(id) != this;
  };
  if (std::any_of(ids.begin(), ids.end(), taken)) return false;
  for (const catalog::ObjectId id : ids) {
    table_.holders_[id] = this;
    held_.insert(id);
  }
  return true;
}

bool LockSet::WaitsForItself() const {
  std::set<const LockSet*> seen;
  std::vector<const LockSet*> unvisited = {this};
  while (!unvisited.empty()) {
    const auto waiter = table_.waiting_.find(unvisited.back());
    unvisited.pop_back();
    if (waiter == table_.waiting_.end()) continue;
    for (const catalog::ObjectId id : waiter->second) {
      const auto holder = table_.holders_.find(id);
      if (holder == table_.holders_.end() || holder->second == waiter->first) continue;
      if (holder->second == this) return true;
      if (seen.insert(holder->second).second) unvisited.push_back(holder->second);
    }
  }
  return false;
}

}  // namespace firn::store
