#include "session/tasks/task_scheduler.h"

#include <algorithm>
#include <utility>

#include "base/log/log.h"
#include "session/tasks/task_graph.h"
#include "store/store.h"

namespace firn::session {
namespace {

constexpr size_t kMostGraphsAtOnce = 16;
// Between two looks at a triggered task's condition, however often others commit.
constexpr Duration kTriggerPause = kSecond;

// Whether the graph ran, or would have.
bool RunScheduledGraph(const GraphRequest& request, refresh::Pipelines& pipelines,
                       const TaskCaller& caller) {
  try {
    store::LockSet running(pipelines.store().locks());
    running.Acquire({RunLockOf(request.root)}, caller.channel);
    return RunTaskGraph(request, pipelines, caller).ran;
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error == nullptr || error->code() != ErrorCode::kCancelled) {
      LogFailure("a task's run could not be recorded", failure);
    }
    return true;
  }
}

}  // namespace

void TaskScheduler::Follow(const catalog::Catalog& catalog) {
  catalog_ = catalog;
  std::map<catalog::ObjectId, Entry> known = std::exchange(entries_, {});
  std::optional<std::map<catalog::ObjectId, refresh::TaskProgress>> saved;
  for (const catalog::Object* object : catalog.All()) {
    const auto* task = object->As<catalog::Task>();
    if (task == nullptr || !catalog.IsLive(object->id) || !IsStarted(*object, catalog) ||
        !IsRootTask(*object, catalog)) {
      continue;
    }
    Entry& entry = entries_[object->id] = known[object->id];
    if (entry.resumed_on == task->resumed_on && entry.rest != 0) continue;
    entry = {.resumed_on = task->resumed_on.value_or(0), .schedule = ScheduleOf(*task)};
    entry.rest =
        std::stoi(TaskSetting(*task, "USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS")) * kSecond;
    if (!saved) saved = refresh::LoadTaskProgress(channel_.connection());
    const Instant settled = (*saved)[object->id].settled_until;
    entry.due = entry.schedule ? entry.schedule->NextAfter(settled, entry.resumed_on)
                               : std::optional(settled + entry.rest);
  }
}

std::optional<Instant> TaskScheduler::DueTime(catalog::ObjectId root, const Entry& entry) const {
  if (running_.contains(root) || running_.size() >= kMostGraphsAtOnce) return std::nullopt;
  return entry.schedule || entry.idle_at_commit != commit_ ? entry.due : std::nullopt;
}

std::vector<refresh::Work> TaskScheduler::Poll(Instant now) {
  const store::SnapshotPtr latest = pipelines_.store().Latest();
  commit_ = latest->commit;
  if (!catalog_.IsCopyOf(latest->catalog)) Follow(latest->catalog);
  std::vector<std::pair<Instant, catalog::ObjectId>> waiting;
  for (const auto& [root, entry] : entries_) {
    const std::optional<Instant> due = DueTime(root, entry);
    if (due && *due <= now) waiting.emplace_back(*due, root);
  }
  std::ranges::sort(waiting);
  std::vector<refresh::Work> work;
  for (const auto& [due, root] : waiting) {
    if (running_.size() < kMostGraphsAtOnce) work.push_back(Start(root, entries_[root], due, now));
  }
  return work;
}

std::optional<Instant> TaskScheduler::next_due() const {
  std::optional<Instant> first;
  for (const auto& [root, entry] : entries_) {
    const std::optional<Instant> due = DueTime(root, entry);
    if (due && (!first || *due < *first)) first = due;
  }
  return first;
}

refresh::Work TaskScheduler::Start(catalog::ObjectId root, const Entry& entry, Instant due,
                                   Instant now) {
  GraphRequest request{root, TaskTrigger::kCondition, now};
  if (entry.schedule) {
    request.trigger = TaskTrigger::kSchedule;
    for (std::optional<Instant> tick = due; tick && *tick <= now;
         tick = entry.schedule->NextAfter(*tick, entry.resumed_on)) {
      request.scheduled = *tick;
    }
  }
  running_.insert(root);
  return [this, request, commit = commit_](store::Channel& channel) {
    const bool ran = RunScheduledGraph(request, pipelines_, {channel, callers_locks_});
    return [this, root = request.root, ran, commit] { Finish(root, ran, commit); };
  };
}

void TaskScheduler::Finish(catalog::ObjectId root, bool ran, int64_t commit) {
  running_.erase(root);
  const auto found = entries_.find(root);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  const Instant now = pipelines_.store().clock().Now();
  if (entry.schedule) {
    entry.due = entry.schedule->NextAfter(now, entry.resumed_on);
    return;
  }
  entry.due = now + (ran ? entry.rest : kTriggerPause);
  if (!ran) entry.idle_at_commit = commit;
}

}  // namespace firn::session
