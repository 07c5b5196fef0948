#include "plan/binder/roles.h"

#include <fmt/core.h>

#include "catalog/active_roles.h"
#include "plan/binder/expressions.h"
#include "plan/build.h"

namespace firn::plan::binder {
namespace {

using catalog::NameSpace;

ExprPtr IsAmongRoles(const ExprPtr& name, const std::set<catalog::ObjectId>& roles, NameSpace space,
                     catalog::ObjectId parent, const catalog::Catalog& catalog) {
  Exprs operands{name};
  for (const catalog::ObjectId id : roles) {
    const catalog::Object& role = catalog.Get(id);
    if (role.name_space() == space && role.parent == parent) operands.push_back(Text(role.name));
  }
  if (operands.size() == 1) return Bool(false);
  return IsTrue(MakeCall(op::kIn, Type::Boolean(), std::move(operands)));
}

}  // namespace

bool IsSecretFrom(const catalog::Object& definition, const QueryContext& reader) {
  const auto hidden_from = [&](const catalog::SearchPath& path) {
    return !catalog::Access(reader.binder->catalog(), path.actor).SeesDefinitionOf(definition);
  };
  for (const OpenView* open = reader.view; open != nullptr; open = open->reader) {
    if (hidden_from(open->path)) return true;
  }
  return hidden_from(reader.binder->context().path);
}

bool NoteIfSecret(const catalog::Object& definition, const QueryContext& reader) {
  if (!IsSecretFrom(definition, reader)) return false;
  reader.binder->environment().NoteSecret();
  return true;
}

Error InSecureObject(const Error& error) {
  if (error.code() == ErrorCode::kCancelled) return error;
  return {ErrorCode::kCompilation, "error in secure object; its owner can see the cause"};
}

ExprPtr BindRoleCall(const sql::Call& call, Position position, const Scope& scope) {
  const bool names_invoker = call.name == "INVOKER_ROLE";
  const bool of_invoker = names_invoker || call.name == "IS_GRANTED_TO_INVOKER_ROLE";
  const bool of_database = call.name == "IS_DATABASE_ROLE_IN_SESSION";
  if (!of_invoker && !of_database && call.name != "IS_ROLE_IN_SESSION") return nullptr;
  if (call.args.size() != (names_invoker ? 0 : 1) || !call.named_args.empty()) {
    throw Error(ErrorCode::kArgumentCount,
                fmt::format("wrong number of arguments for {}", call.name), position);
  }
  const Binder& binder = scope.binder();
  const catalog::Catalog& catalog = binder.catalog();
  const std::optional<catalog::Actor>& actor =
      of_invoker ? scope.query.path().actor : binder.context().path.actor;
  if (!actor) throw Unsupported(call.name + " in this place", position);
  if (names_invoker) return Text(actor->role);

  const ExprPtr name =
      binder.Convert(BindExpr(*call.args.front(), scope), Type::Varchar(), position);
  const auto roles = catalog.RolesOf(*actor);
  if (!of_database) {
    return IsAmongRoles(name, of_invoker ? roles->primary : roles->all, NameSpace::kRole,
                        catalog::kAccount, catalog);
  }
  const catalog::Object* database =
      catalog.Find(catalog::kAccount, NameSpace::kDatabase, scope.query.path().database);
  return database != nullptr
             ? IsAmongRoles(name, roles->all, NameSpace::kDatabaseRole, database->id, catalog)
             : Bool(false);
}

}  // namespace firn::plan::binder
