#include "session/access/grant_records.h"

#include "catalog/grants.h"
#include "catalog/privileges.h"
#include "store/store.h"

namespace firn::session {
namespace {

using catalog::Grant;
using catalog::ObjectId;

// Also leaves out what concerns roles and users that are gone for good.
std::vector<Grant> GrantsBesides(const Grant& grant, const catalog::Catalog& catalog) {
  const auto is_gone = [&](ObjectId id) { return id != catalog::kAccount && !catalog.Find(id); };
  std::vector<Grant> others;
  for (const Grant& kept : GrantsKeptWith(HolderOf(grant, catalog), catalog)) {
    if (kept != grant && !is_gone(kept.on) && !is_gone(kept.grantee)) others.push_back(kept);
  }
  return others;
}

}  // namespace

void PutGrants(ObjectId holder, std::vector<Grant> grants, store::Transaction& transaction) {
  const catalog::Object* record = FindGrantsRecord(holder, transaction.catalog());
  if (record == nullptr && grants.empty()) return;
  transaction.Put({.id = record != nullptr ? record->id : transaction.channel().store().NewId(),
                   .parent = holder,
                   .details = catalog::Grants{std::move(grants)}});
}

void PutGrant(const Grant& grant, store::Transaction& transaction) {
  std::vector<Grant> grants = GrantsBesides(grant, transaction.catalog());
  grants.push_back(grant);
  PutGrants(HolderOf(grant, transaction.catalog()), std::move(grants), transaction);
}

void EraseGrant(const Grant& grant, store::Transaction& transaction) {
  PutGrants(HolderOf(grant, transaction.catalog()), GrantsBesides(grant, transaction.catalog()),
            transaction);
}

std::vector<Grant> FutureGrantsFor(std::string_view kind, ObjectId parent,
                                   const catalog::Catalog& catalog) {
  std::vector<Grant> future;
  for (; future.empty() && parent != catalog::kAccount; parent = catalog.Get(parent).parent) {
    for (const Grant& grant : GrantsKeptWith(parent, catalog)) {
      if (grant.reach == Grant::Reach::kFuture && grant.kind == kind && IsInForce(grant, catalog)) {
        future.push_back(grant);
      }
    }
  }
  return future;
}

std::vector<Grant> InitialGrants(const catalog::Object& object, const catalog::Catalog& catalog) {
  if (object.session != 0) return {};
  const catalog::Object* owner = OwnerOf(object, catalog);
  std::vector<Grant> grants;
  for (const Grant& future : FutureGrantsFor(GrantKindOf(object), object.parent, catalog)) {
    if (future.privilege == catalog::privilege::kOwnership) continue;
    grants.push_back({.on = object.id,
                      .privilege = future.privilege,
                      .grantee = future.grantee,
                      .grant_option = future.grant_option,
                      .granted_by = owner != nullptr ? owner->id : future.granted_by,
                      .created_on = object.created_on});
  }
  return grants;
}

std::vector<Grant> CopiedGrants(ObjectId from, const std::map<ObjectId, ObjectId>& new_ids,
                                const catalog::Catalog& catalog) {
  std::vector<Grant> copies;
  for (Grant grant : GrantsKeptWith(from, catalog)) {
    for (ObjectId* id : {&grant.on, &grant.grantee, &grant.granted_by}) {
      if (new_ids.contains(*id)) *id = new_ids.at(*id);
    }
    copies.push_back(std::move(grant));
  }
  return copies;
}

}  // namespace firn::session
