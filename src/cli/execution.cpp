#include "cli/execution.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "cli/interrupts.h"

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

session::Result ExecuteInterruptibly(session::Session& session, std::string_view statement,
                                     const std::function<void()>& on_tick,
                                     std::vector<TypedValue> values) {
  const std::jthread watcher = StartTicking([&] {
    if (Interrupts::Pending()) session.Cancel();
    if (on_tick) on_tick();
  });
  try {
    return session.Execute(statement, std::move(values));
  } catch (const Error&) {
    throw;
  } catch (const std::exception& failure) {
    throw Error(ErrorCode::kInternal, std::string("internal error: ") + failure.what());
  }
}

}  // namespace firn::cli
