#pragma once

#include <map>
#include <mutex>
#include <string>

#include "base/clock.h"
#include "base/sha256.h"

namespace firn::server {

// Makes a guesser wait. After some failures in a row each further one doubles the pause, up to a
// quarter of an hour. Names that no user has count alike. Thread-safe.
class LoginThrottle {
 public:
  struct Attempt {
    std::string name;
    std::string address;
  };

  // Zero if the attempt may be made now.
  Duration PauseLeft(const Attempt& attempt, Duration now) const;
  void Failed(const Attempt& attempt, Duration now);
  void Succeeded(const Attempt& attempt);

 private:
  struct Record {
    int failures = 0;
    Duration last_failure = 0;
  };

  mutable std::mutex mutex_;
  std::map<Sha256Digest, Record> records_;
  Duration last_sweep_ = 0;
};

}  // namespace firn::server
