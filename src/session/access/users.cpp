#include "session/access/users.h"

#include <fmt/core.h>

#include "base/overloaded.h"
#include "session/access/ownership.h"
#include "session/access/tokens.h"
#include "session/access/user_settings.h"
#include "session/ddl/creation.h"
#include "session/ddl/object_lookup.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;

constexpr catalog::Privilege kManageTokens = "MODIFY PROGRAMMATIC AUTHENTICATION METHODS";

void RequireFreeLoginName(const Object& user, const catalog::Catalog& catalog, Position position) {
  for (const Object* other : catalog.Children(catalog::kAccount, NameSpace::kUser)) {
    if (other->id == user.id || LoginNameOf(*other) != LoginNameOf(user)) continue;
    throw Error(ErrorCode::kAlreadyExists,
                fmt::format("the login name '{}' is taken", LoginNameOf(user)), position);
  }
}

sql::ObjectName NameOrCurrentUser(const std::optional<sql::ObjectName>& name,
                                  const SessionState& state) {
  return name ? *name : sql::ObjectName{.parts = {state.user}};
}

void RenameUser(const sql::Rename& rename, Object& user, StatementContext& context) {
  const Object before = user;
  std::get<catalog::User>(user.details).settings["LOGIN_NAME"] = LoginNameOf(before);
  user.parent = ParentForNewName(NameSpace::kUser, rename.to, context);
  user.name = context.NameOf(rename.to).back();
  RequireFreeName(user, context.catalog(), rename.to.position);
  PrepareToRename(before, user, context, rename.to.position);
}

Result ExecuteForUser(const sql::CreateUser& create, StatementContext& context) {
  const Creation creation(sql::ObjectKind::kUser, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  Object user = creation.NewObject();
  user.details = catalog::User{};
  ApplyUserSettings(create.settings, user, context.now());
  creation.Install(user);
  RequireFreeLoginName(user, context.catalog(), create.head.name.position);
  return StatusResult(creation.Status());
}

Result ExecuteForUser(const sql::AlterUser& alter, StatementContext& context) {
  using namespace catalog::privilege;
  const sql::ObjectName name = NameOrCurrentUser(alter.name, context.state());
  context.BeginDdl();
  const Object* found = FindObject(sql::ObjectKind::kUser, name, alter.if_exists, kAny, context);
  if (found == nullptr) return StatusResult(kExecuted);
  Object user = *found;
  const auto require = [&](catalog::Privilege privilege, bool personal) {
    if (!personal || !IsOwnUser(user, context.state()))
      context.Require(privilege, user, name.position);
    context.Permit(user.id);
  };
  Result result = StatusResult(kExecuted);
  std::visit(Overloaded{[&](const sql::UserSettings& settings) {
                          require(kOwnership, ArePersonal(settings));
                          ApplyUserSettings(settings, user, context.now());
                        },
                        [&](const sql::Rename& rename) {
                          require(kOwnership, false);
                          RenameUser(rename, user, context);
                        },
                        [&](const sql::TokenAction& action) {
                          require(kManageTokens, true);
                          result = ChangeToken(action, user, context);
                        }},
             alter.action);
  RequireFreeLoginName(user, context.catalog(), name.position);
  context.transaction().Put(std::move(user));
  return result;
}

Result ExecuteForUser(const sql::ShowTokens& show, StatementContext& context) {
  const sql::ObjectName name = NameOrCurrentUser(show.user, context.state());
  const Object& user = context.Resolve(NameSpace::kUser, name, catalog::privilege::kAny);
  if (!IsOwnUser(user, context.state())) context.Require(kManageTokens, user, name.position);
  return ListTokens(user, context);
}

}  // namespace

Result Execute(const sql::UserStatement& statement, StatementContext& context) {
  return std::visit([&](const auto& node) { return ExecuteForUser(node, context); },
                    statement.node);
}

bool IsOwnUser(const Object& user, const SessionState& state) {
  // A session that is restricted to a role must not make itself a credential that is not.
  return user.id == state.user_id && !state.owners_rights && !state.only_this_role;
}

}  // namespace firn::session
