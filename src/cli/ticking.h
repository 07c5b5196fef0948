#pragma once

#include <functional>
#include <thread>

namespace firn::cli {

// Calls `on_tick` many times a second, until the thread is destroyed.
std::jthread StartTicking(std::function<void()> on_tick);

}  // namespace firn::cli
