#include "session/access/granting.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "catalog/grants.h"
#include "session/access/grant_records.h"
#include "session/access/ownership.h"
#include "session/ddl/object_lookup.h"

namespace firn::session {
namespace {

using catalog::Grant;
using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;
using CurrentGrants = sql::Grant::CurrentGrants;

bool IsOwnership(const Grant& grant) { return grant.privilege == catalog::privilege::kOwnership; }

bool IsTransfer(const Grant& grant) {
  return IsOwnership(grant) && grant.reach == Grant::Reach::kObject;
}

// Why no authority could make the grant; empty if it is sound.
std::string FaultOf(const Grant& grant, const catalog::Catalog& catalog) {
  const Object& grantee = catalog.Get(grant.grantee);
  const Object* on = catalog.Find(grant.on);
  const bool of_role = IsGrantOfRole(grant, catalog);
  if (grantee.name_space() == NameSpace::kBuiltinRole) {
    return "nothing can be granted to " + catalog.QualifiedName(grantee);
  }
  if (of_role && std::ranges::count(WithHeldRoles(grant.on, catalog), grant.grantee) > 0) {
    return fmt::format("granting {} to {} would make a cycle of roles", catalog.QualifiedName(*on),
                       catalog.QualifiedName(grantee));
  }
  if (on != nullptr && on->owner.empty() && !of_role) {
    return fmt::format("the privileges on {} are the system's", catalog.QualifiedName(*on));
  }
  if (grantee.name_space() == NameSpace::kDatabaseRole) {
    if (on == nullptr || DatabaseOf(*on, catalog) != grantee.parent) {
      return "a database role can be granted only what is in its own database";
    }
    if (IsTransfer(grant) && on->id == grantee.parent)
      return "a database role cannot own a database";
  }
  if (grantee.As<catalog::User>() && (IsOwnership(grant) || grant.reach == Grant::Reach::kFuture)) {
    return "OWNERSHIP and future grants go to roles, not to users";
  }
  if (IsOwnership(grant) && grant.reach == Grant::Reach::kInherited) {
    return "OWNERSHIP cannot be INHERITED";
  }
  const auto is_rival = [&](const Grant& other) {
    return IsOwnership(other) && other.kind == grant.kind && other.grantee != grant.grantee &&
           IsInForce(other, catalog);
  };
  if (IsOwnership(grant) && std::ranges::any_of(GrantsKeptWith(grant.on, catalog), is_rival)) {
    return "another role has the OWNERSHIP of those future objects: revoke that first";
  }
  return "";
}

// Or anybody could have a view or procedure of their own making run with another role's rights.
void RequireMayMakeOwner(const Object& role, StatementContext& context, Position position) {
  const catalog::Access access = context.access();
  if (access.HasRole(role.id) || access.AllowsOnAccount(catalog::privilege::kManageGrants)) return;
  throw Error(
      ErrorCode::kNotAuthorized,
      fmt::format("insufficient privileges: without MANAGE GRANTS, OWNERSHIP goes only to a "
                  "role that the session has, and {} is not one",
                  context.catalog().QualifiedName(role)),
      position);
}

// Those that its grantee has made by its grant option.
std::vector<Grant> DependentsOf(const Grant& grant, const catalog::Catalog& catalog) {
  const Object* on = catalog.Find(grant.on);
  const Object* owner = on != nullptr ? OwnerOf(*on, catalog) : nullptr;
  if (!grant.grant_option || (owner != nullptr && owner->id == grant.grantee)) return {};
  std::vector<Grant> dependents;
  for (const Grant& other : GrantsKeptWith(grant.on, catalog)) {
    if (other.reach == Grant::Reach::kObject && grant.reach == other.reach && other != grant &&
        other.privilege == grant.privilege && other.granted_by == grant.grantee &&
        IsInForce(other, catalog)) {
      dependents.push_back(other);
    }
  }
  return dependents;
}

void EraseWithDependents(const Grant& grant, store::Transaction& transaction) {
  EraseGrant(grant, transaction);
  for (const Grant& dependent : DependentsOf(grant, transaction.catalog())) {
    EraseWithDependents(dependent, transaction);
  }
}

// Of an object that is about to change hands. The grants of a role stay in any case.
void SettleCurrentGrants(const Grant& transfer, CurrentGrants choice, StatementContext& context,
                         Position position) {
  const catalog::Catalog before = context.catalog();
  if (choice == CurrentGrants::kCopy) return;
  if (choice == CurrentGrants::kUnspecified && IsGranted(transfer, before)) return;
  for (const Grant& grant : GrantsKeptWith(transfer.on, before)) {
    if (grant.on != transfer.on || grant.reach != Grant::Reach::kObject ||
        !IsInForce(grant, before))
      continue;
    if (choice == CurrentGrants::kUnspecified && grant.grantee != transfer.grantee) {
      throw Error(ErrorCode::kCompilation,
                  fmt::format("a dependent grant of {} on {} to {} exists: add COPY CURRENT GRANTS "
                              "or REVOKE CURRENT GRANTS",
                              grant.privilege, before.QualifiedName(before.Get(grant.on)),
                              before.QualifiedName(before.Get(grant.grantee))),
                  position);
    }
    EraseGrant(grant, context.transaction());
  }
}

}  // namespace

void AddGrant(Grant grant, StatementContext& context, Position position) {
  const catalog::Catalog catalog = context.catalog();
  grant.granted_by = context.access().RequireGrantor(grant, position);
  grant.created_on = context.now();
  if (const std::string fault = FaultOf(grant, catalog); !fault.empty()) {
    throw Error(ErrorCode::kCompilation, fault, position);
  }
  if (IsOwnership(grant)) RequireMayMakeOwner(catalog.Get(grant.grantee), context, position);
  if (IsTransfer(grant)) {
    TransferOwnership(catalog.Get(grant.on), catalog.Get(grant.grantee), context);
    return;
  }
  if (const Grant* known = FindGrant(grant, catalog)) {
    // A grant that the owner repeats no longer depends on anybody's grant option.
    const Object* on = catalog.Find(grant.on);
    const bool by_owner = on != nullptr && OwnerOf(*on, catalog) == catalog.Find(grant.granted_by);
    if (!by_owner || known->granted_by == 0) grant.granted_by = known->granted_by;
    grant.grant_option |= known->grant_option;
    grant.created_on = known->created_on;
    if (grant.grant_option == known->grant_option && grant.granted_by == known->granted_by) return;
  }
  context.Permit(HolderOf(grant, catalog), StatementContext::Change::kGrants);
  PutGrant(grant, context.transaction());
}

void RemoveGrant(const Grant& grant, StatementContext& context, Position position, Revocation how) {
  const catalog::Catalog catalog = context.catalog();
  const catalog::Access access(catalog, context.state().actor());
  const auto refuse = [&](const std::string& why) {
    throw Error(ErrorCode::kCompilation, why, position);
  };
  access.RequireGrantor(grant, position);
  if (IsTransfer(grant)) refuse("OWNERSHIP cannot be revoked: grant it to another role");
  const Grant* known = FindGrant(grant, catalog);
  if (known == nullptr) return;
  if (known->granted_by == 0) refuse("a grant that the system made cannot be revoked");
  // By a grant option, a role takes back only what it gave.
  if (!access.HasRole(known->granted_by)) {
    Grant whole = grant;
    whole.privilege = catalog::privilege::kOwnership;
    access.RequireGrantor(whole, position);
  }
  if (!how.cascade && !DependentsOf(*known, catalog).empty()) {
    refuse(fmt::format("{} has granted {} to others, and those grants depend on this: add CASCADE",
                       catalog.QualifiedName(catalog.Get(grant.grantee)), grant.privilege));
  }
  context.Permit(HolderOf(grant, catalog), StatementContext::Change::kGrants);
  EraseWithDependents(*known, context.transaction());
  if (how.option_only) {
    Grant without_option = *known;
    without_option.grant_option = false;
    PutGrant(without_option, context.transaction());
  }
}

Result Execute(const sql::Grant& statement, StatementContext& context) {
  context.BeginDdl([&](const catalog::Catalog& catalog) {
    std::vector<ObjectId> ids;
    for (const Grant& grant : ExpandGrant(statement, catalog, context)) {
      if (IsTransfer(grant)) ids.push_back(grant.on);
    }
    return ids;
  });
  const auto* privileges = std::get_if<sql::GrantedPrivileges>(&statement.what);
  const Position position =
      privileges != nullptr ? privileges->on.name.position : statement.grantee.name.position;
  std::set<ObjectId> affected;
  for (const Grant& grant : ExpandGrant(statement, context.catalog(), context)) {
    affected.insert(grant.on);
    if (statement.revoke) {
      RemoveGrant(grant, context, position, {statement.grant_option, statement.cascade});
      continue;
    }
    if (IsTransfer(grant)) {
      context.access().RequireGrantor(grant, position);
      SettleCurrentGrants(grant, statement.current_grants, context, position);
      context.Permit(grant.on, StatementContext::Change::kGrants);
    }
    AddGrant(grant, context, position);
  }
  const bool on_all = privileges && privileges->on.form == sql::GrantTarget::Form::kAll;
  return StatusResult(on_all ? fmt::format("{} {} objects affected.", kExecuted, affected.size())
                             : kExecuted);
}

}  // namespace firn::session
