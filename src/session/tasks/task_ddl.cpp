#include <fmt/core.h>

#include <algorithm>

#include "session/context_functions.h"
#include "session/ddl/creation.h"
#include "session/ddl/object_lookup.h"
#include "session/scripting/scripting.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_settings.h"
#include "session/tasks/tasks.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

using catalog::Object;
using sql::AlterTask;

// A partial name is looked for beside the task, whose owner must own the other as well.
catalog::ObjectId SiblingNamed(const sql::ObjectName& name, const Object& task,
                               StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  const catalog::SearchPath path = catalog.PathOf(task);
  const Object& sibling =
      catalog.Resolve(catalog::NameSpace::kTask, context.NameOf(name), path, name.position);
  catalog::Access(catalog, path.actor)
      .Require(catalog::privilege::kOwnership, sibling, name.position);
  return sibling.id;
}

void RequireSuspendedRoots(const Object& task, const catalog::Catalog& catalog, Position position) {
  for (const Object* root : RootsOf(task, catalog)) {
    if (!IsStarted(*root, catalog)) continue;
    throw Error(
        ErrorCode::kCompilation,
        fmt::format("unable to update the graph with root task {0}, since that root task is "
                    "not suspended; run ALTER TASK {0} SUSPEND first",
                    catalog.QualifiedName(*root)),
        position);
  }
}

// The task with its state and links as they count, so that edits start from what SHOW gives.
Object WithoutDeadLinks(Object task, const catalog::Catalog& catalog) {
  catalog::Task& details = TaskOf(task);
  details.started = IsStarted(task, catalog);
  std::erase_if(details.after, [&](catalog::ObjectId id) { return !catalog.IsLive(id); });
  if (FinalizedBy(task, catalog) == nullptr) details.finalizes.reset();
  return task;
}

bool CanBeResumed(const catalog::Task& task) {
  return ScheduleOf(task) || !task.condition.empty() || !task.after.empty() || task.finalizes;
}

// Each of these applies one action to `task`, a copy that the caller then puts.

void ChangeTask(const AlterTask::SetState& set, Object& task, StatementContext& context) {
  catalog::Task& details = TaskOf(task);
  if (details.started == set.started) return;
  if (set.started && !CanBeResumed(details)) {
    throw Error(ErrorCode::kCompilation,
                fmt::format("task {} needs a SCHEDULE, AFTER, FINALIZE or WHEN to be resumed; "
                            "EXECUTE TASK runs it once",
                            task.name));
  }
  if (set.started && IsRootTask(task, context.catalog())) {
    RequireSingleRoot(task, context.catalog(), {});
  }
  if (set.started) RequireOwnerMayRun(task, context.catalog(), {});
  details.started = set.started;
  details.suspended_by_errors = false;
  (set.started ? details.resumed_on : details.suspended_on) = context.now();
}

void ChangeTask(const AlterTask::ChangePredecessors& change, Object& task,
                StatementContext& context) {
  std::vector<catalog::ObjectId>& after = TaskOf(task).after;
  for (const sql::ObjectName& name : change.names) {
    const catalog::ObjectId id = SiblingNamed(name, task, context);
    if (change.add) {
      if (std::ranges::count(after, id) == 0) after.push_back(id);
    } else if (std::erase(after, id) == 0) {
      throw Error(ErrorCode::kNotFound,
                  fmt::format("{} does not run after {}", task.name, context.NameOf(name).back()),
                  name.position);
    }
  }
}

void ChangeTask(const AlterTask::SetCondition& set, Object& task, StatementContext& /*context*/) {
  TaskOf(task).condition = set.text;
}

void ChangeTask(const sql::Body& body, Object& task, StatementContext& /*context*/) {
  TaskOf(task).body = body.text;
}

void ChangeTask(const sql::TaskSettings& settings, Object& task, StatementContext& context) {
  if (settings.warehouse) {
    TaskOf(task).settings["WAREHOUSE"] =
        context
            .Resolve(catalog::NameSpace::kWarehouse, *settings.warehouse,
                     catalog::privilege::kUsage)
            .name;
  }
  if (settings.finalize) TaskOf(task).finalizes = SiblingNamed(*settings.finalize, task, context);
  for (const sql::Option& option : settings.others) SetTaskOption(option, task);
}

void ChangeTask(const sql::UnsetOptions& unset, Object& task, StatementContext& /*context*/) {
  for (const sql::Identifier& name : unset.names) UnsetTaskOption(name, task);
}

void PutChangedTask(const Object& before, Object after, Position position,
                    StatementContext& context) {
  if (TaskOf(before) == TaskOf(after) && before.comment == after.comment) return;
  if (context.batching()) {
    // No run can see a graph halfway through a batch, so it need not be suspended.
    const bool orphaned =
        IsRootTask(after, context.catalog()) && !IsRootTask(before, context.catalog());
    if (orphaned || !CanBeResumed(TaskOf(after))) TaskOf(after).started = false;
    context.transaction().Put(after);
    CheckTaskLinks(after, context.catalog(), position);
    return;
  }
  RequireSuspendedRoots(before, context.catalog(), position);
  if (IsRootTask(after, context.catalog())) TaskOf(after).started = false;
  context.transaction().Put(after);
  CheckTaskLinks(after, context.catalog(), position);
  RequireSuspendedRoots(after, context.catalog(), position);
}

