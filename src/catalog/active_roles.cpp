#include "catalog/active_roles.h"

#include "catalog/grants.h"

namespace firn::catalog {
namespace {

void AddWithHeld(const Object* holder, const Catalog& catalog, std::set<ObjectId>& ids) {
  if (holder == nullptr || !catalog.IsLive(holder->id)) return;
  for (const ObjectId id : WithHeldRoles(holder->id, catalog)) ids.insert(id);
}

ActiveRoles WorkOutRoles(const Actor& actor, const Catalog& catalog) {
  ActiveRoles roles;
  if (actor.user != 0 && !catalog.IsLive(actor.user)) return roles;
  const auto usable = [&](const std::string& name, ObjectId parent) {
    const Object* role = catalog.Find(
        parent, parent == kAccount ? NameSpace::kRole : NameSpace::kDatabaseRole, name);
    return role != nullptr && (actor.user == 0 || roles.available.contains(role->id)) ? role
                                                                                      : nullptr;
  };
  AddWithHeld(catalog.Find(kAccount, NameSpace::kRole, kPublicRole), catalog, roles.primary);
  if (actor.user != 0) {
    roles.available = roles.primary;
    AddWithHeld(catalog.Find(actor.user), catalog, roles.available);
  }
  AddWithHeld(usable(actor.role, actor.role_database), catalog, roles.primary);

  roles.all = roles.primary;
  if (actor.all_secondary_roles) roles.all.insert(roles.available.begin(), roles.available.end());
  for (const std::string& name : actor.secondary_roles) {
    AddWithHeld(usable(name, kAccount), catalog, roles.all);
  }
  for (const ObjectId id : roles.all) {
    if (catalog.Get(id).parent != kAccount) roles.databases.insert(catalog.Get(id).parent);
  }
  return roles;
}

}  // namespace

std::shared_ptr<const ActiveRoles> ActiveRolesMemo::Of(const Actor& actor, const Catalog& catalog) {
  constexpr size_t kMostActors = 4096;
  const std::lock_guard lock(mutex_);
  if (const auto found = known_.find(actor); found != known_.end()) return found->second;
  if (known_.size() == kMostActors) known_.clear();
  return known_[actor] = std::make_shared<const ActiveRoles>(WorkOutRoles(actor, catalog));
}

}  // namespace firn::catalog
