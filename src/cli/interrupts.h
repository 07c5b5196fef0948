#pragma once

#include <csignal>
#include <map>
#include <vector>

namespace firn::cli {

// While it lives, these signals do not end the process. One is noted, and makes a blocking call of
// the thread that made this object fail with EINTR. Only that thread may make another.
class Interrupts {
 public:
  explicit Interrupts(const std::vector<int>& signals = {SIGINT});
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  // From any thread.
  static bool Pending();
  static void Clear();

 private:
  std::map<int, struct sigaction> previous_;
};

}  // namespace firn::cli