// The tasks that followed the replaced one follow its successor.
void MoveFollowers(catalog::ObjectId from, const Object& to, StatementContext& context) {
  const catalog::Catalog catalog = context.catalog();
  for (const Object* other : catalog.Children(to.parent, catalog::NameSpace::kTask)) {
    Object follower = *other;
    catalog::Task& details = TaskOf(follower);
    std::ranges::replace(details.after, from, to.id);
    if (details.finalizes == from) details.finalizes = to.id;
    if (details == TaskOf(*other)) continue;
    context.Permit(follower.id);
    context.transaction().Put(std::move(follower));
  }
}

Object DefineTask(const sql::CreateTask& create, const Creation& creation,
                  StatementContext& context) {
  Object task = creation.NewObject();
  task.details = catalog::Task{create.body.text, create.condition};
  if (create.clone_of) {
    const Object source =
        WithoutDeadLinks(*FindObject(sql::ObjectKind::kTask, *create.clone_of, false,
                                     catalog::privilege::kOwnership, context),
                         context.catalog());
    const catalog::Task& from = TaskOf(source);
    task.details = catalog::Task{from.body,    from.condition, from.after,
                                 std::nullopt, from.settings,  from.parameters};
    task.comment = source.comment;
  }
  ChangeTask(create.settings, task, context);
  ChangeTask(AlterTask::ChangePredecessors{true, create.after}, task, context);
  return task;
}

}  // namespace

Result Execute(const sql::CreateTask& create, StatementContext& context) {
  const std::string warning = create.clone_of ? "" : CheckBody(create.body);
  const Position position = create.head.name.position;
  if (create.started && !context.batching()) {
    throw Error(ErrorCode::kSyntax, "only DEFINE TASK takes STARTED or SUSPENDED", position);
  }
  const Creation creation(sql::ObjectKind::kTask, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  Object task = DefineTask(create, creation, context);
  const std::optional<Object>& existing = creation.existing();
  if (existing && creation.alters()) {
    const Object before = WithoutDeadLinks(*existing, context.catalog());
    catalog::Task& details = TaskOf(task);
    details.started = TaskOf(before).started;
    details.resumed_on = TaskOf(before).resumed_on;
    details.suspended_on = TaskOf(before).suspended_on;
    details.suspended_by_errors = TaskOf(before).suspended_by_errors;
    PutChangedTask(before, std::move(task), position, context);
    return StatusResult(creation.Status() + warning);
  }
  creation.Install(task);
  if (existing) MoveFollowers(existing->id, task, context);
  const Object& installed = context.catalog().Get(task.id);
  CheckTaskLinks(installed, context.catalog(), position);
  if (!context.batching()) RequireSuspendedRoots(installed, context.catalog(), position);
  return StatusResult(creation.Status() + warning);
}

Result Execute(const AlterTask& alter, StatementContext& context) {
  const auto* body = std::get_if<sql::Body>(&alter.action);
  const std::string warning = body != nullptr ? CheckBody(*body) : "";
  BeginDdlOn(sql::ObjectKind::kTask, {alter.name}, context);
  const catalog::Privilege privilege = std::holds_alternative<AlterTask::SetState>(alter.action)
                                           ? catalog::privilege::kOperate
                                           : catalog::privilege::kOwnership;
  const Object* found =
      FindObject(sql::ObjectKind::kTask, alter.name, alter.if_exists, privilege, context);
  if (found == nullptr) return StatusResult(kExecuted);
  const Object before = WithoutDeadLinks(*found, context.catalog());
  Object task = before;
  std::visit([&](const auto& action) { ChangeTask(action, task, context); }, alter.action);
  if (std::holds_alternative<AlterTask::SetState>(alter.action) &&
      IsRootTask(task, context.catalog())) {
    context.transaction().Put(std::move(task));
  } else {
    PutChangedTask(before, std::move(task), alter.name.position, context);
  }
  return StatusResult(kExecuted + warning);
}

Result EnableDependents(const sql::CallProcedure& call, StatementContext& context) {
  if (call.args.size() != 1 || !call.named_args.empty()) {
    throw Error(ErrorCode::kArgumentCount, "SYSTEM$TASK_DEPENDENTS_ENABLE takes a task's name",
                call.name.position);
  }
  const TypedValue text = plan::EvaluateConstant(*call.args[0], context.bind_context());
  const sql::ObjectName name{.parts = sql::ParseName(TextOf(text)),
                             .position = call.args[0]->position};
  BeginDdlOn(sql::ObjectKind::kTask, {name}, context);
  const catalog::Catalog before = context.catalog();
  const Object& first = before.Get(
      FindObject(sql::ObjectKind::kTask, name, false, catalog::privilege::kOperate, context)->id);
  for (const Object* member : TasksFrom(first, before)) {
    Object task = WithoutDeadLinks(*member, before);
    if (!CanBeResumed(TaskOf(task))) continue;
    context.Require(catalog::privilege::kOperate, task, name.position);
    ChangeTask(AlterTask::SetState{true}, task, context);
    context.transaction().Put(std::move(task));
  }
  return StatusResult(kExecuted);
}

}  // namespace firn::session
