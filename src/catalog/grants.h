#pragma once

#include <span>
#include <vector>

#include "catalog/catalog.h"

// Reading what has been granted. Whether it allows something is for catalog::Access to say.
namespace firn::catalog {

// The record of the grants that are kept with an object or the account, or null.
const Object* FindGrantsRecord(ObjectId holder, const Catalog& catalog);
// What it holds, which may concern roles and users that have been dropped.
std::span<const Grant> GrantsKeptWith(ObjectId holder, const Catalog& catalog);
// The grant of a role is kept with its grantee, and any other with its object.
ObjectId HolderOf(const Grant& grant, const Catalog& catalog);
bool IsGrantOfRole(const Grant& grant, const Catalog& catalog);

// Whether its object and its grantee both exist.
bool IsInForce(const Grant& grant, const Catalog& catalog);
// The grant that is the same as this one, or null. Ownership of an object is not kept as a grant.
const Grant* FindGrant(const Grant& grant, const Catalog& catalog);
// This does know ownership.
bool IsGranted(const Grant& grant, const Catalog& catalog);
// Those in force, with one of OWNERSHIP for each object that has an owner.
std::vector<Grant> AllGrants(const Catalog& catalog);

// Null if nobody owns the object.
const Object* OwnerOf(const Object& object, const Catalog& catalog);
// The rights that a view, function, refresh or task runs with.
Actor OwnersRights(const Object& object, const Catalog& catalog);
// The database that an object is or is in; kAccount if there is none.
ObjectId DatabaseOf(const Object& object, const Catalog& catalog);

// A role or user, and all the roles that it holds, directly or through others. PUBLIC is among
// them only where it is `holder`.
std::vector<ObjectId> WithHeldRoles(ObjectId holder, const Catalog& catalog);

}  // namespace firn::catalog
