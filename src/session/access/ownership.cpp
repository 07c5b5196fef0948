#include "session/access/ownership.h"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/grants.h"
#include "session/access/grant_records.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;

void KeepAdminUser(const Object& object, Position position) {
  if (!object.As<catalog::User>() || object.name != catalog::kAdminUser) return;
  throw Error(ErrorCode::kCompilation,
              "the user ADMIN cannot be dropped or renamed, as the command line acts as it; set "
              "DISABLED = TRUE to keep it from logging in",
              position);
}

bool IsOwnedBy(const Object& role, const Object& object, const catalog::Catalog& catalog) {
  return object.owner == role.name && OwnersRights(object, catalog).role_database == role.parent;
}

bool RunsAs(const Object& role, const catalog::AttachedMetric& metric) {
  return role.parent == catalog::kAccount && metric.role == role.name;
}

// The object with its data metrics run by `to` in place of `from`.
Object WithRunner(Object object, const Object& from, const Object& to) {
  for (catalog::AttachedMetric& metric : object.metrics) {
    if (!RunsAs(from, metric)) continue;
    metric.role = to.parent == catalog::kAccount ? to.name : catalog::kPublicRole;
  }
  return object;
}

}  // namespace

std::vector<ObjectId> ObjectsNaming(const Object& role, const catalog::Catalog& catalog) {
  std::vector<ObjectId> ids;
  if (!role.As<catalog::Role>()) return ids;
  const auto runs_as_it = [&](const auto& metric) { return RunsAs(role, metric); };
  for (const Object* object : catalog.All()) {
    if (IsOwnedBy(role, *object, catalog) || std::ranges::any_of(object->metrics, runs_as_it)) {
      ids.push_back(object->id);
    }
  }
  return ids;
}

void SetOwner(const Object& role, Object& object) {
  object.owner = role.name;
  object.owned_by_database_role = role.parent != catalog::kAccount;
}

void TransferOwnership(Object object, const Object& role, StatementContext& context) {
  const Object* old = OwnerOf(object, context.catalog());
  const ObjectId old_id = old != nullptr ? old->id : role.id;
  if (old != nullptr && old_id == role.id) return;
  SetOwner(role, object);
  if (auto* task = std::get_if<catalog::Task>(&object.details); task && task->started) {
    task->started = false;
    task->suspended_on = context.now();
  }
  std::vector<catalog::Grant> grants = CopiedGrants(object.id, {}, context.catalog());
  for (catalog::Grant& grant : grants) {
    if (grant.on == object.id && grant.granted_by == old_id) grant.granted_by = role.id;
  }
  context.Permit(object.id);
  PutGrants(object.id, std::move(grants), context.transaction());
  context.transaction().Put(std::move(object));
}

void PrepareToDrop(const Object& object, StatementContext& context, Position position) {
  KeepAdminUser(object, position);
  if (!object.As<catalog::Role>()) return;
  const Object heir = CreatingRole(context);
  if (heir.id == object.id) {
    throw Error(ErrorCode::kCompilation, "the session's current role cannot be dropped", position);
  }
  const catalog::Catalog before = context.catalog();
  for (const ObjectId id : ObjectsNaming(object, before)) {
    if (id == object.id) continue;
    const Object naming = WithRunner(before.Get(id), object, heir);
    context.Permit(id);
    context.transaction().Put(naming);
    if (IsOwnedBy(object, naming, before)) TransferOwnership(naming, heir, context);
  }
}

void PrepareToRename(const Object& before, Object& after, StatementContext& context,
                     Position position) {
  KeepAdminUser(before, position);
  const catalog::Catalog catalog = context.catalog();
  const bool bound = before.owned_by_database_role || before.As<catalog::Role>();
  if (bound && DatabaseOf(before, catalog) != DatabaseOf(after, catalog)) {
    throw Error(ErrorCode::kCompilation,
                "a database role and what it owns cannot move to another database", position);
  }
  if (before.As<catalog::Schema>() && before.parent != after.parent) {
    for (const Object* object : catalog.All()) {
      if (object->parent != before.id || !object->owned_by_database_role) continue;
      throw Error(
          ErrorCode::kCompilation,
          "a schema cannot move to another database while a database role owns objects in it",
          position);
    }
  }
  // A role may own itself.
  if (before.As<catalog::Role>() && IsOwnedBy(before, before, catalog)) after.owner = after.name;
  for (const ObjectId id : ObjectsNaming(before, catalog)) {
    Object naming = WithRunner(catalog.Get(id), before, after);
    if (IsOwnedBy(before, naming, catalog)) SetOwner(after, naming);
    context.Permit(id);
    context.transaction().Put(std::move(naming));
  }
}

const Object& CreatingRole(StatementContext& context) {
  const catalog::Actor actor = context.state().actor();
  const NameSpace space = actor.role_database == 0 ? NameSpace::kRole : NameSpace::kDatabaseRole;
  const Object* role = context.catalog().Find(actor.role_database, space, actor.role);
  if (role != nullptr && context.access().HasRole(role->id)) return *role;
  throw Error(ErrorCode::kNotAuthorized,
              fmt::format("role {} does not exist or not authorized any longer",
                          catalog::QuoteIfNeeded(actor.role)));
}

}  // namespace firn::session
