#include "session/quality/metric_scheduler.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/log/log.h"
#include "session/quality/measurement.h"
#include "session/quality/schedule.h"
#include "store/store.h"

namespace firn::session {
namespace {

constexpr size_t kMostRelationsAtOnce = 2;
// A trigger rests after a run, so that a table that never stops changing is not always being read.
constexpr Duration kShortestRest = kSecond;
constexpr int kRestsPerRun = 10;

std::string DigestOfAttachments(const catalog::Object& relation) {
  std::string digest;
  for (const catalog::AttachedMetric& metric : relation.metrics) {
    if (!metric.suspended) digest += ReferenceIdOf(relation.id, metric.call).substr(0, 8);
  }
  return digest;
}

void ReportUnlessCancelled(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error != nullptr && error->code() == ErrorCode::kCancelled) return;
  LogFailure("data metrics could not be recorded", failure);
}

}  // namespace

void MetricScheduler::Follow(const catalog::Catalog& catalog, Instant now) {
  catalog_ = catalog;
  std::map<catalog::ObjectId, Entry> known = std::exchange(entries_, {});
  std::optional<std::map<catalog::ObjectId, MetricProgress>> saved;
  for (const catalog::Object* object : catalog.All()) {
    const std::string attachments = DigestOfAttachments(*object);
    if (attachments.empty() || !catalog.IsLive(object->id)) continue;
    const std::string schedule = MetricScheduleOf(*object);
    if (schedule.empty()) continue;
    Entry& entry = entries_[object->id] = known[object->id];
    entry.attachments = attachments;
    if (entry.progress.schedule == schedule) continue;
    if (!saved) saved = LoadMetricProgress(channel_.connection());
    const MetricProgress& last = (*saved)[object->id];
    // Only ticks from before this scheduler began can have been missed.
    const bool goes_on =
        last.schedule == schedule && (commit_ < 0 || schedule == kTriggerOnChanges);
    entry.progress = goes_on ? last : MetricProgress{schedule, now};
    entry.ticks =
        schedule == kTriggerOnChanges ? std::nullopt : std::optional(TaskSchedule(schedule));
    entry.due = entry.ticks ? entry.ticks->NextAfter(entry.progress.settled_until, 0) : now;
  }
}

std::optional<Instant> MetricScheduler::DueTime(catalog::ObjectId relation,
                                                const Entry& entry) const {
  if (running_.contains(relation) || running_.size() >= kMostRelationsAtOnce) return std::nullopt;
  return entry.ticks || entry.current != entry.progress.measured ? entry.due : std::nullopt;
}

std::vector<refresh::Work> MetricScheduler::Poll(Instant now) {
  const store::SnapshotPtr latest = pipelines_.store().Latest();
  if (!catalog_.IsCopyOf(latest->catalog)) Follow(latest->catalog, now);
  const bool has_commits = std::exchange(commit_, latest->commit) != latest->commit;
  std::vector<std::pair<Instant, catalog::ObjectId>> waiting;
  for (auto& [relation, entry] : entries_) {
    if (has_commits && !entry.ticks) {
      // A first refresh that finds no rows may make no version.
      entry.current =
          fmt::format("{} {} {}", entry.attachments, latest->Table(relation).head.version,
                      latest->Progress(relation).data_timestamp.has_value());
    }
    const std::optional<Instant> due = DueTime(relation, entry);
    if (due && *due <= now) waiting.emplace_back(*due, relation);
  }
  std::ranges::sort(waiting);
  std::vector<refresh::Work> work;
  for (const auto& [due, relation] : waiting) {
    if (running_.size() < kMostRelationsAtOnce)
      work.push_back(Start(relation, entries_[relation], now));
  }
  return work;
}

std::optional<Instant> MetricScheduler::next_due() const {
  std::optional<Instant> first;
  for (const auto& [relation, entry] : entries_) {
    const std::optional<Instant> due = DueTime(relation, entry);
    if (due && (!first || *due < *first)) first = due;
  }
  return first;
}

refresh::Work MetricScheduler::Start(catalog::ObjectId relation, Entry& entry, Instant now) {
  entry.progress.measured = entry.current;
  entry.progress.settled_until = now;
  for (; entry.ticks && entry.due && *entry.due <= now;
       entry.due = entry.ticks->NextAfter(*entry.due, 0)) {
    entry.progress.settled_until = *entry.due;
  }
  const bool trims = now >= next_trim_;
  if (trims) next_trim_ = now + kDay;
  running_.insert(relation);
  return [this, relation, now, trims, progress = entry.progress,
          remembered = entry.remembered](store::Channel& channel) {
    try {
      RunAttachedMetrics(relation, progress, *remembered, pipelines_, channel);
      if (trims) TrimMetricLog(now, channel);
    } catch (const std::exception& failure) {
      ReportUnlessCancelled(failure);
    }
    return [this, relation, now] { Finish(relation, now); };
  };
}

void MetricScheduler::Finish(catalog::ObjectId relation, Instant started) {
  running_.erase(relation);
  const auto found = entries_.find(relation);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  const Instant now = pipelines_.store().clock().Now();
  entry.due = entry.ticks ? entry.ticks->NextAfter(now, 0)
                          : now + std::max(kShortestRest, kRestsPerRun * (now - started));
}

}  // namespace firn::session
