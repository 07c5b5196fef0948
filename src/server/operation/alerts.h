#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json/builder.h"
#include "refresh/observer.h"

namespace firn::server {

struct Alert {
  std::string event;
  std::string table;
  std::string text;
  json::ObjectBuilder details;
};

// How a dynamic table stands at one moment.
struct TableCondition {
  catalog::ObjectId id = 0;
  std::string name;
  Duration lag = 0;
  std::optional<Duration> target;
  std::string suspension;  // the reason's code; empty unless it is suspended
  std::string detail;
};

// Decides when trouble begins, and raises one alert for each episode of it. `now` is a time that
// never goes back. Not thread-safe.
class Alerts {
 public:
  // Lateness, and held-back changes, are over once there has been none for this long.
  static constexpr Duration kCalm = kMinute;

  explicit Alerts(std::function<void(const Alert&)> raise) : raise_(std::move(raise)) {}

  // Takes every dynamic table. What is suspended at the first look is no news.
  void Look(const std::vector<TableCondition>& tables, Duration now);
  void Refreshed(const std::string& name, const refresh::Outcome& outcome, Duration now);
  void Judged(catalog::ObjectId relation, const std::string& name,
              const std::vector<refresh::Judgement>& judgements);

  // How many expectations each relation violated when they were last measured.
  std::map<catalog::ObjectId, int64_t> Violations() const;
  void KeepOnly(const std::function<bool(catalog::ObjectId)>& exists);

 private:
  struct Watch {
    bool suspended = false;
    std::optional<Duration> target;
    Duration scheduled_since = 0;  // with that target
    std::optional<Duration> last_late;
    std::optional<Duration> last_held_back;
  };
  using Expectations = std::set<std::pair<std::string, std::string>>;  // by metric and name

  void LookAtLag(const TableCondition& table, Watch& watch, Duration now);

  std::function<void(const Alert&)> raise_;
  bool has_looked_ = false;
  std::map<catalog::ObjectId, Watch> watches_;
  std::map<catalog::ObjectId, Expectations> violated_;
};

}  // namespace firn::server
