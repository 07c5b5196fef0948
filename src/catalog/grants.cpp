#include "catalog/grants.h"

#include <set>

#include "catalog/privileges.h"

namespace firn::catalog {

const Object* FindGrantsRecord(ObjectId holder, const Catalog& catalog) {
  return catalog.Find(holder, NameSpace::kGrants, "");
}

std::span<const Grant> GrantsKeptWith(ObjectId holder, const Catalog& catalog) {
  const Object* record = FindGrantsRecord(holder, catalog);
  return record != nullptr ? record->As<Grants>()->list : std::span<const Grant>();
}

bool IsGrantOfRole(const Grant& grant, const Catalog& catalog) {
  const Object* on = catalog.Find(grant.on);
  return on != nullptr && on->As<Role>() != nullptr && grant.privilege == privilege::kUsage;
}

ObjectId HolderOf(const Grant& grant, const Catalog& catalog) {
  return IsGrantOfRole(grant, catalog) ? grant.grantee : grant.on;
}

bool IsInForce(const Grant& grant, const Catalog& catalog) {
  return catalog.IsLive(grant.on) && catalog.IsLive(grant.grantee);
}

const Grant* FindGrant(const Grant& grant, const Catalog& catalog) {
  for (const Grant& kept : GrantsKeptWith(HolderOf(grant, catalog), catalog)) {
    if (kept == grant) return &kept;
  }
  return nullptr;
}

bool IsGranted(const Grant& grant, const Catalog& catalog) {
  if (!IsInForce(grant, catalog)) return false;
  if (grant.privilege != privilege::kOwnership || grant.reach != Grant::Reach::kObject) {
    return FindGrant(grant, catalog) != nullptr;
  }
  const Object* owner = OwnerOf(catalog.Get(grant.on), catalog);
  return owner != nullptr && owner->id == grant.grantee;
}

std::vector<Grant> AllGrants(const Catalog& catalog) {
  std::vector<Grant> all;
  for (const Object* object : catalog.All()) {
    if (!catalog.IsLive(object->id)) continue;
    if (const auto* grants = object->As<Grants>()) {
      for (const Grant& grant : grants->list) {
        if (IsInForce(grant, catalog)) all.push_back(grant);
      }
    } else if (const Object* owner = OwnerOf(*object, catalog)) {
      all.push_back({.on = object->id,
                     .privilege = std::string(privilege::kOwnership),
                     .grantee = owner->id,
                     .grant_option = true,
                     .granted_by = owner->id,
                     .created_on = object->created_on});
    }
  }
  return all;
}

const Object* OwnerOf(const Object& object, const Catalog& catalog) {
  return object.owned_by_database_role
             ? catalog.Find(DatabaseOf(object, catalog), NameSpace::kDatabaseRole, object.owner)
             : catalog.Find(kAccount, NameSpace::kRole, object.owner);
}

Actor OwnersRights(const Object& object, const Catalog& catalog) {
  return {.role = object.owner,
          .role_database = object.owned_by_database_role ? DatabaseOf(object, catalog) : kAccount};
}

ObjectId DatabaseOf(const Object& object, const Catalog& catalog) {
  if (object.As<Database>() != nullptr) return object.id;
  return object.parent == kAccount ? kAccount : DatabaseOf(catalog.Get(object.parent), catalog);
}

std::vector<ObjectId> WithHeldRoles(ObjectId holder, const Catalog& catalog) {
  std::vector<ObjectId> held{holder};
  std::set<ObjectId> seen{holder};
  for (size_t i = 0; i < held.size(); ++i) {
    const ObjectId grantee = held[i];
    for (const Grant& grant : GrantsKeptWith(grantee, catalog)) {
      // A grant on the holder itself is passed over as one of a role that has been seen.
      if (catalog.IsLive(grant.on) && seen.insert(grant.on).second) held.push_back(grant.on);
    }
  }
  return held;
}

}  // namespace firn::catalog
