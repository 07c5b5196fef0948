#include <fmt/core.h>

#include <charconv>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "server/protocol/envelope.h"
#include "server/protocol/request_body.h"
#include "server/protocol/routes.h"
#include "server/result/cells.h"

namespace firn::server {
namespace {

constexpr Duration kApiPatience = 45 * kSecond;

std::optional<size_t> CountIn(const std::string& text, std::string_view what) {
  if (text.empty()) return std::nullopt;
  uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error == std::errc() && *end == '\0') return count;
  throw http::Refusal(400, fmt::format("{} must be a whole number, 0 or more", what));
}

json::ObjectBuilder ApiStatus(const Query& query, std::string_view code, std::string_view state,
                              std::string_view message) {
  json::ObjectBuilder body;
  body.Add("code", code).Add("message", message).Add("statementHandle", query.id());
  body.Add("statementStatusUrl", "/api/v2/statements/" + query.id());
  body.Add("createdOn", query.started_on() / kMillisecond);
  if (!state.empty()) body.Add("sqlState", state);
  return body;
}

std::string MetadataJson(const Spool& rows) {
  std::vector<std::string> partitions;
  for (const Spool::Chunk& chunk : rows.chunks()) {
    partitions.push_back(json::ObjectBuilder()
                             .Add("rowCount", chunk.rows)
                             .Add("uncompressedSize", chunk.text_bytes)
                             .Build());
  }
  return json::ObjectBuilder()
      .Add("numRows", rows.row_count())
      .Add("format", "jsonv2")
      .AddJson("rowType", RowTypeJson(rows.columns()))
      .AddJson("partitionInfo", json::ArrayOf(partitions))
      .Build();
}

std::string StatsJson(const Outcome& outcome, const Spool& rows) {
  using enum session::StatementKind;
  const bool only_inserts = outcome.kind == kCopy || outcome.kind == kMultiInsert;
  const auto count = [&](std::string_view name) -> int64_t {
    const auto column = std::ranges::find(rows.columns(), name, &session::ResultColumn::name);
    if (column == rows.columns().end() || only_inserts) return 0;
    return rows.ReadChunk(0).front()[column - rows.columns().begin()].int64();
  };
  return json::ObjectBuilder()
      .Add("numRowsInserted",
           only_inserts ? *outcome.affected_rows : count("number of rows inserted"))
      .Add("numRowsUpdated", count("number of rows updated"))
      .Add("numRowsDeleted", count("number of rows deleted"))
      .Add("numDmlDuplicates", count("number of multi-joined rows updated"))
      .Build();
}

http::Response ApiResult(const Query& query, const http::Request& request) {
  const Outcome& outcome = *query.outcome();
  if (outcome.transfer) throw Unsupported("PUT or GET through the SQL API");
  const std::shared_ptr<const Spool> rows = query.rows();
  const size_t partition = CountIn(request.Parameter("partition"), "partition").value_or(0);
  if (partition >= rows->chunk_count())
    throw http::Refusal(400, "the result has no such partition");
  const CellStyle style{static_cast<int>(outcome.facts.parameters.Number("JSON_INDENT")), true,
                        EqualsIgnoringCase(request.Parameter("nullable"), "false")};
  json::ObjectBuilder body;
  if (partition == 0) {
    body = ApiStatus(query, "090001", "00000", "Statement executed successfully.");
    body.AddJson("resultSetMetaData", MetadataJson(*rows));
    if (outcome.affected_rows) body.AddJson("stats", StatsJson(outcome, *rows));
    std::vector<std::string_view> handles;
    for (const QueryPtr& part : outcome.parts) handles.push_back(part->id());
    if (!handles.empty()) body.AddJson("statementHandles", json::FromTexts(handles));
  }
  body.AddJson("data", "[" + RowsJson(rows->columns(), rows->ReadChunk(partition), style) + "]");
  return {.body = body.Build()};
}

http::Response ApiProgress(const Query& query) {
  return {202, ApiStatus(query, "333334", "",
                         "Asynchronous execution in progress. Use provided query id to perform "
                         "query monitoring and management.")
                   .Build()};
}

http::Response ApiFailure(const Query& query, ErrorCode code, std::string_view message) {
  return {code == ErrorCode::kTimeout ? 408 : 422,
          ApiStatus(query, FormatErrorCode(code), SqlStateOf(code), message).Build()};
}

http::Response ApiAnswer(const Query& query, Duration patience, const http::Request& request) {
  const Outcome* outcome = query.Await(patience);
  if (outcome == nullptr) return ApiProgress(query);
  if (const std::optional<Error>& failure = outcome->failure)
    return ApiFailure(query, failure->code(), failure->what());
  return ApiResult(query, request);
}

http::Response SubmitStatement(Call& call) {
  const std::string body = ReadJsonBody(call.request, call.services.options.max_request_bytes);
  if (!json::Field(body, "statement")) throw http::Refusal(400, "the body has no statement");
  const auto chosen = [&](std::string_view key) {
    std::string name = TextField(body, key);
    return name.empty() ? std::nullopt : std::optional(std::move(name));
  };
  Submission submission{.text = TextField(body, "statement"),
                        .values = ReadBindings(ObjectField(body, "bindings")),
                        .request_id = call.request.Parameter("requestId"),
                        .async = EqualsIgnoringCase(call.request.Parameter("async"), "true")};
  if (const size_t seconds = CountIn(TextField(body, "timeout"), "timeout").value_or(0))
    submission.timeout = static_cast<Duration>(seconds) * kSecond;
  const bool async = submission.async;
  const QueryPtr query = call.services.queries.SubmitAlone(
      call.user,
      {chosen("role"), chosen("warehouse"), chosen("database"), chosen("schema"),
       NamedValuesOf(ObjectField(body, "parameters"))},
      std::move(submission));
  return async ? ApiProgress(*query) : ApiAnswer(*query, kApiPatience, call.request);
}

QueryPtr StatementOf(const Call& call) {
  QueryPtr query = call.services.queries.Find(call.user, AsciiLower(call.request.captures[0]));
  if (!query) throw http::Refusal(404, "Statement not found.");
  return query;
}

http::Response CheckStatement(Call& call) { return ApiAnswer(*StatementOf(call), 0, call.request); }

http::Response CancelStatement(Call& call) {
  const QueryPtr query = StatementOf(call);
  if (query->Cancel())
    return {.body = ApiStatus(*query, "000604", "57014", "SQL execution canceled").Build()};
  return {.body = ApiStatus(*query, "000605", "57014",
                            "Identified SQL statement is not currently executing.")
                      .Build()};
}

RouteHandler WithApiFailures(RouteHandler handler) {
  return [handler = std::move(handler)](Call& call) {
    try {
      return handler(call);
    } catch (const Error& error) {
      return http::Response{422, json::ObjectBuilder()
                                     .Add("code", FormatErrorCode(error.code()))
                                     .Add("sqlState", SqlStateOf(error.code()))
                                     .Add("message", error.what())
                                     .Build()};
    }
  };
}

}  // namespace

void AddSqlApiRoutes(Router& router) {
  router.Add("POST", "/api/v2/statements", Needs::kUser, WithApiFailures(SubmitStatement));
  router.Add("GET", "/api/v2/statements/{}", Needs::kUser, WithApiFailures(CheckStatement));
  router.Add("POST", "/api/v2/statements/{}/cancel", Needs::kUser,
             WithApiFailures(CancelStatement));
}

}  // namespace firn::server
