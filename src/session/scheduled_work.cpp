#include "session/scheduled_work.h"

#include <algorithm>

#include "plan/build.h"

namespace firn::session {

ScheduledWork::ScheduledWork(refresh::Pipelines& pipelines, store::Channel& channel,
                             std::vector<const store::LockSet*> callers_locks)
    : tasks_(pipelines, channel, std::move(callers_locks)), metrics_(pipelines, channel) {}

std::vector<refresh::Work> ScheduledWork::Poll(Instant now) {
  return plan::Concat(tasks_.Poll(now), metrics_.Poll(now));
}

std::optional<Instant> ScheduledWork::next_due() const {
  const std::optional<Instant> task = tasks_.next_due();
  const std::optional<Instant> metric = metrics_.next_due();
  if (task && metric) return std::min(task, metric);
  return task ? task : metric;
}

}  // namespace firn::session
