#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "refresh/drive.h"
#include "session/quality/scheduled_run.h"
#include "session/tasks/task_settings.h"

namespace firn::session {

// Decides when the data metric functions of each table and view run. It starts no thread and never
// sleeps. Ticks that were missed while nothing polled make one run together.
class MetricScheduler : public refresh::TaskSource {
 public:
  MetricScheduler(refresh::Pipelines& pipelines, store::Channel& channel)
      : pipelines_(pipelines), channel_(channel) {}

  std::vector<refresh::Work> Poll(Instant now) override;
  std::optional<Instant> next_due() const override;

 private:
  struct Entry {
    MetricProgress progress;
    std::optional<TaskSchedule> ticks;  // empty for a trigger
    std::optional<Instant> due;         // the next tick, or the end of a trigger's rest
    std::string attachments;            // a digest of those that are not suspended
    std::string current;                // for a trigger: that, and the table's version
    std::shared_ptr<RememberedOutcomes> remembered = std::make_shared<RememberedOutcomes>();
  };

  void Follow(const catalog::Catalog& catalog, Instant now);
  std::optional<Instant> DueTime(catalog::ObjectId relation, const Entry& entry) const;
  refresh::Work Start(catalog::ObjectId relation, Entry& entry, Instant now);
  void Finish(catalog::ObjectId relation, Instant started);

  refresh::Pipelines& pipelines_;
  store::Channel& channel_;
  catalog::Catalog catalog_;
  int64_t commit_ = -1;
  Instant next_trim_ = 0;
  std::map<catalog::ObjectId, Entry> entries_;
  std::set<catalog::ObjectId> running_;
};

}  // namespace firn::session
