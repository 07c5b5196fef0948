#include "session/tasks/task_run.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/duration_text.h"
#include "base/query_id.h"
#include "catalog/grants.h"
#include "refresh/pipelines.h"
#include "session/scheduled_work.h"
#include "session/session.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_settings.h"
#include "session/tasks/tasks.h"
#include "sql/parse.h"
#include "store/store.h"

namespace firn::session {
namespace {

bool IsCancelled(const store::Channel& channel) {
  try {
    channel.ThrowIfCancelled();
    return false;
  } catch (const Error&) {
    return true;
  }
}

Error TimedOut(Duration limit) {
  return {ErrorCode::kTimeout, "the task reached its time limit of " + FormatDuration(limit)};
}

void SleepUntil(Instant end, StatementContext& context) {
  constexpr Duration kNap = 20 * kMillisecond;
  Clock& clock = context.store().clock();
  if (clock.simulated()) clock.AdvanceTo(end);
  while (clock.Now() < end) {
    context.channel().ThrowIfCancelled();
    std::this_thread::sleep_for(std::chrono::nanoseconds(std::min(end - clock.Now(), kNap)));
  }
}

void SleepInTask(Instant until, const TaskRun& run, StatementContext& context) {
  SleepUntil(std::min(until, run.deadline), context);
  if (until > run.deadline)
    throw TimedOut(run.deadline - run.record.started.value_or(run.deadline));
}

}  // namespace

std::vector<const store::LockSet*> LocksOfCallers(const StatementContext& context) {
  std::vector<const store::LockSet*> locks = context.channel().callers_locks;
  if (context.state().transaction) locks.push_back(&context.state().transaction->locks());
  return locks;
}

void PassTime(Instant until, StatementContext& context) {
  if (const TaskRun* run = context.state().task_run) {
    SleepInTask(until, *run, context);
    return;
  }
  // A server's own scheduler is running.
  if (context.state().host != nullptr) {
    SleepUntil(until, context);
    return;
  }
  ScheduledWork work(context.pipelines(), context.channel(), LocksOfCallers(context));
  refresh::DriveScheduler(context.pipelines(), context.channel(), until, &work);
}

refresh::TaskRecord NewTaskRecord(const catalog::Object& task, const catalog::Object& root,
                                  const catalog::Catalog& catalog) {
  return {.task = task.id,
          .root = root.id,
          .name = task.name,
          .path = catalog.PathOf(task),
          .body = TaskOf(task).body,
          .condition = TaskOf(task).condition,
          .config = TaskSetting(TaskOf(root), "CONFIG")};
}

TaskSession::TaskSession(const catalog::Object& task, TaskRun& run, refresh::Pipelines& pipelines,
                         const TaskCaller& caller)
    : run_(run),
      pipelines_(pipelines),
      caller_(caller),
      timeout_(TimeoutOf(TaskOf(task))),
      session_(std::make_unique<Session>(pipelines)) {
  SessionState& state = session_->state();
  state.user = "SYSTEM";
  state.user_id = 0;
  state.role = task.owner;
  state.owners_rights = OwnersRights(task, pipelines.store().Latest()->catalog);
  state.parameters = {};
  state.all_secondary_roles = false;
  state.warehouse = TaskSetting(TaskOf(task), "WAREHOUSE");
  state.path.database = run.record.path.database;
  state.path.schema = run.record.path.schema;
  for (const auto& [name, value] : TaskOf(task).parameters) state.parameters.Set({{name}, value});
  state.task_run = &run;
  session_->channel().callers_locks = caller.locks;
}

TaskSession::~TaskSession() = default;

void TaskSession::WithinTimeLimit(const std::function<void()>& work) {
  caller_.channel.ThrowIfCancelled();
  run_.deadline = run_.record.started.value_or(pipelines_.store().clock().Now()) + timeout_;
  const Stopwatch stopwatch;
  const std::jthread watcher([&](const std::stop_token& finished) {
    constexpr std::chrono::milliseconds kLookAgain(20);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_for(lock, finished, kLookAgain, [&] { return finished.stop_requested(); })) {
      if (IsCancelled(caller_.channel) || stopwatch.Elapsed() > timeout_) session_->Cancel();
    }
  });
  try {
    work();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCancelled || IsCancelled(caller_.channel)) throw;
    throw TimedOut(timeout_);
  }
}

bool TaskSession::ConditionHolds() {
  if (run_.record.condition.empty()) return true;
  Value holds;
  WithinTimeLimit([&] {
    StatementContext context(session_->state(), pipelines_, session_->channel(),
                             NewQueryId(pipelines_.store().clock().Now()));
    const sql::Expr condition{
        sql::Cast{sql::ParseExpression(run_.record.condition), Type::Boolean()}};
    holds = plan::EvaluateConstant(condition, context.bind_context()).value;
  });
  return holds == Value(true);
}

void TaskSession::RunBody() {
  const auto note_query = [&] {
    run_.record.query_id = session_->state().history.QueryId(-1).value_or("");
  };
  try {
    const store::SnapshotPtr latest = pipelines_.store().Latest();
    if (const catalog::Object* task = latest->catalog.Find(run_.record.task)) {
      RequireOwnerMayRun(*task, latest->catalog, {});
    }
    WithinTimeLimit([&] { session_->Execute(run_.record.body); });
  } catch (const Error&) {
    note_query();
    throw;
  }
  note_query();
  if (session_->in_transaction()) {
    throw Error(ErrorCode::kExecution, "the task left a transaction open, which was rolled back");
  }
}

}  // namespace firn::session
