#include "session/access/identity.h"

#include <fmt/core.h>

#include "session/access/user_settings.h"
#include "session/ddl/standard_schemas.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;

bool MayUseRole(const std::string& name, const catalog::Catalog& catalog,
                const SessionState& state) {
  const Object* role = catalog.Find(catalog::kAccount, NameSpace::kRole, name);
  return role != nullptr && catalog::Access(catalog, state.actor()).MayUseRole(role->id);
}

void RequireUsableRole(const std::string& name, const catalog::Catalog& catalog,
                       const SessionState& state, Position position = {}) {
  if (MayUseRole(name, catalog, state)) return;
  throw Error(
      ErrorCode::kNotAuthorized,
      fmt::format("role '{}' does not exist or not authorized: it is not granted to user {}",
                  catalog::QuoteIfNeeded(name), catalog::QuoteIfNeeded(state.user)),
      position);
}

void RequireFreeChoiceOfRoles(const SessionState& state, Position position) {
  if (!state.owners_rights && !state.only_this_role) return;
  throw Error(ErrorCode::kNotAuthorized,
              state.owners_rights
                  ? "what runs with its owner's rights is not authorized to change roles"
                  : "a session that is restricted to one role is not authorized to change roles",
              position);
}

void UseDefaultObjects(const Login& login, const catalog::User& user,
                       const catalog::Catalog& catalog, SessionState& state) {
  const auto usable = [&](NameSpace space, const catalog::Name& name) {
    const Object* found = name.empty() ? nullptr : catalog.TryResolve(space, name, {});
    const catalog::Access access(catalog, state.actor());
    return found && access.Allows(catalog::privilege::kUsage, *found) ? found : nullptr;
  };
  const catalog::Name warehouse =
      login.warehouse ? catalog::Name{*login.warehouse} : NameInSetting(user, "DEFAULT_WAREHOUSE");
  if (usable(NameSpace::kWarehouse, warehouse)) state.warehouse = warehouse.back();

  catalog::Name home =
      login.database ? catalog::Name{*login.database} : NameInSetting(user, "DEFAULT_NAMESPACE");
  const Object* database = home.empty() ? nullptr : usable(NameSpace::kDatabase, {home.front()});
  if (database == nullptr) return;
  if (login.schema) home = {home.front(), *login.schema};
  if (home.size() == 1) home.push_back(PathInto(*database, catalog).schema);
  state.path = {database->name, usable(NameSpace::kSchema, home) ? home.back() : ""};
}

}  // namespace

void LogIn(const Login& login, const catalog::Catalog& catalog, SessionState& state) {
  const Object& object = catalog.Resolve(NameSpace::kUser, {login.user}, {});
  const catalog::User& user = *object.As<catalog::User>();
  state.user = object.name;
  state.user_id = object.id;
  const catalog::Name default_role = NameInSetting(user, "DEFAULT_ROLE");
  if (login.role) {
    RequireUsableRole(*login.role, catalog, state);
    state.role = *login.role;
  } else if (!default_role.empty() && MayUseRole(default_role.back(), catalog, state)) {
    state.role = default_role.back();
  } else {
    state.role = catalog::kPublicRole;
  }
  state.only_this_role = login.only_this_role;
  state.all_secondary_roles =
      !login.only_this_role && UserSetting(user, "DEFAULT_SECONDARY_ROLES") != "NONE";
  for (const auto& [name, value] : user.parameters) state.parameters.Set({{name}, value});
  UseDefaultObjects(login, user, catalog, state);
}

void RenewIdentity(const catalog::Catalog& catalog, SessionState& state) {
  if (state.owners_rights) return;
  const Object* user = catalog.IsLive(state.user_id) ? catalog.Find(state.user_id) : nullptr;
  if (user == nullptr || (!state.holds_folder && IsDisabled(*user->As<catalog::User>()))) {
    throw Error(
        ErrorCode::kNotAuthorized,
        fmt::format("user {} has been dropped or disabled, and is not authorized any longer",
                    catalog::QuoteIfNeeded(state.user)));
  }
  state.user = user->name;
  if (!MayUseRole(state.role, catalog, state)) state.role = catalog::kPublicRole;
}

void UseRole(const Object& role, StatementContext& context, Position position) {
  SessionState& state = context.state();
  if (role.name == state.role) return;
  RequireFreeChoiceOfRoles(state, position);
  RequireUsableRole(role.name, context.catalog(), state, position);
  state.role = role.name;
}

void UseSecondaryRoles(const sql::UseSecondaryRoles& use, StatementContext& context) {
  SessionState& state = context.state();
  if (use.all || !use.roles.empty() || state.owners_rights) RequireFreeChoiceOfRoles(state, {});
  std::vector<std::string> roles;
  for (const auto& [name, position] : use.roles) {
    RequireUsableRole(name, context.catalog(), state, position);
    roles.push_back(name);
  }
  state.all_secondary_roles = use.all;
  state.secondary_roles = std::move(roles);
}

}  // namespace firn::session
