#include <fmt/core.h>

#include "base/json/builder.h"
#include "base/text.h"
#include "server/protocol/driver_result.h"
#include "server/protocol/envelope.h"
#include "server/protocol/request_body.h"
#include "server/protocol/routes.h"

namespace firn::server {
namespace {

// Well within the time for which drivers and proxies wait for an answer.
constexpr Duration kLongPoll = 30 * kSecond;
constexpr std::string_view kInProgress = "333333";
constexpr std::string_view kInProgressAsync = "333334";
constexpr ErrorCode kNotExecuting{605};
constexpr ErrorCode kStatementNotFound{709};

http::Response InProgress(const Query& query, std::string_view code) {
  return Success(json::ObjectBuilder()
                     .Add("queryId", query.id())
                     .Add("getResultUrl", fmt::format("/queries/{}/result", query.id()))
                     .Build(),
                 code);
}

QueryPtr NamedQuery(const Call& call) {
  return call.services.queries.Find(call.user, AsciiLower(call.request.captures[0]));
}

Error NoSuchStatement() { return {kStatementNotFound, "Statement not found."}; }

http::Response SubmitQuery(Call& call) {
  const std::string body = ReadJsonBody(call.request, call.services.options.max_request_bytes);
  if (!TextField(body, "bindStage").empty()) throw Unsupported("binding values from a stage");
  const bool async = FlagField(body, "asyncExec");
  const QueryPtr query = call.services.queries.Submit(
      call.session, {.text = TextField(body, "sqlText"),
                     .values = ReadBindings(ObjectField(body, "bindings")),
                     .parameters = NamedValuesOf(ObjectField(body, "parameters")),
                     .request_id = call.request.Parameter("requestId"),
                     .describe_only = FlagField(body, "describeOnly"),
                     .async = async});
  return async ? InProgress(*query, kInProgressAsync) : ResultOrProgress(*query, call);
}

http::Response FetchResult(Call& call) {
  const QueryPtr query = NamedQuery(call);
  if (!query) throw NoSuchStatement();
  return ResultOrProgress(*query, call);
}

std::string StatusJson(const Query& query) {
  json::ObjectBuilder status;
  status.Add("id", query.id()).Add("sessionId", query.session_id());
  status.Add("startTime", query.started_on() / kMillisecond);
  const Outcome* outcome = query.outcome();
  if (outcome == nullptr)
    return status.Add("status", query.queued() ? "QUEUED" : "RUNNING").Build();
  status.Add("endTime", outcome->ended_on / kMillisecond);
  if (!outcome->failure) return status.Add("status", "SUCCESS").Build();
  return status.Add("status", "FAILED_WITH_ERROR")
      .Add("errorCode", FormatErrorCode(outcome->failure->code()))
      .Add("errorMessage", outcome->failure->what())
      .Build();
}

http::Response ReportStatus(Call& call) {
  const QueryPtr query = NamedQuery(call);
  json::ObjectBuilder data;
  data.AddJson("queries", query ? json::ArrayOf({StatusJson(*query)}) : "[]");
  if (const Outcome* outcome = query ? query->outcome() : nullptr; outcome && outcome->failure)
    data.Add("sqlState", SqlStateOf(outcome->failure->code()));
  return Success(data.Build());
}

http::Response Abort(const QueryPtr& query) {
  if (!query) throw NoSuchStatement();
  if (!query->Cancel())
    throw Error(kNotExecuting, "Identified SQL statement is not currently executing.");
  return Success();
}

http::Response AbortRequest(Call& call) {
  const std::string body = ReadJsonBody(call.request, call.services.options.max_request_bytes);
  return Abort(call.services.queries.FindRequest(*call.session, TextField(body, "requestId")));
}

}  // namespace

http::Response ResultOrProgress(const Query& query, Call& call) {
  return query.Await(kLongPoll) ? DriverResult(query, call) : InProgress(query, kInProgress);
}

void AddQueryRoutes(Router& router) {
  router.Add("POST", "/queries/v1/query-request", Needs::kSession, SubmitQuery);
  router.Add("POST", "/queries/v1/abort-request", Needs::kSession, AbortRequest);
  router.Add("POST", "/queries/{}/abort-request", Needs::kSession,
             [](Call& call) { return Abort(NamedQuery(call)); });
  router.Add("GET", "/queries/{}/result", Needs::kSession, FetchResult);
  router.Add("GET", "/queries/{}/chunks/{}", Needs::kNothing, FetchChunk);
  router.Add("GET", "/monitoring/queries/{}", Needs::kSession, ReportStatus);
}

}  // namespace firn::server
