#include "catalog/access.h"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/active_roles.h"
#include "catalog/grants.h"

namespace firn::catalog {
namespace {

using Reach = Grant::Reach;

// Whether holding `held` on the object gives `wanted`.
bool Includes(Privilege held, Privilege wanted, const Object& object) {
  using namespace privilege;
  if (held == wanted || wanted == kAny) return true;
  if (wanted == kMonitor) return held == kOperate && object.As<Warehouse>() == nullptr;
  if (wanted == kReferences) return held == kSelect;
  const auto* stage = object.As<Stage>();
  return stage != nullptr && !stage->url.empty() && held == kUsage &&
         (wanted == kRead || wanted == kWrite);
}

bool IsOpenToAll(Privilege privilege, const Object& object) {
  if (object.As<Role>() != nullptr || object.As<User>() != nullptr) {
    return privilege == privilege::kAny;
  }
  const bool is_information_schema = object.As<Schema>() != nullptr && object.owner.empty();
  return is_information_schema && (privilege == privilege::kAny || privilege == privilege::kUsage);
}

// The schema that the object is in, if its owner alone decides the grants there.
const Object* ManagingSchema(const Object& object, const Catalog& catalog) {
  const Object* parent = catalog.Find(object.parent);
  const Schema* schema = parent != nullptr ? parent->As<Schema>() : nullptr;
  return schema != nullptr && schema->managed_access ? parent : nullptr;
}

}  // namespace

Access::Access(const Catalog& catalog, const std::optional<Actor>& actor)
    : catalog_(catalog), actor_(actor), roles_(actor ? catalog.RolesOf(*actor) : nullptr) {}

bool Access::IsOwner(const Object& object, const Roles& roles) const {
  const Object* owner = OwnerOf(object, catalog_);
  return owner != nullptr && roles.contains(owner->id);
}

bool Access::Holds(Privilege privilege, const Object& object, const Roles& roles) const {
  if (IsOwner(object, roles) || IsOpenToAll(privilege, object)) return true;
  const bool for_use = privilege == privilege::kAny || privilege == privilege::kUsage;
  if (for_use && roles_->databases.contains(object.id)) return true;
  const auto gives = [&](const Grant& grant) {
    return roles.contains(grant.grantee) && Includes(grant.privilege, privilege, object);
  };
  for (const Grant& grant : GrantsKeptWith(object.id, catalog_)) {
    if (grant.reach == Reach::kObject && grant.on == object.id && gives(grant)) return true;
  }
  for (const Object* inner = &object; inner != nullptr; inner = catalog_.Find(inner->parent)) {
    for (const Grant& grant : GrantsKeptWith(inner->parent, catalog_)) {
      if (grant.reach == Reach::kInherited && gives(grant) && grant.kind == GrantKindOf(object)) {
        return true;
      }
    }
  }
  return object.As<Warehouse>() != nullptr && privilege != privilege::kOwnership &&
         privilege != privilege::kUsage && HoldsOnAccount("MANAGE WAREHOUSES", roles);
}

bool Access::HoldsOnAccount(Privilege privilege, const Roles& roles) const {
  const Object* admin = catalog_.Find(kAccount, NameSpace::kRole, kAccountAdmin);
  if (admin != nullptr && roles.contains(admin->id)) return true;
  return std::ranges::any_of(GrantsKeptWith(kAccount, catalog_), [&](const Grant& grant) {
    return grant.reach == Reach::kObject && roles.contains(grant.grantee) &&
           grant.privilege == privilege;
  });
}

const Object* Access::ClosedContainer(const Object& object) const {
  const Object* closed = nullptr;
  for (const auto* at = catalog_.Find(object.parent); at; at = catalog_.Find(at->parent)) {
    if (!Holds(privilege::kUsage, *at, roles_->all)) closed = at;
  }
  return closed;
}

bool Access::Allows(Privilege privilege, const Object& object) const {
  if (!roles_) return true;
  if (Holds(privilege, object, roles_->all) && ClosedContainer(object) == nullptr) return true;
  if (privilege == privilege::kMonitor) {
    return AllowsOnAccount(privilege) ||
           (object.As<Task>() && AllowsOnAccount("MONITOR EXECUTION"));
  }
  if (privilege != privilege::kAny) return false;
  // Those who decide an object's grants must be able to name it.
  const Object* schema = ManagingSchema(object, catalog_);
  return (schema != nullptr && Allows(privilege::kOwnership, *schema)) ||
         AllowsOnAccount(privilege::kManageGrants);
}

bool Access::AllowsOnAccount(Privilege privilege) const {
  return !roles_ || HoldsOnAccount(privilege, roles_->all);
}

bool Access::Owns(const Object& object) const { return !roles_ || IsOwner(object, roles_->all); }

bool Access::SeesDefinitionOf(const Object& object) const {
  const auto* view = object.As<View>();
  const auto* routine = object.As<Routine>();
  return !((view != nullptr && view->secure) || (routine != nullptr && routine->secure)) ||
         Owns(object);
}

bool Access::HasRole(ObjectId role) const { return !roles_ || roles_->all.contains(role); }

bool Access::HasBuiltinRole(std::string_view name) const {
  const auto has = [&](const Object* role) { return role != nullptr && HasRole(role->id); };
  return has(catalog_.Find(kAccount, NameSpace::kBuiltinRole, name)) ||
         has(catalog_.Find(kAccount, NameSpace::kRole, kAccountAdmin));
}

bool Access::MayUseRole(ObjectId role) const { return !roles_ || roles_->available.contains(role); }

void Access::FailLacking(std::string_view what, ObjectId on, Position position) const {
  const Object* object = catalog_.Find(on);
  const std::string place = object != nullptr ? fmt::format("{} '{}'", object->kind_name(),
                                                            catalog_.QualifiedName(*object))
                                              : fmt::format("account '{}'", kAccountName);
  throw Error(ErrorCode::kNotAuthorized,
              fmt::format("insufficient privileges to operate on {}: role {} is not authorized "
                          "without {}",
                          place, QuoteIfNeeded(actor_->role), what),
              position);
}

void Access::Require(Privilege privilege, const Object& object, Position position) const {
  if (Allows(privilege, object)) return;
  if (!Sees(object)) {
    // It may have been reached by way of another object, so its name is not given away.
    throw Error(ErrorCode::kNotFound,
                fmt::format("a {} that is needed does not exist or not authorized for role {}",
                            object.kind_name(), QuoteIfNeeded(actor_->role)),
                position);
  }
  if (const Object* closed = ClosedContainer(object)) {
    FailLacking(privilege::kUsage, closed->id, position);
  }
  FailLacking(privilege, object.id, position);
}

void Access::RequireOnAccount(Privilege privilege, Position position) const {
  if (!AllowsOnAccount(privilege)) FailLacking(privilege, kAccount, position);
}

void Access::RequireCreate(std::string_view kind, ObjectId parent, Position position) const {
  if (!roles_) return;
  const std::string privilege = fmt::format("CREATE {}", kind);
  const Object* container = catalog_.Find(parent);
  const auto held_by = [&](const Roles& roles) {
    return container ? Holds(privilege, *container, roles) : HoldsOnAccount(privilege, roles);
  };
  if (!held_by(roles_->primary)) {
    FailLacking(privilege + (held_by(roles_->all) ? ", as secondary roles cannot create" : ""),
                parent, position);
  }
  if (container != nullptr) Require(privilege::kUsage, *container, position);
}

std::optional<ObjectId> Access::FindGrantor(const Grant& grant) const {
  const Object* object = catalog_.Find(grant.on);
  const bool on_contents = grant.reach != Reach::kObject;
  const Object* managing = object != nullptr ? ManagingSchema(*object, catalog_) : nullptr;
  if (on_contents && object && object->As<Schema>() && object->As<Schema>()->managed_access) {
    managing = object;
  }
  const Object* deciding = managing != nullptr || on_contents ? managing : object;
  const Object* owner = deciding != nullptr ? OwnerOf(*deciding, catalog_) : nullptr;
  if (owner != nullptr && HasRole(owner->id)) return owner->id;

  if (AllowsOnAccount(privilege::kManageGrants)) {
    if (owner == nullptr && actor_) owner = catalog_.Find(kAccount, NameSpace::kRole, actor_->role);
    return owner != nullptr ? owner->id : kAccount;
  }
  if (managing != nullptr || on_contents) return std::nullopt;
  for (const Grant& held : GrantsKeptWith(grant.on, catalog_)) {
    if (held.grant_option && held.on == grant.on && held.reach == Reach::kObject &&
        held.privilege == grant.privilege && HasRole(held.grantee)) {
      return held.grantee;
    }
  }
  return std::nullopt;
}

ObjectId Access::RequireGrantor(const Grant& grant, Position position) const {
  if (const std::optional<ObjectId> grantor = FindGrantor(grant)) return *grantor;
  const Object* object = catalog_.Find(grant.on);
  std::string ways;
  if (object != nullptr && ManagingSchema(*object, catalog_) != nullptr) {
    ways = "OWNERSHIP of its managed access schema or ";
  } else if (grant.reach == Reach::kObject) {
    const bool passed_on =
        grant.privilege != privilege::kOwnership && !IsGrantOfRole(grant, catalog_);
    if (object != nullptr) ways = passed_on ? "OWNERSHIP, " : "OWNERSHIP or ";
    if (passed_on) ways += grant.privilege + " WITH GRANT OPTION or ";
  }
  FailLacking(ways + "MANAGE GRANTS", grant.on, position);
}

}  // namespace firn::catalog
