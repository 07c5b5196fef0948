#pragma once

#include <functional>
#include <string_view>
#include <thread>

#include "session/session.h"

namespace firn::cli {

// Calls `on_tick` many times a second, until the thread is destroyed.
std::jthread StartTicking(std::function<void()> on_tick);

// Runs one statement, and cancels it if an interrupt is pending. Meanwhile `on_tick` is called from
// another thread many times a second. Every failure is thrown as an Error.
session::Result ExecuteInterruptibly(session::Session& session, std::string_view statement,
                                     const std::function<void()>& on_tick = {},
                                     std::vector<TypedValue> values = {});

}  // namespace firn::cli
