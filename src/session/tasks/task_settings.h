#pragma once

#include <optional>
#include <string>
#include <variant>

#include "base/cron.h"
#include "catalog/catalog.h"
#include "catalog/object.h"
#include "sql/ast/ddl.h"

// The NAME = value options of a task.
namespace firn::session {

class TaskSchedule {
 public:
  // Reads '5 MINUTES' or 'USING CRON ...', and throws for anything else.
  explicit TaskSchedule(const std::string& text);

  // The first tick after `instant`. An interval counts from `resumed_on`.
  std::optional<Instant> NextAfter(Instant instant, Instant resumed_on) const;

 private:
  std::variant<Duration, Cron> rule_;
};

// These throw for an unknown name or a bad value. Session parameters are options too.
void SetTaskOption(const sql::Option& option, catalog::Object& task);
void UnsetTaskOption(const sql::Identifier& name, catalog::Object& task);

// The text of an option, or its default. Empty if it has neither.
std::string TaskSetting(const catalog::Task& task, const std::string& name);
std::optional<TaskSchedule> ScheduleOf(const catalog::Task& task);
Duration TimeoutOf(const catalog::Task& task);

// The canonical JSON of a CONFIG option.
std::string ConfigJson(const sql::Option& option);

// Throws unless the task's owner has EXECUTE TASK, and USAGE on the task's warehouse.
void RequireOwnerMayRun(const catalog::Object& task, const catalog::Catalog& catalog,
                        Position position);

}  // namespace firn::session
