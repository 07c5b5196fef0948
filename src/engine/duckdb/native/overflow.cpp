#include "engine/duckdb/native/overflow.h"

#include <atomic>
#include <mutex>
#include <set>

namespace firn::engine::duck {
namespace {

std::atomic<int64_t> last_flag_id = 0;
std::mutex flags_mutex;
std::set<int64_t> raised_flags;

}  // namespace

OverflowFlag::OverflowFlag() : id_(++last_flag_id) {}

OverflowFlag::~OverflowFlag() {
  const std::lock_guard lock(flags_mutex);
  raised_flags.erase(id_);
}

bool OverflowFlag::raised() const {
  const std::lock_guard lock(flags_mutex);
  return raised_flags.contains(id_);
}

void OverflowFlag::Raise(int64_t id) {
  const std::lock_guard lock(flags_mutex);
  raised_flags.insert(id);
}

}  // namespace firn::engine::duck
