#include "server/operation/monitor.h"

#include <chrono>
#include <condition_variable>

#include "base/log/log.h"
#include "base/query_id.h"
#include "base/value_text.h"
#include "refresh/status.h"
#include "refresh/suspension.h"
#include "server/uptime.h"
#include "store/store.h"

namespace firn::server {
namespace {

std::string IsoTime(Instant instant) {
  return FormatValue(Type::TimestampLtz(3), instant, TimeZone::Named("UTC"),
                     R"(YYYY-MM-DD"T"HH24:MI:SS.FF3"Z")");
}

bool HasFailed(const refresh::Outcome& outcome) {
  return outcome.state == refresh::State::kFailed ||
         outcome.state == refresh::State::kUpstreamFailed;
}

void LogRefresh(const std::string& name, const refresh::Outcome& outcome) {
  const bool is_idle = outcome.succeeded() && outcome.action == refresh::Action::kNoData;
  const LogLevel level = HasFailed(outcome) ? LogLevel::kError
                         : is_idle          ? LogLevel::kDebug
                                            : LogLevel::kInfo;
  if (!IsLogged(level)) return;
  json::ObjectBuilder fields;
  fields.Add("table", name)
      .Add("state", NameOf(outcome.state))
      .Add("trigger", NameOf(outcome.trigger))
      .Add("data_timestamp", IsoTime(outcome.data_timestamp))
      .Add("ms", (outcome.ended - outcome.started) / kMillisecond);
  if (outcome.action) fields.Add("action", NameOf(*outcome.action));
  if (outcome.succeeded()) fields.Add("inserted", outcome.inserted).Add("deleted", outcome.deleted);
  if (outcome.error)
    fields.Add("code", FormatErrorCode(outcome.error->code()))
        .Add("message", outcome.error->what());
  Log(level, "refresh", fields);
}

void Count(bool succeeded, Duration time, Monitor::Timings& timings) {
  ++(succeeded ? timings.succeeded : timings.failed);
  timings.total += std::max<Duration>(time, 0);
}

std::vector<TableCondition> ConditionsOf(refresh::Pipelines& pipelines,
                                         const store::Snapshot& snapshot) {
  const auto suspensions = refresh::Suspensions(*pipelines.GraphOf(snapshot.catalog), snapshot);
  std::vector<TableCondition> conditions;
  for (const refresh::TableStatus& status : refresh::CurrentStatus(pipelines, snapshot)) {
    const auto suspension = suspensions.find(status.table);
    conditions.push_back(
        {status.table, snapshot.catalog.QualifiedName(snapshot.catalog.Get(status.table)),
         status.lag, status.target,
         suspension != suspensions.end() ? suspension->second.Code() : "", status.detail});
  }
  return conditions;
}

}  // namespace

Monitor::Monitor(refresh::Pipelines& pipelines, const std::optional<net::Url>& webhook)
    : pipelines_(pipelines), alerts_([this](const Alert& alert) { Raise(alert); }) {
  if (webhook) webhook_.emplace(*webhook);
  Look();
  watcher_ = std::jthread([this](const std::stop_token& stop) { Watch(stop); });
  pipelines.SetObserver(this);
}

Monitor::~Monitor() { pipelines_.SetObserver(nullptr); }

void Monitor::CountLogin(bool succeeded) {
  const std::lock_guard lock(mutex_);
  Count(succeeded, 0, figures_.logins);
}

void Monitor::CountStatement(bool succeeded, Duration time) {
  const std::lock_guard lock(mutex_);
  Count(succeeded, time, figures_.statements);
}

Monitor::Figures Monitor::figures() const {
  const std::lock_guard lock(mutex_);
  Figures figures = figures_;
  figures.violations = alerts_.Violations();
  if (webhook_) figures.webhook = webhook_->counts();
  return figures;
}

void Monitor::Refreshed(const std::string& name, const refresh::Outcome& outcome) {
  LogRefresh(name, outcome);
  if (!outcome.succeeded() && !HasFailed(outcome)) return;
  const Duration time = outcome.ended - outcome.started;
  const std::lock_guard lock(mutex_);
  TableFigures& table = figures_.tables[outcome.table];
  Count(outcome.succeeded(), time, table.refreshes);
  if (outcome.succeeded() && outcome.action != refresh::Action::kNoData) {
    table.last_time = time;
    table.inserted += outcome.inserted;
    table.deleted += outcome.deleted;
  }
  alerts_.Refreshed(name, outcome, Uptime());
}

void Monitor::Judged(catalog::ObjectId relation, const std::string& name,
                     const std::vector<refresh::Judgement>& judgements) {
  const std::lock_guard lock(mutex_);
  alerts_.Judged(relation, name, judgements);
}

void Monitor::Raise(const Alert& alert) {
  json::ObjectBuilder fields = alert.details;
  fields.Add("table", alert.table).Add("text", alert.text);
  Log(LogLevel::kWarning, alert.event, fields);
  if (!webhook_) return;
  const Instant now = pipelines_.store().clock().Now();
  fields.Add("event", alert.event).Add("id", NewQueryId(now)).Add("time", IsoTime(now));
  webhook_->Send(fields.Build());
}

void Monitor::Look() {
  const std::vector<TableCondition> tables = ConditionsOf(pipelines_, *pipelines_.store().Latest());
  const std::lock_guard lock(mutex_);
  alerts_.Look(tables, Uptime());
  // Taken under the lock, so that it has every table that has been reported.
  const store::SnapshotPtr latest = pipelines_.store().Latest();
  const auto exists = [&](catalog::ObjectId id) { return latest->catalog.IsLive(id); };
  alerts_.KeepOnly(exists);
  std::erase_if(figures_.tables, [&](const auto& entry) { return !exists(entry.first); });
}

// With very many tables it looks less often, so as to take no more than 2% of a core.
void Monitor::Watch(const std::stop_token& stop) {
  constexpr Duration kShortestPause = 200 * kMillisecond;
  constexpr Duration kLongestPause = 10 * kSecond;
  std::mutex idle;
  std::unique_lock lock(idle);
  std::condition_variable_any timer;
  while (!stop.stop_requested()) {
    const Stopwatch stopwatch;
    try {
      Look();
    } catch (const std::exception& failure) {
      LogFailure("the tables could not be watched", failure);
    }
    const Duration pause = std::clamp(50 * stopwatch.Elapsed(), kShortestPause, kLongestPause);
    timer.wait_for(lock, stop, std::chrono::nanoseconds(pause), [] { return false; });
  }
}

}  // namespace firn::server
