#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "catalog/catalog.h"
#include "catalog/privileges.h"

namespace firn::catalog {

// The one place that decides who may do what. Name resolution asks it too, so a name that an actor
// may not know resolves as if nothing had it. Cheap to make; the catalog must outlive it.
class Access {
 public:
  // Without an actor everything is allowed: that is for Firn's own bookkeeping.
  Access(const Catalog& catalog, const std::optional<Actor>& actor);

  // Whether the object may be named and listed.
  bool Sees(const Object& object) const { return Allows(privilege::kAny, object); }
  // The privilege, or one that includes it, and USAGE on the object's database and schema.
  bool Allows(Privilege privilege, const Object& object) const;
  bool AllowsOnAccount(Privilege privilege) const;
  bool Owns(const Object& object) const;
  // False for a SECURE view, function or procedure that the actor does not own.
  bool SeesDefinitionOf(const Object& object) const;
  // Whether the role is the actor's, a secondary one, or held by those.
  bool HasRole(ObjectId role) const;
  // The same for SNOWFLAKE.<name>. ACCOUNTADMIN has them all.
  bool HasBuiltinRole(std::string_view name) const;
  // Whether the actor's user could make it its role.
  bool MayUseRole(ObjectId role) const;

  // These throw: as for a missing object if it may not be seen, otherwise naming what is lacking.
  void Require(Privilege privilege, const Object& object, Position position = {}) const;
  void RequireOnAccount(Privilege privilege, Position position = {}) const;
  // To create an object of the kind ("TABLE") in `parent`. Secondary roles do not count.
  void RequireCreate(std::string_view kind, ObjectId parent, Position position = {}) const;

  // The role by whose authority the actor makes or revokes the grant. The second throws if there
  // is none.
  std::optional<ObjectId> FindGrantor(const Grant& grant) const;
  ObjectId RequireGrantor(const Grant& grant, Position position = {}) const;

 private:
  using Roles = std::set<ObjectId>;

  bool IsOwner(const Object& object, const Roles& roles) const;
  bool Holds(Privilege privilege, const Object& object, const Roles& roles) const;
  bool HoldsOnAccount(Privilege privilege, const Roles& roles) const;
  // The outermost container of the object that the actor may not use, or null.
  const Object* ClosedContainer(const Object& object) const;
  [[noreturn]] void FailLacking(std::string_view what, ObjectId on, Position position) const;

  const Catalog& catalog_;
  std::optional<Actor> actor_;
  std::shared_ptr<const ActiveRoles> roles_;  // null without an actor
};

}  // namespace firn::catalog
