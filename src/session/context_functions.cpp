#include "session/context_functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "base/text.h"
#include "base/time_zone.h"
#include "base/value_text.h"
#include "catalog/grants.h"
#include "session/frozen/functions.h"
#include "session/history/streams.h"
#include "session/show/ddl_text.h"
#include "session/tasks/task_functions.h"

namespace firn::session {
namespace {

using Arguments = std::vector<TypedValue>;

struct ContextFunction {
  Value (*call)(const Arguments&, StatementContext&);
  size_t min_args = 0;
  size_t max_args = 0;
  Type type = Type::Varchar();
};

Value NullIfEmpty(const std::string& text) { return text.empty() ? Value() : Value(text); }

Value SecondaryRoles(const Arguments& /*arguments*/, StatementContext& context) {
  const SessionState& state = context.state();
  if (state.owners_rights) return R"({"roles":"","value":""})";
  std::vector<std::string> names = state.secondary_roles;
  for (const catalog::Grant& grant : GrantsKeptWith(state.user_id, context.catalog())) {
    const bool active = state.all_secondary_roles && grant.on != state.user_id &&
                        context.catalog().IsLive(grant.on);
    if (!active) continue;
    const catalog::Object& role = context.catalog().Get(grant.on);
    if (role.name_space() == catalog::NameSpace::kRole && role.name != state.role)
      names.push_back(role.name);
  }
  const std::string roles = JoinText(names, ",");
  return fmt::format(R"({{"roles":{},"value":{}}})", JsonString(roles),
                     JsonString(state.all_secondary_roles ? "ALL" : roles));
}

Value AvailableRoles(const Arguments& /*arguments*/, StatementContext& context) {
  const catalog::Access access = context.access();
  std::vector<std::string> names;
  for (const auto* role :
       context.catalog().Children(catalog::kAccount, catalog::NameSpace::kRole)) {
    if (access.MayUseRole(role->id) || access.HasRole(role->id))
      names.push_back(JsonString(role->name));
  }
  return fmt::format("[{}]", JoinText(names, ","));
}

Value Schemas(const Arguments& /*arguments*/, StatementContext& context) {
  const catalog::SearchPath path = context.path();
  if (path.schema.empty()) return "[]";
  return fmt::format("[{}]", JsonString(path.database + "." + path.schema));
}

Value LastQueryId(const Arguments& arguments, StatementContext& context) {
  return QueryIdOf(arguments.empty() ? TypedValue{Type::Number(), -1} : arguments.front(),
                   context.state().history);
}

Value GetVariable(const Arguments& arguments, StatementContext& context) {
  const auto found = context.state().variables.find(TextOf(arguments.front()));
  if (found == context.state().variables.end()) return {};
  const auto& [type, value] = found->second.value;
  if (value.is_null()) return {};
  return FormatValue(type, value, TimeZone::Named(context.time_zone()));
}

Value GetDdl(const Arguments& arguments, StatementContext& context) {
  const bool has_flag = arguments.size() > 2;
  if (has_flag && !arguments[2].type.Is(TypeKind::kBoolean)) {
    throw Error(ErrorCode::kArgumentType, "the third argument of GET_DDL is TRUE or FALSE");
  }
  const bool qualified = has_flag && arguments[2].value == Value(true);
  return DdlText(TextOf(arguments[0]), TextOf(arguments[1]), qualified, context);
}

Value HasData(const Arguments& arguments, StatementContext& context) {
  return StreamHasData(TextOf(arguments.front()), context);
}

Value Digest(const Arguments& arguments, StatementContext& context) {
  return FrozenDigest(TextOf(arguments[0]),
                      arguments.size() > 1 ? std::optional(TextOf(arguments[1])) : std::nullopt,
                      context);
}

template <auto Read>
constexpr ContextFunction kReader{[](const Arguments& /*arguments*/, StatementContext& context) {
  return NullIfEmpty(Read(context.state()));
}};

std::string User(const SessionState& state) { return state.user; }
std::string Role(const SessionState& state) { return state.role; }
std::string Warehouse(const SessionState& state) { return state.warehouse; }
std::string Database(const SessionState& state) { return state.path.database; }
std::string Schema(const SessionState& state) { return state.path.schema; }
std::string SessionId(const SessionState& state) { return std::to_string(state.id); }
std::string RoleType(const SessionState& state) {
  return state.actor().role_database != 0 ? "DATABASE_ROLE" : "ROLE";
}
std::string Version(const SessionState& /*state*/) { return FIRN_VERSION; }
std::string Account(const SessionState& /*state*/) { return catalog::kAccountName; }
std::string Region(const SessionState& /*state*/) { return catalog::kRegionName; }

const std::map<std::string, ContextFunction>& Functions() {
  static const std::map<std::string, ContextFunction> kFunctions{
      {"CURRENT_ACCOUNT", kReader<Account>},
      {"CURRENT_ACCOUNT_NAME", kReader<Account>},
      {"CURRENT_AVAILABLE_ROLES", {AvailableRoles}},
      {"CURRENT_DATABASE", kReader<Database>},
      {"CURRENT_ORGANIZATION_NAME", kReader<Account>},
      {"CURRENT_REGION", kReader<Region>},
      {"CURRENT_ROLE", kReader<Role>},
      {"CURRENT_ROLE_TYPE", kReader<RoleType>},
      {"CURRENT_SCHEMA", kReader<Schema>},
      {"CURRENT_SCHEMAS", {Schemas}},
      {"CURRENT_SECONDARY_ROLES", {SecondaryRoles}},
      {"CURRENT_SESSION", kReader<SessionId>},
      {"CURRENT_USER", kReader<User>},
      {"CURRENT_VERSION", kReader<Version>},
      {"CURRENT_WAREHOUSE", kReader<Warehouse>},
      {"GETVARIABLE", {GetVariable, 1, 1}},
      {"GET_DDL", {GetDdl, 2, 3}},
      {"LAST_QUERY_ID", {LastQueryId, 0, 1}},
      {"SYSTEM$CURRENT_USER_TASK_NAME", {CurrentTaskName}},
      {"SYSTEM$GET_PREDECESSOR_RETURN_VALUE", {PredecessorReturnValue, 0, 1}},
      {"SYSTEM$GET_TASK_GRAPH_CONFIG", {TaskGraphConfig, 0, 1}},
      {"SYSTEM$FROZEN_DIGEST", {Digest, 1, 2}},
      {"SYSTEM$STREAM_HAS_DATA", {HasData, 1, 1, Type::Boolean()}},
      {"SYSTEM$TASK_RUNTIME_INFO", {TaskRuntimeInfo, 1, 1}},
  };
  return kFunctions;
}

}  // namespace

const std::string& TextOf(const TypedValue& argument) {
  if (!argument.type.Is(TypeKind::kVarchar) || argument.value.is_null()) {
    throw Error(ErrorCode::kArgumentType, "expected text that is not NULL as the argument");
  }
  return argument.value.text();
}

bool IsContextFunction(const std::string& name) { return Functions().contains(name); }

TypedValue CallContextFunction(const std::string& name, const plan::ConstantArguments& arguments,
                               StatementContext& context) {
  const ContextFunction& function = Functions().at(name);
  const size_t count = arguments.positional.size();
  if (count < function.min_args || count > function.max_args || !arguments.named.empty()) {
    throw Error(ErrorCode::kArgumentCount, fmt::format("wrong number of arguments for {}", name),
                arguments.position);
  }
  try {
    return {function.type, function.call(arguments.positional, context)};
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), arguments.position);
  }
}

Value QueryIdOf(const TypedValue& number, const ResultHistory& history) {
  if (number.value.is_null()) return {};
  if (!number.type.Is(TypeKind::kNumber) || number.type.scale != 0) {
    throw Error(ErrorCode::kArgumentType, "the number of a statement must be a whole number");
  }
  constexpr Int128 kLargest = std::numeric_limits<int32_t>::max();
  const auto bounded =
      static_cast<int64_t>(std::clamp(number.value.integer(), -kLargest, kLargest));
  return NullIfEmpty(history.QueryId(bounded).value_or(""));
}

}  // namespace firn::session
