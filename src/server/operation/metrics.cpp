#include "server/operation/metrics.h"

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "refresh/status.h"
#include "server/uptime.h"
#include "session/access/identity.h"
#include "store/store.h"

namespace firn::server {
namespace {

double AsSeconds(Duration duration) { return static_cast<double>(duration) / kSecond; }

std::string Label(std::string_view name, std::string_view value) {
  std::string label = fmt::format("{}=\"", name);
  for (const char c : value) {
    if (c == '\\' || c == '"' || c == '\n') label += '\\';
    label += c == '\n' ? 'n' : c;
  }
  return label + '"';
}

// Gathers samples by metric, as the format demands.
class Exposition {
 public:
  // Of the samples that follow.
  void SetLabels(std::vector<std::string> labels) { labels_ = std::move(labels); }

  // A name that ends in _total is a counter's.
  template <typename Number>
  void Add(const std::string& name, std::string_view help, Number value, std::string label = "") {
    std::string& lines = metrics_[name];
    if (lines.empty()) {
      lines = fmt::format("# HELP firn_{0} {1}\n# TYPE firn_{0} {2}\n", name, help,
                          name.ends_with("_total") ? "counter" : "gauge");
    }
    std::vector<std::string> labels = labels_;
    if (!label.empty()) labels.push_back(std::move(label));
    lines += fmt::format("firn_{}{} {}\n", name,
                         labels.empty() ? "" : "{" + JoinText(labels, ",") + "}", value);
  }

  void AddResults(const std::string& name, std::string_view help, int64_t succeeded,
                  int64_t failed) {
    Add(name, help, succeeded, Label("result", "succeeded"));
    Add(name, help, failed, Label("result", "failed"));
  }

  std::string Text() const {
    std::string text;
    for (const auto& [name, lines] : metrics_) text += lines;
    return text;
  }

 private:
  std::vector<std::string> labels_;
  std::map<std::string, std::string> metrics_;
};

std::vector<std::string> LabelsOf(const catalog::Object& table, const catalog::Catalog& catalog) {
  const catalog::SearchPath path = catalog.PathOf(table);
  return {Label("database", path.database), Label("schema", path.schema),
          Label("table", table.name)};
}

void AddStanding(const refresh::TableStatus& status, const store::Snapshot& snapshot,
                 Exposition& out) {
  using enum refresh::Health;
  for (const refresh::Health health : {kOk, kLate, kSuspended, kUnscheduled}) {
    out.Add("dynamic_table_state", "1 for the state that the table is in.",
            status.health == health ? 1 : 0, Label("state", AsciiLower(NameOf(health))));
  }
  out.Add("dynamic_table_lag_seconds", "Time since the data timestamp.", AsSeconds(status.lag));
  if (status.target) {
    out.Add("dynamic_table_target_lag_seconds", "The lag that the scheduler aims to stay within.",
            AsSeconds(*status.target));
  }
  if (const store::TableState* state = snapshot.FindTable(status.table))
    out.Add("dynamic_table_rows", "Rows in the table.", state->head.rows());
  out.Add("dynamic_table_consecutive_failures", "Scheduled refreshes that have failed in a row.",
          snapshot.Progress(status.table).failures);
  if (status.region) {
    out.Add("dynamic_table_held_back_rows_total", "Changes that the frozen region has kept out.",
            status.region->held_back);
  }
}

void AddRefreshes(const Monitor::TableFigures& figures, Exposition& out) {
  out.AddResults("dynamic_table_refreshes_total", "Refreshes that have ended.",
                 figures.refreshes.succeeded, figures.refreshes.failed);
  out.Add("dynamic_table_refresh_seconds_total", "Time spent in refreshes.",
          AsSeconds(figures.refreshes.total));
  if (figures.last_time) {
    out.Add("dynamic_table_last_refresh_seconds", "Time of the last refresh that had work to do.",
            AsSeconds(*figures.last_time));
  }
  out.Add("dynamic_table_inserted_rows_total", "Rows that refreshes have inserted.",
          figures.inserted);
  out.Add("dynamic_table_deleted_rows_total", "Rows that refreshes have deleted.", figures.deleted);
}

void AddServerFigures(const Monitor::Figures& figures, Services& services, Exposition& out) {
  out.SetLabels({});
  out.Add("uptime_seconds", "Time since the server started.", AsSeconds(Uptime()));
  out.Add("sessions", "Sessions that are open.", services.sessions.size());
  out.Add("statements_running", "Clients' statements that run or wait.",
          services.queries.unfinished().size());
  out.AddResults("statements_total", "Clients' statements that have ended.",
                 figures.statements.succeeded, figures.statements.failed);
  out.Add("statement_seconds_total", "Time from the arrival to the end of those statements.",
          AsSeconds(figures.statements.total));
  out.AddResults("logins_total", "Attempts to log in.", figures.logins.succeeded,
                 figures.logins.failed);
  out.AddResults("webhook_deliveries_total", "Alerts that were delivered or given up.",
                 figures.webhook.delivered, figures.webhook.lost);
  out.Add("write_ahead_log_bytes", "The engine's log, which a checkpoint empties.",
          services.pipelines.store().LogBytes());
}

catalog::Actor ActorOf(const Call& call, const catalog::Catalog& catalog) {
  session::SessionState state;
  session::LogIn({call.user.name, call.user.only_role, call.user.only_role.has_value()}, catalog,
                 state);
  return state.actor();
}

}  // namespace

http::Response ServeMetrics(Call& call) {
  const store::SnapshotPtr snapshot = call.services.pipelines.store().Latest();
  const catalog::Catalog& catalog = snapshot->catalog;
  std::optional<catalog::Actor> actor;
  try {
    actor = ActorOf(call, catalog);
  } catch (const Error& error) {
    throw http::Refusal(403, error.what());
  }
  const catalog::Access access(catalog, actor);
  Monitor::Figures figures = call.services.monitor.figures();
  Exposition out;
  out.Add("build_info", "Always 1.", 1, Label("version", FIRN_VERSION));
  for (const refresh::TableStatus& status :
       refresh::CurrentStatus(call.services.pipelines, *snapshot)) {
    if (!access.Allows(catalog::privilege::kMonitor, catalog.Get(status.table))) continue;
    out.SetLabels(LabelsOf(catalog.Get(status.table), catalog));
    AddStanding(status, *snapshot, out);
    AddRefreshes(figures.tables[status.table], out);
  }
  for (const auto& [id, count] : figures.violations) {
    if (!catalog.IsLive(id) || catalog.Get(id).metrics.empty()) continue;
    const catalog::Object& relation = catalog.Get(id);
    if (!access.Allows(catalog::privilege::kSelect, relation) &&
        !access.Allows(catalog::privilege::kMonitor, relation))
      continue;
    out.SetLabels(LabelsOf(relation, catalog));
    out.Add("violated_expectations", "Expectations that the last measurement violated.", count);
  }
  if (access.AllowsOnAccount(catalog::privilege::kMonitor) ||
      access.AllowsOnAccount("MONITOR USAGE")) {
    AddServerFigures(figures, call.services, out);
  }
  return {.body = out.Text(), .content_type = "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace firn::server
