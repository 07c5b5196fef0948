#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "refresh/pipelines.h"
#include "server/operation/alerts.h"
#include "server/operation/webhook.h"

namespace firn::server {

// Follows a store's refreshes for as long as it lives: logs them, counts them, and sends alerts to
// the log and the webhook. No refresh may be under way at its destruction. Thread-safe.
class Monitor : private refresh::Observer {
 public:
  Monitor(refresh::Pipelines& pipelines, const std::optional<net::Url>& webhook);
  ~Monitor() override;

  void CountLogin(bool succeeded);
  void CountStatement(bool succeeded, Duration time);

  // All count from the start of the server.
  struct Timings {
    int64_t succeeded = 0;
    int64_t failed = 0;
    Duration total = 0;
  };
  struct TableFigures {
    Timings refreshes;
    std::optional<Duration> last_time;  // of the last refresh that had something to do
    int64_t inserted = 0;
    int64_t deleted = 0;
  };
  struct Figures {
    std::map<catalog::ObjectId, TableFigures> tables;
    std::map<catalog::ObjectId, int64_t> violations;
    Timings statements;
    Timings logins;
    Webhook::Counts webhook;
  };
  Figures figures() const;

 private:
  void Refreshed(const std::string& name, const refresh::Outcome& outcome) override;
  void Judged(catalog::ObjectId relation, const std::string& name,
              const std::vector<refresh::Judgement>& judgements) override;
  void Raise(const Alert& alert);
  void Look();
  void Watch(const std::stop_token& stop);

  refresh::Pipelines& pipelines_;
  std::optional<Webhook> webhook_;
  mutable std::mutex mutex_;
  Figures figures_;
  Alerts alerts_;
  std::jthread watcher_;  // last, so that it ends first
};

}  // namespace firn::server
