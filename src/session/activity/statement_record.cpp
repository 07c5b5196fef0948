#include "session/activity/statement_record.h"

#include <array>
#include <map>

#include "base/log/log.h"
#include "base/overloaded.h"
#include "load/io/text_encoding.h"
#include "session/statement_kind.h"
#include "sql/redaction.h"
#include "store/store.h"

namespace firn::session {
namespace {

constexpr size_t kMostTextBytes = 10'000;
constexpr size_t kMostMessageBytes = 2000;
constexpr const char* kUnknownType = "UNKNOWN";

std::string Shortened(std::string_view text, size_t bytes) {
  return load::ReplaceInvalidUtf8(text.substr(0, bytes));
}

std::string DefinitionTypeOf(const sql::Statement& statement) {
  return std::visit(Overloaded{
                        [](const sql::CreateTable& create) {
                          return std::holds_alternative<sql::QueryPtr>(create.source)
                                     ? "CREATE_TABLE_AS_SELECT"
                                     : "CREATE_TABLE";
                        },
                        [](const sql::CreateContainer&) { return "CREATE"; },
                        [](const sql::CreateView&) { return "CREATE_VIEW"; },
                        [](const sql::CreateStream&) { return "CREATE_STREAM"; },
                        [](const sql::CreateSequence&) { return "CREATE_SEQUENCE"; },
                        [](const sql::CreateRoutine&) { return "CREATE"; },
                        [](const sql::CreateTask&) { return "CREATE_TASK"; },
                        [](const sql::CreateDynamicTable&) { return "CREATE_DYNAMIC_TABLE"; },
                        [](const sql::CloneDynamicTable&) { return "CREATE_DYNAMIC_TABLE"; },
                        [](const sql::RefreshDynamicTables&) { return "REFRESH_DYNAMIC_TABLE"; },
                        [](const sql::Alter&) { return "ALTER"; },
                        [](const sql::AlterDynamicTable&) { return "ALTER"; },
                        [](const sql::AlterMetrics&) { return "ALTER"; },
                        [](const sql::AlterTask&) { return "ALTER"; },
                        [](const sql::Comment&) { return "ALTER"; },
                        [](const sql::Drop&) { return "DROP"; },
                        [](const sql::Undrop&) { return "RESTORE"; },
                        [](const sql::Truncate&) { return "TRUNCATE_TABLE"; },
                        [](const sql::ExecuteTask&) { return "EXECUTE_TASK"; },
                        [](const sql::ExplainChanges&) { return "EXPLAIN"; },
                        [](const sql::Grant& grant) { return grant.revoke ? "REVOKE" : "GRANT"; },
                        [](const auto&) { return kUnknownType; },
                    },
                    statement.node);
}

// Drivers often put values into the text, so that is only for debugging.
void LogStatement(const store::QueryRecord& record) {
  const auto code = static_cast<ErrorCode>(record.error_code.value_or(0));
  const bool is_fault = code == ErrorCode::kInternal || code == ErrorCode::kStorage;
  const LogLevel level = is_fault            ? LogLevel::kError
                         : record.error_code ? LogLevel::kWarning
                                             : LogLevel::kInfo;
  if (!IsLogged(level)) return;
  json::ObjectBuilder fields;
  fields.Add("query_id", record.id)
      .Add("session", record.session)
      .Add("user", record.user)
      .Add("role", record.role)
      .Add("type", record.type)
      .Add("ms", (record.ended.value_or(record.started) - record.started) / kMillisecond);
  if (record.rows) fields.Add("rows", *record.rows);
  if (record.error_code) {
    fields.Add("code", FormatErrorCode(code)).Add("message", record.error_message);
  }
  if (IsLogged(LogLevel::kDebug)) fields.Add("text", record.text);
  Log(level, "statement", fields);
}

}  // namespace

void StatementRecord::Start(const std::string& query_id, const SessionState& state,
                            store::Store& store) {
  const store::SnapshotPtr latest = store.Latest();
  const catalog::Object* warehouse =
      latest->catalog.Find(catalog::kAccount, catalog::NameSpace::kWarehouse, state.warehouse);
  store_ = &store;
  record_ = {.id = query_id,
             .text = sql::RedactSecrets(Shortened(text_, kMostTextBytes)),
             .type = kUnknownType,
             .session = state.id,
             .user_id = state.user_id,
             .user = state.user,
             .role = state.actor().role,
             .warehouse_id = warehouse != nullptr ? warehouse->id : 0,
             .warehouse = state.warehouse,
             .database = state.path.database,
             .schema = state.path.schema,
             .tag = Shortened(state.parameters.ValueOf("QUERY_TAG"), kMostMessageBytes),
             .started = store.clock().Now()};
  store.query_log().Begin(record_);
}

void StatementRecord::Add(const Row& row) {
  sink_->Add(row);
  ++streamed_;
}

void StatementRecord::Succeed(const Result& result) {
  record_.rows = result.affected_rows.value_or(streamed_ + std::ssize(result.rows));
  Finish();
}

void StatementRecord::Fail(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const ErrorCode code = error != nullptr ? error->code() : ErrorCode::kInternal;
  record_.error_code = static_cast<int>(code);
  if (code == ErrorCode::kCancelled) {
    record_.error_message = "SQL execution canceled";
  } else if (has_bind_values_) {
    record_.error_message = "the message is not kept, since it may quote a bind value";
  } else {
    record_.error_message = Shortened(sql::RedactMessage(failure.what(), text_), kMostMessageBytes);
  }
  Finish();
}

void StatementRecord::Finish() {
  record_.ended = std::max(store_->clock().Now(), record_.started);
  store_->query_log().End(record_);
  LogStatement(record_);
}

std::string QueryTypeOf(const sql::Statement& statement) {
  using enum StatementKind;
  if (const auto* control = statement.As<sql::TransactionControl>())
    return std::array{"BEGIN_TRANSACTION", "COMMIT", "ROLLBACK"}.at(static_cast<size_t>(*control));
  if (statement.As<sql::AlterSession>() != nullptr) return "ALTER_SESSION";
  static const std::map<StatementKind, const char*> kTypes = {
      {kQuery, "SELECT"},      {kInsert, "INSERT"}, {kMultiInsert, "MULTI_TABLE_INSERT"},
      {kUpdate, "UPDATE"},     {kDelete, "DELETE"}, {kMerge, "MERGE"},
      {kCopy, "COPY"},         {kUnload, "UNLOAD"}, {kPut, "PUT_FILES"},
      {kGet, "GET_FILES"},     {kShow, "SHOW"},     {kUse, "USE"},
      {kDescribe, "DESCRIBE"}, {kSetting, "SET"},   {kCall, "CALL"}};
  const auto found = kTypes.find(KindOf(statement));
  return found != kTypes.end() ? found->second : DefinitionTypeOf(statement);
}

}  // namespace firn::session
