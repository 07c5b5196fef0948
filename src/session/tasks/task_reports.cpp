#include "session/tasks/task_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "session/ddl/object_lookup.h"
#include "session/dynamic/function_arguments.h"
#include "session/show/listing.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_settings.h"
#include "sql/parse.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

Fact SettingFact(const std::string& name) {
  return fact::OrNull([name](const Subject& of) { return TaskSetting(TaskOf(of.object), name); });
}

Fact TimeFact(std::optional<Instant> catalog::Task::*member) {
  return [member](const Subject& of) {
    const std::optional<Instant>& time = TaskOf(of.object).*member;
    return time ? Value(*time) : Value();
  };
}

std::string PredecessorNames(const Subject& of) {
  const catalog::Catalog& catalog = of.context.catalog();
  std::vector<std::string> names;
  for (const catalog::Object* task : PredecessorsOf(of.object, catalog)) {
    names.push_back(json::FromText(catalog.QualifiedName(*task)));
  }
  return json::ArrayOf(names);
}

Value TaskRelations(const Subject& of) {
  const catalog::Catalog& catalog = of.context.catalog();
  json::ObjectBuilder relations;
  relations.AddJson("Predecessors", PredecessorNames(of));
  if (const catalog::Object* root = FinalizedBy(of.object, catalog)) {
    relations.Add("FinalizedRootTask", catalog.QualifiedName(*root));
  }
  const catalog::Object& last = *TasksFrom(of.object, catalog).back();
  if (TaskOf(last).finalizes == of.object.id) {
    relations.Add("FinalizerTask", catalog.QualifiedName(last));
  }
  return relations.Build();
}

Value SuspensionReason(const Subject& of) {
  const catalog::Task& task = TaskOf(of.object);
  if (task.started || !task.suspended_on) return {};
  return task.suspended_by_errors ? "SUSPENDED_DUE_TO_ERRORS" : "USER_SUSPENDED";
}

// From created_on to condition, which TASK_DEPENDENTS gives too, but for the id.
Report TaskDefinitionReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"id", [](const Subject& of) { return std::to_string(of.object.id); }},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"warehouse", SettingFact("WAREHOUSE")},
      {"schedule", SettingFact("SCHEDULE")},
      {"predecessors", PredecessorNames, Type::Array()},
      {"state",
       [](const Subject& of) {
         return IsStarted(of.object, of.context.catalog()) ? "started" : "suspended";
       }},
      {"definition", [](const Subject& of) { return TaskOf(of.object).body; }},
      {"condition", fact::OrNull([](const Subject& of) { return TaskOf(of.object).condition; })},
  };
}

}  // namespace

Report TasksReport() {
  Report report = TaskDefinitionReport();
  report.insert(report.end(),
                {
                    {"allow_overlapping_execution", SettingFact("ALLOW_OVERLAPPING_EXECUTION")},
                    {"error_integration", fact::Always({})},
                    {"last_committed_on", TimeFact(&catalog::Task::resumed_on), kReportTime},
                    {"last_suspended_on", TimeFact(&catalog::Task::suspended_on), kReportTime},
                    {"owner_role_type", fact::OwnerType},
                    {"config", SettingFact("CONFIG")},
                    {"task_relations", TaskRelations},
                    {"last_suspended_reason", SuspensionReason},
                });
  return report;
}

std::string TaskDdl(const catalog::Object& task, const std::string& name, const std::string& verb,
                    const catalog::Catalog& catalog) {
  const catalog::Task& details = TaskOf(task);
  std::vector<std::string> lines{verb + " task " + name};
  for (const auto* options : {&details.settings, &details.parameters}) {
    for (const auto& [option, value] : *options) {
      lines.push_back(option + "=" +
                      (option == "WAREHOUSE" ? sql::PrintName(value) : sql::PrintString(value)));
    }
  }
  if (!task.comment.empty()) lines.push_back("COMMENT=" + sql::PrintString(task.comment));
  if (const catalog::Object* root = FinalizedBy(task, catalog)) {
    lines.push_back("FINALIZE=" + sql::PrintName(root->name));
  }
  std::vector<std::string> after;
  for (const catalog::Object* other : PredecessorsOf(task, catalog)) {
    after.push_back(sql::PrintName(other->name));
  }
  if (!after.empty()) lines.push_back("after " + JoinText(after, ", "));
  if (!details.condition.empty()) lines.push_back("when " + details.condition);
  return fmt::format("{}\n\tas {};", JoinText(lines, "\n\t"), details.body);
}

plan::Relation TaskDependents(const plan::ConstantArguments& written, StatementContext& context) {
  plan::ConstantArguments named = written;
  if (named.positional.size() == 1 &&
      named.named.emplace("TASK_NAME", named.positional[0]).second) {
    named.positional.clear();
  }
  const FunctionArguments arguments(named, {"TASK_NAME", "RECURSIVE"}, context);
  const std::optional<std::string> name = arguments.Text("TASK_NAME");
  if (!name) {
    throw Error(ErrorCode::kArgumentCount, "TASK_DEPENDENTS needs TASK_NAME", written.position);
  }
  const sql::ObjectName task_name{.parts = sql::ParseName(*name), .position = written.position};
  const catalog::Object& first =
      *FindObject(sql::ObjectKind::kTask, task_name, false, catalog::privilege::kAny, context);
  TaskList tasks = TasksFrom(first, context.catalog());
  if (!arguments.Boolean("RECURSIVE").value_or(true)) {
    std::erase_if(tasks, [&](const catalog::Object* task) {
      return task != &first && std::ranges::count(ParentsOf(*task, context.catalog()), &first) == 0;
    });
  }
  const catalog::Access access = context.access();
  std::erase_if(tasks, [&](const catalog::Object* task) { return !access.Sees(*task); });
  Report report = TaskDefinitionReport();
  std::erase_if(report, [](const ReportColumn& column) { return column.name == "id"; });
  for (ReportColumn& column : report) column.name = AsciiUpper(column.name);
  return AsRelation(ReportObjects(report, tasks, context));
}

}  // namespace firn::session
