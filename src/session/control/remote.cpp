#include "session/control/remote.h"

#include <fmt/core.h>

#include "base/convert.h"
#include "session/dml/target.h"
#include "session/scripting/scripting.h"
#include "session/show/listing.h"
#include "session/statement_kind.h"

namespace firn::session {
namespace {

bool IsDml(StatementKind kind) {
  using enum StatementKind;
  return kind == kInsert || kind == kMultiInsert || kind == kUpdate || kind == kDelete ||
         kind == kMerge;
}

// A variable that has no value yet is described as a NULL.
Result DescribeAnswer(const sql::Statement& statement, Bindings bindings, StatementContext& context,
                      const Dispatcher& dispatch) {
  using enum StatementKind;
  bindings.named = [](const std::vector<std::string>&) { return TypedValue(); };
  context.SetBindings(std::move(bindings));
  const StatementKind kind = KindOf(statement);
  Result result = StatusResult("");
  if (kind == kQuery && !AsSystemCall(statement)) {
    context.OmitRows();
    result = dispatch(statement, context);
  } else if (kind == kShow || kind == kDescribe) {
    result = dispatch(statement, context);
  } else if (IsDml(kind)) {
    const char* verb = kind == kUpdate ? "updated" : kind == kDelete ? "deleted" : "inserted";
    result = dml::CountsResult({{fmt::format("rows {}", verb), 0}});
  }
  return {result.columns};
}

bool InsertsPlainValues(const sql::Statement& statement) {
  const auto* insert = statement.As<sql::Insert>();
  if (insert == nullptr || insert->table.indirect) return false;
  const sql::Query& source = *insert->source;
  return source.As<sql::Values>() && source.with.empty() && source.order_by.empty() &&
         !source.limit && !source.offset;
}

void AddCounts(const Result& more, Result& total) {
  Row& counts = total.rows.front();
  for (size_t i = 0; i < counts.size(); ++i)
    counts[i] = counts[i].integer() + more.rows.front()[i].integer();
  total.affected_rows = total.affected_rows.value_or(0) + more.affected_rows.value_or(0);
}

// All rows share one transaction. Its writes are pending ones, which may change a row repeatedly.
Result RepeatForEach(const std::vector<std::vector<TypedValue>>& rows,
                     const sql::Statement& statement, StatementContext& context,
                     const Dispatcher& dispatch) {
  const SessionState& state = context.state();
  const bool on_its_own = !state.transaction && state.parameters.autocommit();
  context.BeginUserTransaction();
  context.BeginRepeating();
  try {
    std::optional<Result> total;
    for (const std::vector<TypedValue>& values : rows) {
      context.channel().ThrowIfCancelled();
      context.SetBindings({values});
      Result result = dispatch(statement, context);
      if (total) {
        AddCounts(result, *total);
      } else {
        total = std::move(result);
      }
    }
    context.Commit();
    if (on_its_own) context.CommitUserTransaction();
    return *total;
  } catch (...) {
    if (on_its_own) context.RollBackUserTransaction();
    throw;
  }
}

Value OnlyArgument(const sql::CallProcedure& call, Type type, StatementContext& context) {
  const std::string& name = call.name.parts.front();
  if (call.args.size() != 1 || !call.named_args.empty())
    throw Error(ErrorCode::kArgumentCount, name + " takes one id", call.name.position);
  const TypedValue id = plan::EvaluateConstant(*call.args.front(), context.bind_context());
  if (id.value.is_null() || !IsConvertible(id.type, type))
    throw Error(ErrorCode::kArgumentType, name + " takes an id", call.args.front()->position);
  if (context.state().host == nullptr)
    throw Unsupported(name + " outside a connection to `firn serve`", call.name.position);
  return Convert(id.value, {id.type, type, TimeZone::Named(context.time_zone())});
}

Result CallOutcome(const sql::CallProcedure& call, std::string text) {
  return {{{call.name.parts.front(), Type::Varchar()}}, {{std::move(text)}}};
}

}  // namespace

Result AnswerRequest(const Request& request, const sql::Statement& statement,
                     StatementContext& context, const Dispatcher& dispatch) {
  Bindings bindings;
  if (!request.values.empty()) bindings.positional = request.values.front();
  if (request.describe_only)
    return DescribeAnswer(statement, std::move(bindings), context, dispatch);
  if (request.values.size() > 1) {
    if (!IsDml(KindOf(statement)))
      throw Unsupported("binding arrays in a statement other than INSERT, UPDATE, DELETE or MERGE");
    if (!InsertsPlainValues(statement))
      return RepeatForEach(request.values, statement, context, dispatch);
    bindings.batch = &request.values;
  }
  context.SetBindings(std::move(bindings));
  return dispatch(statement, context);
}

plan::Relation ScanKeptResult(const KeptResult& result, bool describing,
                              StatementContext& context) {
  if (describing) return AsRelation({result.columns()});
  if (result.chunk_count() == 1) return AsRelation({result.columns(), result.ReadChunk(0)});
  plan::Relation relation = AsRelation({result.columns()});
  relation.plan =
      context.transaction().StageRows(relation.plan->columns, result.chunk_count(), [&](size_t i) {
        context.channel().ThrowIfCancelled();
        return result.ReadChunk(i);
      });
  return relation;
}

Result CancelQuery(const sql::CallProcedure& call, StatementContext& context) {
  const std::string id = OnlyArgument(call, Type::Varchar(), context).text();
  return CallOutcome(call, context.state().host->CancelQuery(id)
                               ? fmt::format("query [{}] terminated.", id)
                               : "Identified SQL statement is not currently executing.");
}

Result CancelAllQueries(const sql::CallProcedure& call, StatementContext& context) {
  const int64_t session = OnlyArgument(call, Type::Number(18), context).int64();
  return CallOutcome(call,
                     fmt::format("{} cancelled.", context.state().host->CancelQueriesOf(session)));
}

}  // namespace firn::session
