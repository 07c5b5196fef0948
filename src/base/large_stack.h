#pragma once

#include <functional>

namespace firn {

// Runs `work` on a thread whose stack holds the recursion over the deepest statement that the
// parser accepts. Waits for it, and rethrows what it throws.
void RunOnLargeStack(const std::function<void()>& work);

// The same without waiting. `work` must not throw.
void StartOnLargeStack(std::function<void()> work);

}  // namespace firn
