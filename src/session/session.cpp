#include "session/session.h"

#include <fmt/core.h>

#include <atomic>

#include "base/query_id.h"
#include "base/scoped_change.h"
#include "base/value_text.h"
#include "refresh/pipelines.h"
#include "session/access/granting.h"
#include "session/access/identity.h"
#include "session/access/show_grants.h"
#include "session/access/users.h"
#include "session/activity/statement_record.h"
#include "session/bootstrap.h"
#include "session/control/control.h"
#include "session/control/remote.h"
#include "session/ddl/ddl.h"
#include "session/ddl/temporaries.h"
#include "session/dml/dml.h"
#include "session/dynamic/dynamic.h"
#include "session/files/files.h"
#include "session/frozen/audit.h"
#include "session/projects/deployments.h"
#include "session/projects/projects.h"
#include "session/quality/attachments.h"
#include "session/quality/metric_log.h"
#include "session/run_statement.h"
#include "session/scripting/scripting.h"
#include "session/show/show.h"
#include "session/statement_kind.h"
#include "session/tasks/tasks.h"
#include "sql/parse_statement.h"
#include "store/store.h"

namespace firn::session {
namespace {

// Counted from the time in microseconds, so that the query history tells runs apart.
int64_t NewSessionId() {
  static std::atomic<int64_t> last = Clock().Now() / 1000;
  return ++last;
}

Result Dispatch(const sql::Statement& statement, StatementContext& context);

Result Execute(const sql::LateStatement& late, StatementContext& context) {
  const auto text_of = [&](const sql::Expr& variable) {
    const auto [type, value] = plan::EvaluateConstant(variable, context.bind_context());
    if (!value.is_null()) return FormatValue(type, value, TimeZone::Named(context.time_zone()));
    throw Error(ErrorCode::kInvalidValue, "this variable is NULL", variable.position);
  };
  const sql::Statement statement = sql::ParseStatementAt(late.text, late.position, text_of);
  context.Discard();
  return Dispatch(statement, context);
}

Result Dispatch(const sql::Statement& statement, StatementContext& context) {
  context.SetText(statement.text);
  if (const auto call = AsSystemCall(statement)) return Execute(*call, context);
  return std::visit([&](const auto& node) { return Execute(node, context); }, statement.node);
}

void SetOutputFormats(const Conventions& conventions, Result& result) {
  for (ResultColumn& column : result.columns) {
    column.format = conventions.FormatFor(column.type, Type::Varchar());
  }
}

// Does what every statement needs around `work`. One that comes with an id is a server's, which
// keeps the result. A nested one has no `record`.
Result AsOneStatement(SessionState& state, refresh::Pipelines& pipelines, store::Channel& channel,
                      StatementRecord* record, const std::function<Result(StatementContext&)>& work,
                      const std::string& given_id = "") {
  Clock& clock = channel.store().clock();
  const std::string query_id = given_id.empty() ? NewQueryId(clock.Now()) : given_id;
  channel.statement_id = query_id;
  channel.lock_timeout = state.parameters.Number("LOCK_TIMEOUT") * kSecond;
  const auto finish = [&] {
    if (!state.transaction) state.transaction_is_callers = false;
    clock.Advance(kMillisecond);
  };
  if (record != nullptr) record->Start(query_id, state, channel.store());
  Result result;
  try {
    if (state.nesting == 0) RenewIdentity(channel.store().Latest()->catalog, state);
    StatementContext context(state, pipelines, channel, query_id);
    result = work(context);
    context.Commit();
    SetOutputFormats(context.conventions(), result);
  } catch (const std::exception& failure) {
    if (record != nullptr) record->Fail(failure);
    state.history.AddFailure(query_id);
    finish();
    throw;
  }
  if (record != nullptr) record->Succeed(result);
  if (given_id.empty()) {
    state.history.AddSuccess(query_id, result);
  } else {
    state.history.AddKeptElsewhere(query_id);
  }
  finish();
  return result;
}

}  // namespace

Result RunNested(const sql::Statement& statement, Bindings bindings, StatementContext& outer) {
  constexpr int kMostNesting = 100;
  SessionState& state = outer.state();
  if (state.nesting == kMostNesting) {
    throw Error(ErrorCode::kRecursion,
                fmt::format("calls are nested more than {} deep", kMostNesting),
                statement.position);
  }
  outer.Discard();
  const ScopedChange deeper(state.nesting, state.nesting + 1);
  return AsOneStatement(state, outer.pipelines(), outer.channel(), nullptr,
                        [&](StatementContext& context) {
                          context.SetBindings(std::move(bindings));
                          return Dispatch(statement, context);
                        });
}

Result RunInBatch(const sql::Statement& statement, StatementContext& context) {
  FIRN_CHECK(context.batching());
  return Dispatch(statement, context);
}

Session::Session(refresh::Pipelines& pipelines) : Session(pipelines, {catalog::kAdminUser}) {
  state_->holds_folder = true;
}

Session::Session(refresh::Pipelines& pipelines, const Login& login)
    : pipelines_(pipelines),
      channel_(std::make_unique<store::Channel>(pipelines.store())),
      state_(std::make_unique<SessionState>()) {
  CreateFrozenRegionHistory(pipelines.store());
  CreateMetricLog(pipelines.store().engine());
  CreateDeploymentHistory(pipelines.store());
  CreateStandardObjects(*channel_);
  state_->id = NewSessionId();
  LogIn(login, pipelines.store().Latest()->catalog, *state_);
}

Session::Session(refresh::Pipelines& pipelines, const SessionContext& context)
    : pipelines_(pipelines),
      channel_(std::make_unique<store::Channel>(pipelines.store())),
      state_(std::make_unique<SessionState>(SessionState{context})),
      is_fork_(true) {}

Session::~Session() {
  state_->transaction.reset();
  if (!is_fork_) DropTemporaries(state_->id, *channel_);
}

Result Session::Execute(std::string_view text, std::vector<TypedValue> values) {
  channel_->Reset();
  StatementRecord record(text, !values.empty());
  return AsOneStatement(*state_, pipelines_, *channel_, &record, [&](StatementContext& context) {
    const sql::Statement statement = sql::ParseStatement(text);
    record.SetType(QueryTypeOf(statement));
    context.SetBindings({std::move(values)});
    return Dispatch(statement, context);
  });
}

Reply Session::Answer(const Request& request, RowSink& sink) {
  channel_->Reset();
  Reply reply;
  bool streamed = false;
  StatementRecord record(request.text, !request.values.empty(), &sink);
  const auto work = [&](StatementContext& context) {
    const sql::Statement statement = sql::ParseStatement(request.text);
    reply.kind = KindOf(statement);
    record.SetType(request.describe_only ? "DESCRIBE_QUERY" : QueryTypeOf(statement));
    context.StreamTo(record);
    Result result = AnswerRequest(request, statement, context, Dispatch);
    streamed = context.streamed();
    return result;
  };
  const Result result =
      AsOneStatement(*state_, pipelines_, *channel_, &record, work, request.query_id);
  reply.affected_rows = result.affected_rows;
  if (streamed) return reply;
  sink.Begin(result.columns);
  for (const Row& row : result.rows) sink.Add(row);
  return reply;
}

void Session::Cancel() { channel_->Cancel(); }

std::optional<double> Session::Progress() { return channel_->Progress(); }

void Session::AllowFiles(load::ClientFiles& files) { state_->client_files = &files; }

Result Session::Import(const load::ImportRequest& request) {
  return RunAsStatement("-- firn load " + request.table, "COPY",
                        [&](StatementContext& context) { return ImportFiles(request, context); });
}

Result Session::RunAsStatement(const std::string& text, const std::string& type,
                               const std::function<Result(StatementContext&)>& work) {
  channel_->Reset();
  StatementRecord record(text, false);
  return AsOneStatement(*state_, pipelines_, *channel_, &record, [&](StatementContext& context) {
    record.SetType(type);
    return work(context);
  });
}

TimeZone Session::time_zone() const { return TimeZone::Named(state_->parameters.time_zone()); }

const catalog::SearchPath& Session::path() const { return state_->path; }

bool Session::in_transaction() const { return state_->transaction != nullptr; }

}  // namespace firn::session
