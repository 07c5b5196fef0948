#pragma once

#include "base/clock.h"

namespace firn::server {

// The time that deadlines are set in, since setting the system's clock does not move it.
inline Duration Uptime() {
  static const Stopwatch stopwatch;
  return stopwatch.Elapsed();
}

}  // namespace firn::server
