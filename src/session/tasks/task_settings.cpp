#include "session/tasks/task_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/duration_text.h"
#include "base/json/json.h"
#include "base/text.h"
#include "catalog/access.h"
#include "catalog/grants.h"
#include "session/ddl/option_rules.h"
#include "session/parameters.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

constexpr int kLongestTimeoutMs = 604'800'000;

// Removes the word, in any case and with the white space before it, if it is next.
bool TakeLeadingWord(std::string_view& text, std::string_view word) {
  const size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  if (!EqualsIgnoringCase(text.substr(start, word.size()), word)) return false;
  text.remove_prefix(start + word.size());
  return true;
}

std::variant<Duration, Cron> ParseScheduleRule(std::string_view text) {
  if (TakeLeadingWord(text, "USING") && TakeLeadingWord(text, "CRON")) return Cron(text);
  const Duration interval = ParseDuration(text).value_or(0);
  if (interval >= kSecond) return interval;
  throw Error(ErrorCode::kInvalidValue,
              "a SCHEDULE is an interval of a second or more, such as '5 MINUTES', or 'USING CRON "
              "minute hour day month weekday zone'");
}

std::string ScheduleText(const sql::Option& option) {
  try {
    if (TaskSchedule(option.value).NextAfter(0, 0)) return option.value;
  } catch (const Error& error) {
    throw error.At(option.value_position);
  }
  throw Error(ErrorCode::kInvalidValue, "this cron expression matches no day",
              option.value_position);
}

template <int kMin, int kMax>
std::string NumberWithin(const sql::Option& option) {
  return std::to_string(sql::IntegerOf(option, kMin, kMax));
}

std::string ConfigText(const sql::Option& option) {
  ConfigJson(option);
  return option.value;
}

std::string UpperCaseText(const sql::Option& option) { return AsciiUpper(option.value); }

std::string FlagText(const sql::Option& option) {
  return sql::BooleanOf(option) ? "true" : "false";
}

std::string RefuseNotification(const sql::Option& option) {
  throw Unsupported(option.name.name, option.name.position);
}

const OptionRule* FindTaskRule(const std::string& name) {
  static const std::vector<OptionRule> kRules{
      {"ALLOW_OVERLAPPING_EXECUTION", FlagText, "false"},
      {"CONFIG", ConfigText},
      {"ERROR_INTEGRATION", RefuseNotification},
      {"OVERLAP_POLICY", UpperCaseText, "NO_OVERLAP"},
      {"SCHEDULE", ScheduleText},
      {"SERVERLESS_TASK_MAX_STATEMENT_SIZE", UpperCaseText},
      {"SERVERLESS_TASK_MIN_STATEMENT_SIZE", UpperCaseText},
      {"SUCCESS_INTEGRATION", RefuseNotification},
      {"SUSPEND_TASK_AFTER_NUM_FAILURES", NumberWithin<0, std::numeric_limits<int>::max()>, "10"},
      {"TARGET_COMPLETION_INTERVAL", UpperCaseText},
      {"TASK_AUTO_RETRY_ATTEMPTS", NumberWithin<0, 30>, "0"},
      {"USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE", UpperCaseText},
      {"USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS", NumberWithin<1, 604'800>, "30"},
      {"USER_TASK_TIMEOUT_MS", NumberWithin<0, kLongestTimeoutMs>, "3600000"},
      {"WAREHOUSE", UpperCaseText},
  };
  const auto found = std::ranges::find(kRules, name, &OptionRule::name);
  return found != kRules.end() ? &*found : nullptr;
}

}  // namespace

TaskSchedule::TaskSchedule(const std::string& text) : rule_(ParseScheduleRule(text)) {}

std::optional<Instant> TaskSchedule::NextAfter(Instant instant, Instant resumed_on) const {
  instant = std::max(instant, resumed_on);
  if (const auto* cron = std::get_if<Cron>(&rule_)) return cron->NextAfter(instant);
  const Duration interval = std::get<Duration>(rule_);
  const Instant last = instant - (instant - resumed_on) % interval;
  if (last > std::numeric_limits<Instant>::max() - interval) return std::nullopt;
  return last + interval;
}

void SetTaskOption(const sql::Option& option, catalog::Object& task) {
  auto& details = std::get<catalog::Task>(task.details);
  const std::string& name = option.name.name;
  if (name == "COMMENT") {
    task.comment = option.value;
  } else if (const OptionRule* rule = FindTaskRule(name)) {
    details.settings[name] = rule->check(option);
  } else {
    Parameters trial;
    trial.Set(option);
    if (!trial.autocommit()) sql::FailOptionValue(option, "TRUE in a task");
    details.parameters[name] = option.value;
  }
}

void UnsetTaskOption(const sql::Identifier& name, catalog::Object& task) {
  auto& details = std::get<catalog::Task>(task.details);
  if (name.name == "COMMENT") {
    task.comment.clear();
  } else if (name.name == "FINALIZE") {
    details.finalizes.reset();
  } else if (FindTaskRule(name.name) != nullptr) {
    details.settings.erase(name.name);
  } else {
    Parameters().Unset(name);
    details.parameters.erase(name.name);
  }
}

std::string TaskSetting(const catalog::Task& task, const std::string& name) {
  if (const auto found = task.settings.find(name); found != task.settings.end())
    return found->second;
  const OptionRule* rule = FindTaskRule(name);
  FIRN_CHECK(rule != nullptr);
  return std::string(rule->default_text);
}

std::optional<TaskSchedule> ScheduleOf(const catalog::Task& task) {
  const std::string text = TaskSetting(task, "SCHEDULE");
  return text.empty() ? std::nullopt : std::optional(TaskSchedule(text));
}

Duration TimeoutOf(const catalog::Task& task) {
  const int milliseconds = std::stoi(TaskSetting(task, "USER_TASK_TIMEOUT_MS"));
  return (milliseconds == 0 ? kLongestTimeoutMs : milliseconds) * kMillisecond;
}

std::string ConfigJson(const sql::Option& option) {
  const std::optional<std::string> parsed = json::Parse(option.value).json;
  if (parsed && json::KindOf(*parsed) == json::Kind::kObject) return *parsed;
  sql::FailOptionValue(option, "a JSON object");
}

void RequireOwnerMayRun(const catalog::Object& task, const catalog::Catalog& catalog,
                        Position position) {
  const catalog::Access access(catalog, OwnersRights(task, catalog));
  access.RequireOnAccount(catalog::privilege::kExecuteTask, position);
  const catalog::Object* warehouse =
      catalog.Find(catalog::kAccount, catalog::NameSpace::kWarehouse,
                   TaskSetting(*task.As<catalog::Task>(), "WAREHOUSE"));
  if (warehouse != nullptr) access.Require(catalog::privilege::kUsage, *warehouse, position);
}

}  // namespace firn::session
