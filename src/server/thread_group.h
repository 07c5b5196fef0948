#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

namespace firn::server {

// Threads with large stacks, which destruction waits for. Thread-safe.
class ThreadGroup {
 public:
  ThreadGroup() = default;
  ThreadGroup(const ThreadGroup&) = delete;
  ThreadGroup& operator=(const ThreadGroup&) = delete;
  ~ThreadGroup() { Join(); }

  // Throws if the system has no thread left. `work` must not throw.
  void Start(std::function<void()> work);
  int size() const;
  void Join();

 private:
  void Leave();

  mutable std::mutex mutex_;
  std::condition_variable emptied_;
  int size_ = 0;
};

}  // namespace firn::server
