#pragma once

#include <optional>
#include <vector>

#include "session/quality/metric_scheduler.h"
#include "session/tasks/task_scheduler.h"

namespace firn::session {

// All that runs on the scheduler's clock besides refreshes: tasks and data metric functions.
class ScheduledWork : public refresh::TaskSource {
 public:
  // `callers_locks` are held by whoever waits for the scheduler to stop.
  ScheduledWork(refresh::Pipelines& pipelines, store::Channel& channel,
                std::vector<const store::LockSet*> callers_locks = {});

  std::vector<refresh::Work> Poll(Instant now) override;
  std::optional<Instant> next_due() const override;

 private:
  TaskScheduler tasks_;
  MetricScheduler metrics_;
};

}  // namespace firn::session
