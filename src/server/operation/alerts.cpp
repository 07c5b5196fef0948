#include "server/operation/alerts.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/json/json.h"

namespace firn::server {
namespace {

std::string InSeconds(Duration duration) { return json::FromDecimal({duration / kMillisecond, 3}); }

// Notes a sign of trouble, and says whether an episode begins with it.
bool BeginsEpisode(std::optional<Duration>& last_sign, Duration now) {
  const std::optional<Duration> before = std::exchange(last_sign, now);
  return !before || now - *before > Alerts::kCalm;
}

}  // namespace

void Alerts::Look(const std::vector<TableCondition>& tables, Duration now) {
  for (const TableCondition& table : tables) {
    Watch& watch = watches_[table.id];
    const bool was_suspended = std::exchange(watch.suspended, !table.suspension.empty());
    if (watch.suspended && !was_suspended && has_looked_) {
      raise_({"suspended", table.name, fmt::format("{} is suspended: {}", table.name, table.detail),
              json::ObjectBuilder().Add("reason", table.suspension)});
    }
    LookAtLag(table, watch, now);
  }
  has_looked_ = true;
}

// After a start, a RESUME or a new target, the scheduler first gets time to catch up.
void Alerts::LookAtLag(const TableCondition& table, Watch& watch, Duration now) {
  const std::optional<Duration> target = watch.suspended ? std::nullopt : table.target;
  if (std::exchange(watch.target, target) != target) watch.scheduled_since = now;
  if (!target || table.lag <= *target || now - watch.scheduled_since <= std::min(*target, kCalm))
    return;
  if (!BeginsEpisode(watch.last_late, now)) return;
  raise_({"lag_missed", table.name,
          fmt::format("{} is {} s behind, and its target lag is {} s{}{}", table.name,
                      InSeconds(table.lag), InSeconds(*target), table.detail.empty() ? "" : ": ",
                      table.detail),
          json::ObjectBuilder()
              .AddJson("lag_seconds", InSeconds(table.lag))
              .AddJson("target_lag_seconds", InSeconds(*target))});
}

void Alerts::Refreshed(const std::string& name, const refresh::Outcome& outcome, Duration now) {
  const int64_t count = outcome.succeeded() ? outcome.held_back.value_or(0) : 0;
  if (count == 0 || !BeginsEpisode(watches_[outcome.table].last_held_back, now)) return;
  raise_({"held_back", name,
          fmt::format("The frozen region of {} has held back {} change{}", name, count,
                      count == 1 ? "" : "s"),
          json::ObjectBuilder().Add("rows", count)});
}

void Alerts::Judged(catalog::ObjectId relation, const std::string& name,
                    const std::vector<refresh::Judgement>& judgements) {
  Expectations& violated = violated_[relation];
  const Expectations before = std::exchange(violated, {});
  for (const refresh::Judgement& judgement : judgements) {
    const std::pair key(judgement.metric, judgement.expectation);
    if (!judgement.violated.value_or(before.contains(key))) continue;
    violated.insert(key);
    if (before.contains(key)) continue;
    raise_(
        {"expectation_violated", name,
         fmt::format("{} violates the expectation {} ({}): {} is {}", name, judgement.expectation,
                     judgement.condition, judgement.metric, judgement.value),
         json::ObjectBuilder()
             .Add("metric", judgement.metric)
             .Add("expectation", judgement.expectation)
             .Add("condition", judgement.condition)
             .AddJson("value", json::ToStandard(judgement.value))});
  }
}

std::map<catalog::ObjectId, int64_t> Alerts::Violations() const {
  std::map<catalog::ObjectId, int64_t> counts;
  for (const auto& [relation, violated] : violated_) counts[relation] = std::ssize(violated);
  return counts;
}

void Alerts::KeepOnly(const std::function<bool(catalog::ObjectId)>& exists) {
  const auto is_gone = [&](const auto& entry) { return !exists(entry.first); };
  std::erase_if(watches_, is_gone);
  std::erase_if(violated_, is_gone);
}

}  // namespace firn::server
