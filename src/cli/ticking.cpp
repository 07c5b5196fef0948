#include "cli/ticking.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace firn::cli {

std::jthread StartTicking(std::function<void()> on_tick) {
  return std::jthread([on_tick = std::move(on_tick)](const std::stop_token& finished) {
    constexpr std::chrono::milliseconds kTick(50);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_for(lock, finished, kTick, [&] { return finished.stop_requested(); })) {
      on_tick();
    }
  });
}

}  // namespace firn::cli
