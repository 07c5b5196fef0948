#include "server/auth/throttle.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace firn::server {
namespace {

constexpr Duration kFirstPause = 5 * kSecond;
constexpr Duration kLongestPause = 15 * kMinute;
constexpr Duration kMemory = kHour;

struct Tally {
  Sha256Digest key;
  int free_failures = 0;
};

// One address cannot lock a user out everywhere, and many cannot guess without end.
std::array<Tally, 2> TalliesOf(const LoginThrottle::Attempt& attempt) {
  const std::string name = AsciiUpper(attempt.name);
  return {{{Sha256(attempt.address + " " + name), 5}, {Sha256(" " + name), 200}}};
}

}  // namespace

Duration LoginThrottle::PauseLeft(const Attempt& attempt, Duration now) const {
  constexpr int kMostDoublings = 20;
  const std::lock_guard lock(mutex_);
  Duration left = 0;
  for (const auto& [key, free_failures] : TalliesOf(attempt)) {
    const auto found = records_.find(key);
    if (found == records_.end() || found->second.failures < free_failures) continue;
    const int doublings = std::min(found->second.failures - free_failures, kMostDoublings);
    const Duration pause = std::min(kFirstPause << doublings, kLongestPause);
    left = std::max(left, found->second.last_failure + pause - now);
  }
  return left;
}

void LoginThrottle::Failed(const Attempt& attempt, Duration now) {
  const std::lock_guard lock(mutex_);
  if (now - last_sweep_ > kMinute) {
    std::erase_if(records_,
                  [&](const auto& entry) { return now - entry.second.last_failure > kMemory; });
    last_sweep_ = now;
  }
  for (const Tally& tally : TalliesOf(attempt)) {
    Record& record = records_[tally.key];
    record = {record.failures + 1, now};
  }
}

void LoginThrottle::Succeeded(const Attempt& attempt) {
  const std::lock_guard lock(mutex_);
  for (const Tally& tally : TalliesOf(attempt)) records_.erase(tally.key);
}

}  // namespace firn::server
