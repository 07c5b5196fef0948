#include "session/activity/query_history.h"

#include <functional>
#include <map>

#include "plan/build.h"
#include "refresh/history.h"
#include "session/dynamic/function_arguments.h"
#include "session/dynamic/table_functions.h"
#include "session/show/listing.h"
#include "sql/parse.h"
#include "store/query_log.h"
#include "store/store.h"

namespace firn::session {
namespace {

using store::QueryRecord;
using RecordTest = std::function<bool(const QueryRecord&)>;

constexpr size_t kMostQueriesListed = 10'000;
constexpr std::string_view kAllQueriesRole = "GOVERNANCE_VIEWER";

// The view and the functions spell a status differently.
struct StatusWords {
  const char* success = "SUCCESS";
  const char* failure = "FAILED_WITH_ERROR";
};

std::vector<ResultColumn> QueryColumns() {
  constexpr Type kText = Type::Varchar();
  constexpr Type kNumber = Type::Number();
  return {{"QUERY_ID", kText},
          {"QUERY_TEXT", kText},
          {"DATABASE_NAME", kText},
          {"SCHEMA_NAME", kText},
          {"QUERY_TYPE", kText},
          {"SESSION_ID", kNumber},
          {"USER_NAME", kText},
          {"ROLE_NAME", kText},
          {"WAREHOUSE_NAME", kText},
          {"QUERY_TAG", kText},
          {"EXECUTION_STATUS", kText},
          {"ERROR_CODE", kNumber},
          {"ERROR_MESSAGE", kText},
          {"START_TIME", refresh::kHistoryTime},
          {"END_TIME", refresh::kHistoryTime},
          {"TOTAL_ELAPSED_TIME", kNumber},
          {"ROWS_PRODUCED", kNumber},
          {"EXECUTION_TIME", kNumber},
          {"RELEASE_VERSION", kText},
          {"IS_CLIENT_GENERATED_STATEMENT", Type::Boolean()},
          // Firn measures none of these.
          {"BYTES_SCANNED", kNumber},
          {"COMPILATION_TIME", kNumber},
          {"QUEUED_OVERLOAD_TIME", kNumber},
          {"TRANSACTION_BLOCKED_TIME", kNumber},
          {"WAREHOUSE_SIZE", kText}};
}

Row QueryRow(const QueryRecord& record, const StatusWords& words, Instant now) {
  const auto text = [](const std::string& value) { return value.empty() ? Value() : value; };
  const auto number = [](std::optional<int64_t> value) { return value ? Value(*value) : Value(); };
  const int64_t elapsed =
      std::max<Duration>(record.ended.value_or(now) - record.started, 0) / kMillisecond;
  const char* status = record.error_code ? words.failure : words.success;
  return {record.id,
          record.text,
          text(record.database),
          text(record.schema),
          record.type,
          record.session,
          record.user,
          record.role,
          text(record.warehouse),
          record.tag,
          record.ended ? status : "RUNNING",
          number(record.error_code),
          text(record.error_message),
          record.started,
          record.ended.value_or(0),
          elapsed,
          number(record.rows),
          elapsed,
          FIRN_VERSION,
          false};
}

// Newest first.
Result ListQueries(const RecordTest& wanted, size_t most, const StatusWords& words,
                   StatementContext& context) {
  Result result{QueryColumns()};
  if (most == 0) return result;
  const Instant now = context.store().clock().Now();
  context.store().query_log().Read([&](const QueryRecord& record) {
    if (record.ended.value_or(now) < now - refresh::kHistoryRetention) return false;
    if (wanted(record))
      result.rows.emplace_back(QueryRow(record, words, now)).resize(result.columns.size());
    return result.rows.size() < most;
  });
  return result;
}

// One's own queries, and those on a warehouse that one may monitor or operate.
RecordTest VisibleQueries(StatementContext& context) {
  const catalog::Access access = context.access();
  if (access.HasBuiltinRole(kAllQueriesRole)) return [](const QueryRecord&) { return true; };
  const bool sees_tasks = access.AllowsOnAccount("MONITOR EXECUTION");
  return
      [access, sees_tasks, &context, actor = context.state().actor()](const QueryRecord& record) {
        const bool is_own = record.user_id != 0 && record.user_id == actor.user &&
                            (!context.state().only_this_role || record.role == actor.role);
        if (is_own || (record.user_id == 0 && sees_tasks)) return true;
        if (record.warehouse_id == 0 || !context.catalog().IsLive(record.warehouse_id))
          return false;
        const catalog::Object& warehouse = context.catalog().Get(record.warehouse_id);
        return access.Allows(catalog::privilege::kMonitor, warehouse) ||
               access.Allows(catalog::privilege::kOperate, warehouse);
      };
}

// `key` is the argument that the function selects by, if any.
RecordTest SelectedQueries(const std::string& key, const FunctionArguments& arguments,
                           const SessionState& state) {
  if (key.empty()) return [](const QueryRecord&) { return true; };
  if (key == "SESSION_ID") {
    return [session = arguments.Count(key).value_or(state.id)](const QueryRecord& record) {
      return record.session == session;
    };
  }
  const bool by_user = key == "USER_NAME";
  const std::string& current = by_user ? state.user : state.warehouse;
  const std::string given = arguments.Text(key).value_or(current);
  const std::string name = given == current ? current : sql::ParseName(given).back();
  return [by_user, name](const QueryRecord& record) {
    return (by_user ? record.user : record.warehouse) == name;
  };
}

}  // namespace

std::optional<plan::Relation> CallQueryHistory(const catalog::Name& name,
                                               const plan::ConstantArguments& written,
                                               BindPurpose purpose, StatementContext& context) {
  static const std::map<std::string, std::string> kKeys = {
      {"QUERY_HISTORY", ""},
      {"QUERY_HISTORY_BY_SESSION", "SESSION_ID"},
      {"QUERY_HISTORY_BY_USER", "USER_NAME"},
      {"QUERY_HISTORY_BY_WAREHOUSE", "WAREHOUSE_NAME"}};
  const auto function = kKeys.find(name.back());
  if (function == kKeys.end()) return std::nullopt;
  RequireInformationSchema(name, written.position, context);
  std::vector<std::string> accepted = {"END_TIME_RANGE_START", "END_TIME_RANGE_END", "RESULT_LIMIT",
                                       "INCLUDE_CLIENT_GENERATED_STATEMENT"};
  if (!function->second.empty()) accepted.push_back(function->second);
  const FunctionArguments arguments(written, accepted, context);

  const std::optional<Instant> start = arguments.Time("END_TIME_RANGE_START");
  const std::optional<Instant> end = arguments.Time("END_TIME_RANGE_END");
  const RecordTest selected = SelectedQueries(function->second, arguments, context.state());
  const RecordTest visible = VisibleQueries(context);
  const auto wanted = [&](const QueryRecord& record) {
    const bool in_range =
        record.ended ? record.ended >= start && (!end || record.ended <= end) : !end;
    return in_range && selected(record) && visible(record);
  };
  const size_t most = std::min<size_t>(arguments.Count("RESULT_LIMIT").value_or(kMostQueriesListed),
                                       kMostQueriesListed);
  Result result = ListQueries(wanted, purpose == BindPurpose::kRun ? most : 0, {}, context);

  result.columns.push_back({"", Type::Number()});
  for (size_t place = 0; place < result.rows.size(); ++place)
    result.rows[place].emplace_back(place);
  plan::Relation relation = AsRelation(result);
  plan::Exprs columns = plan::Refs(relation.plan->columns);
  NamedExprs shown;
  for (size_t i = 0; i + 1 < columns.size(); ++i) shown.emplace_back(relation.names[i], columns[i]);
  return ProjectNamed(arguments.Limit(relation.plan, {{columns.back()}}), shown);
}

std::optional<plan::Relation> ReadQueryHistoryView(const catalog::Name& name, Position position,
                                                   BindPurpose purpose, StatementContext& context) {
  if (name != catalog::Name{"SNOWFLAKE", "ACCOUNT_USAGE", "QUERY_HISTORY"}) return std::nullopt;
  if (!context.access().HasBuiltinRole(kAllQueriesRole)) {
    throw Error(ErrorCode::kNotAuthorized,
                "not authorized to read SNOWFLAKE.ACCOUNT_USAGE.QUERY_HISTORY: that takes the "
                "database role SNOWFLAKE.GOVERNANCE_VIEWER",
                position);
  }
  const auto has_ended = [](const QueryRecord& record) { return record.ended.has_value(); };
  const size_t most = purpose == BindPurpose::kRun ? std::numeric_limits<size_t>::max() : 0;
  return AsRelation(ListQueries(has_ended, most, {.failure = "FAIL"}, context));
}

}  // namespace firn::session
