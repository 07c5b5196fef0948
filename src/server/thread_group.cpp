#include "server/thread_group.h"

#include "base/large_stack.h"

namespace firn::server {

void ThreadGroup::Start(std::function<void()> work) {
  {
    const std::lock_guard lock(mutex_);
    ++size_;
  }
  try {
    StartOnLargeStack([this, work = std::move(work)]() mutable {
      work();
      work = nullptr;  // what it holds must be gone when Join returns
      Leave();
    });
  } catch (...) {
    Leave();
    throw;
  }
}

int ThreadGroup::size() const {
  const std::lock_guard lock(mutex_);
  return size_;
}

void ThreadGroup::Join() {
  std::unique_lock lock(mutex_);
  emptied_.wait(lock, [&] { return size_ == 0; });
}

void ThreadGroup::Leave() {
  const std::lock_guard lock(mutex_);
  if (--size_ == 0) emptied_.notify_all();
}

}  // namespace firn::server
