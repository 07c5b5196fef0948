#include <fmt/core.h>

#include "session/access/user_settings.h"
#include "session/bootstrap.h"
#include "session/ddl/options.h"
#include "session/export/parts.h"
#include "session/show/ddl_text.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;

std::string UserOptions(const Object& object, Instant now) {
  const catalog::User& user = *object.As<catalog::User>();
  std::string text;
  for (const auto* options : {&user.settings, &user.parameters}) {
    for (const auto& [name, value] : *options) {
      const char* roles = value == "ALL" ? "('ALL')" : "()";
      text += fmt::format(" {} = {}", name,
                          name == "DEFAULT_SECONDARY_ROLES" ? roles : sql::PrintString(value));
    }
  }
  if (user.expires_on > now)
    text += fmt::format(" DAYS_TO_EXPIRY = {}", (*user.expires_on - now + kDay - 1) / kDay);
  return object.comment.empty() ? text : text + " COMMENT = " + sql::PrintString(object.comment);
}

void AddUser(const Object& object, ExportScript& script) {
  const catalog::User& user = *object.As<catalog::User>();
  const std::string name = script.NameOf(object);
  const std::string options = UserOptions(object, script.context().now());
  if (object.name != catalog::kAdminUser) {
    script.Add(fmt::format("create user {}{}", name, options));
  } else {
    script.Add("alter user ADMIN unset DEFAULT_ROLE, DEFAULT_WAREHOUSE, DEFAULT_NAMESPACE");
    if (!options.empty()) script.Add("alter user ADMIN set" + options);
  }
  if (user.expires_on && *user.expires_on <= script.context().now())
    script.Add(fmt::format("alter user {} set DISABLED = true", name));
}

void AddUsers(ExportScript& script) {
  int with_secrets = 0;
  for (const Object* object : script.ObjectsOf<catalog::User>()) {
    AddUser(*object, script);
    const catalog::User& user = *object->As<catalog::User>();
    if (!user.password_hash.empty() || !user.tokens.empty()) ++with_secrets;
  }
  if (with_secrets == 0) return;
  script.Note(
      fmt::format("the passwords and access tokens of {} user(s) are left out", with_secrets));
}

// One that a new data folder or database has already is altered, or else replaced.
void AddContainer(const Object& object, ExportScript& script) {
  const Object* parent = script.catalog().Find(object.parent);
  const bool is_standard = IsStandardObject(object, script.catalog());
  const bool is_there = is_standard || (object.As<catalog::Schema>() && object.name == "PUBLIC");
  const bool differs = IsTransient(object) != (parent != nullptr && IsTransient(*parent));
  const char* verb = !is_there ? "create" : differs ? "create or replace" : "create or alter";
  script.Add(OwnDdl(object, script.NameOf(object), {verb}, script.context()));
  if (is_standard)
    script.Add(fmt::format("revoke all on {} from role SYSADMIN", script.KindAndNameOf(object)));
  if (object.As<catalog::Database>() && !is_standard &&
      script.catalog().Find(object.id, NameSpace::kSchema, "PUBLIC") == nullptr) {
    script.Add(fmt::format("drop schema {}.PUBLIC", script.NameOf(object)));
  }
}

}  // namespace

void AddContainers(ExportScript& script) {
  script.AddHeading("Warehouses, databases and schemas");
  for (const Object* object : script.ObjectsOf<catalog::Warehouse>()) AddContainer(*object, script);
  for (const Object* object : script.ObjectsOf<catalog::Database>()) AddContainer(*object, script);
  for (const Object* object : script.ObjectsOf<catalog::Schema>()) AddContainer(*object, script);
  script.AddHeading("Roles and users");
  for (const Object* role : script.ObjectsOf<catalog::Role>())
    script.Add(OwnDdl(*role, script.NameOf(*role), {"create"}, script.context()));
  AddUsers(script);
}

}  // namespace firn::session
