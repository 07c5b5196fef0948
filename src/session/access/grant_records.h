#pragma once

#include <map>
#include <vector>

#include "store/transaction.h"

// Writing grants. Nothing here checks anybody's authority.
namespace firn::session {

// Sets all that is kept with an object or the account.
void PutGrants(catalog::ObjectId holder, std::vector<catalog::Grant> grants,
               store::Transaction& transaction);
// Adds it, or replaces the one that is the same.
void PutGrant(const catalog::Grant& grant, store::Transaction& transaction);
void EraseGrant(const catalog::Grant& grant, store::Transaction& transaction);

// The future grants for a new object of the kind: its schema's or, without any, its database's.
std::vector<catalog::Grant> FutureGrantsFor(std::string_view kind, catalog::ObjectId parent,
                                            const catalog::Catalog& catalog);
// What an object starts with by those. OWNERSHIP is not among it.
std::vector<catalog::Grant> InitialGrants(const catalog::Object& object,
                                          const catalog::Catalog& catalog);

// The grants that are kept with `from`, with each id that is a key of `new_ids` replaced.
std::vector<catalog::Grant> CopiedGrants(
    catalog::ObjectId from, const std::map<catalog::ObjectId, catalog::ObjectId>& new_ids,
    const catalog::Catalog& catalog);

}  // namespace firn::session
