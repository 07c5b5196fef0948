#include "server/protocol/driver_result.h"

#include <fmt/core.h>

#include <charconv>

#include "base/encoding.h"
#include "base/json/builder.h"
#include "base/text.h"
#include "server/auth/signature.h"
#include "server/protocol/envelope.h"
#include "server/protocol/routes.h"
#include "server/result/arrow_chunk.h"
#include "server/uptime.h"

namespace firn::server {
namespace {

using session::StatementKind;

constexpr const char* kChunkKeyHeader = "x-firn-result-key";
constexpr Duration kChunkKeyLifetime = 6 * kHour;

int64_t StatementTypeId(StatementKind kind) {
  using enum StatementKind;
  static const std::map<StatementKind, int> kIds{
      {kQuery, 0x1000},       {kInsert, 0x3100},      {kUpdate, 0x3200}, {kDelete, 0x3300},
      {kMerge, 0x3400},       {kMultiInsert, 0x3500}, {kCopy, 0x3600},   {kUnload, 0x3700},
      {kSetting, 0x4100},     {kUse, 0x4300},         {kShow, 0x4400},   {kDescribe, 0x4500},
      {kTransaction, 0x5000}, {kDdl, 0x6000},         {kGet, 0x7101},    {kPut, 0x7102},
      {kCall, 0x9000},        {kScript, 0xA000},
  };
  return kIds.at(kind);
}

CellStyle DriverStyle(const Outcome& outcome) {
  return {.json_indent = static_cast<int>(outcome.facts.parameters.Number("JSON_INDENT"))};
}

// Like Snowflake, only for queries and calls: drivers read the counts of DML from JSON.
bool WantsArrow(const Outcome& outcome, const ClientSession& session) {
  const std::string format =
      outcome.facts.parameters.ValueOf("PYTHON_CONNECTOR_QUERY_RESULT_FORMAT");
  return session.reads_arrow &&
         (outcome.kind == StatementKind::kQuery || outcome.kind == StatementKind::kCall) &&
         EqualsIgnoringCase(format, "ARROW");
}

// "<expiry>.<signature>"
std::string ChunkKey(const std::string& query_id, const std::string& expiry,
                     const Services& services) {
  return expiry + "." + Sign(query_id + " " + expiry, services.signing_key);
}

bool IsChunkKey(const std::string& key, const std::string& query_id, const Services& services) {
  const std::string expiry = key.substr(0, key.find('.'));
  return Sha256(key) == Sha256(ChunkKey(query_id, expiry, services)) &&
         Uptime() < std::stoll(expiry);
}

void AddChunks(const Query& query, const Spool& rows, bool arrow, const Call& call,
               json::ObjectBuilder& data) {
  if (rows.chunk_count() == 1) return;
  std::vector<std::string> chunks;
  for (size_t i = 1; i < rows.chunk_count(); ++i) {
    const Spool::Chunk& chunk = rows.chunks()[i];
    chunks.push_back(
        json::ObjectBuilder()
            .Add("url", fmt::format("{}/queries/{}/chunks/{}?format={}", call.request.origin,
                                    query.id(), i, arrow ? "arrow" : "json"))
            .Add("rowCount", chunk.rows)
            .Add("uncompressedSize", chunk.text_bytes)
            .Add("compressedSize", chunk.bytes)
            .Build());
  }
  const std::string key =
      ChunkKey(query.id(), std::to_string(Uptime() + kChunkKeyLifetime), call.services);
  data.AddJson("chunks", json::ArrayOf(chunks));
  data.AddJson("chunkHeaders", json::ObjectBuilder().Add(kChunkKeyHeader, key).Build());
}

void AddRows(const Query& query, const Call& call, json::ObjectBuilder& data) {
  const Outcome& outcome = *query.outcome();
  const std::shared_ptr<const Spool> rows = query.rows();
  const CellStyle style = DriverStyle(outcome);
  const bool arrow = WantsArrow(outcome, *call.session);
  data.AddJson("rowtype", RowTypeJson(rows->columns()));
  data.Add("total", rows->row_count()).Add("returned", rows->row_count());
  data.Add("queryResultFormat", arrow ? "arrow" : "json");
  if (arrow) {
    data.Add("rowsetBase64",
             rows->row_count() == 0 ? "" : EncodeBase64(ArrowChunk(*rows, 0, style)));
  } else {
    data.AddJson("rowset", "[" + RowsJson(rows->columns(), rows->ReadChunk(0), style) + "]");
  }
  AddChunks(query, *rows, arrow, call, data);
}

void AddParts(const std::vector<QueryPtr>& parts, json::ObjectBuilder& data) {
  std::vector<std::string> ids;
  std::vector<std::string> types;
  for (const QueryPtr& part : parts) {
    ids.push_back(part->id());
    types.push_back(std::to_string(StatementTypeId(part->outcome()->kind)));
  }
  data.Add("resultIds", JoinText(ids, ",")).Add("resultTypes", JoinText(types, ","));
}

}  // namespace

http::Response DriverResult(const Query& query, Call& call) {
  const Outcome& outcome = *query.outcome();
  if (outcome.failure) return Failure(*outcome.failure, query.id());
  json::ObjectBuilder data;
  data.Add("queryId", query.id())
      .Add("version", 1)
      .Add("statementTypeId", StatementTypeId(outcome.kind))
      .Add("numberOfBinds", static_cast<int64_t>(outcome.bind_count))
      .AddJson("arrayBindSupported", outcome.kind == StatementKind::kInsert ? "true" : "false")
      .AddJson("parameters", ParametersJson(outcome.facts.parameters))
      .AddJson("finalDatabaseName", TextOrNull(outcome.facts.path.database))
      .AddJson("finalSchemaName", TextOrNull(outcome.facts.path.schema))
      .AddJson("finalWarehouseName", TextOrNull(outcome.facts.warehouse))
      .AddJson("finalRoleName", TextOrNull(outcome.facts.role));
  if (!outcome.parts.empty()) AddParts(outcome.parts, data);
  if (outcome.transfer) {
    DescribeTransfer(*outcome.transfer, call, data);
  } else {
    AddRows(query, call, data);
  }
  return Success(data.Build());
}

http::Response FetchChunk(Call& call) {
  const std::string& id = call.request.captures[0];
  if (!IsChunkKey(call.request.Header(kChunkKeyHeader), id, call.services))
    throw http::Refusal(401, "the key of the result is missing, wrong or expired");
  const QueryPtr query = call.services.queries.FindOfAnyUser(id);
  if (!query) throw http::Refusal(404, "the result is no longer kept");
  if (!call.services.accounts.IsActive(query->user()))
    throw http::Refusal(401, "the user may no longer log in");
  try {
    const std::shared_ptr<const Spool> rows = query->rows();
    const std::string& number = call.request.captures[1];
    size_t index = rows->chunk_count();
    std::from_chars(number.data(), number.data() + number.size(), index);
    if (index >= rows->chunk_count()) throw http::Refusal(404, "the result has no such chunk");
    const CellStyle style = DriverStyle(*query->outcome());
    return {.body = call.request.Parameter("format") == "arrow"
                        ? ArrowChunk(*rows, index, style)
                        : RowsJson(rows->columns(), rows->ReadChunk(index), style),
            .content_type = "application/octet-stream"};
  } catch (const Error& error) {
    // With status 200 a driver would take the failure for rows.
    throw http::Refusal(404, error.what());
  }
}

}  // namespace firn::server
