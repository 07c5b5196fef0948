#include <fmt/core.h>

#include <algorithm>

#include "base/json/json.h"
#include "base/text.h"
#include "session/ddl/object_lookup.h"
#include "session/tasks/graph_run.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_settings.h"
#include "session/tasks/tasks.h"
#include "store/store.h"

namespace firn::session {
namespace {

// `base` with the members of `changes`, at any depth.
std::string MergeConfig(std::string_view base, std::string_view changes) {
  if (json::KindOf(base) != json::Kind::kObject || json::KindOf(changes) != json::Kind::kObject) {
    return std::string(changes);
  }
  std::map<std::string, std::string> merged;
  for (const auto& [key, value] : json::MembersOf(base)) merged[key] = value;
  for (const auto& [key, value] : json::MembersOf(changes)) {
    merged[key] = MergeConfig(json::Field(base, key).value_or(json::kNull), value);
  }
  json::Members members;
  for (const auto& [key, value] : merged) members.push_back({key, value});
  return json::MakeObject(std::move(members));
}

GraphRequest ManualRequest(const sql::ExecuteTask& execute, StatementContext& context) {
  const catalog::Object& root = *FindObject(sql::ObjectKind::kTask, execute.name, false,
                                            catalog::privilege::kOperate, context);
  const catalog::Catalog& catalog = context.catalog();
  if (!IsRootTask(root, catalog)) {
    throw Error(ErrorCode::kCompilation,
                fmt::format("EXECUTE TASK takes a root task, and the root of {} is {}", root.name,
                            RootsOf(root, catalog).front()->name),
                execute.name.position);
  }
  RequireOwnerMayRun(root, catalog, execute.name.position);
  RequireSingleRoot(root, catalog, execute.name.position);
  GraphRequest request{root.id, execute.retry_last ? TaskTrigger::kRetry : TaskTrigger::kManual,
                       context.now()};
  if (execute.config) {
    const std::string own = json::Parse(TaskSetting(TaskOf(root), "CONFIG")).json.value_or("{}");
    request.config = MergeConfig(own, ConfigJson(*execute.config));
  }
  return request;
}

}  // namespace

Result Execute(const sql::ExecuteTask& execute, StatementContext& context) {
  const GraphRequest request = ManualRequest(execute, context);
  const std::string name = context.NameOf(execute.name).back();
  context.Discard();
  store::LockSet running(context.store().locks());
  if (context.state().task_run == nullptr) {
    running.Acquire({RunLockOf(request.root)}, context.channel());
  } else if (!running.TryAcquire({RunLockOf(request.root)})) {
    // That run may be waiting for this one.
    throw Error(ErrorCode::kLockConflict, fmt::format("task {} is running already", name),
                execute.name.position);
  }
  const std::vector<const store::LockSet*> locks = LocksOfCallers(context);
  const GraphOutcome outcome =
      RunTaskGraph(request, context.pipelines(), {context.channel(), locks});
  if (!outcome.ran) return StatusResult(fmt::format("Task {} was skipped by its condition.", name));
  if (outcome.failures.empty()) return StatusResult(fmt::format("Task {} succeeded.", name));
  return StatusResult(fmt::format("Task {} ran. Warning: it failed in {}.", name,
                                  JoinText(outcome.failures, "; ")));
}

}  // namespace firn::session
