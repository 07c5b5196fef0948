#pragma once

#include <vector>

#include "session/statement_context.h"
#include "sql/ast/access.h"

// Giving and taking single grants, in the DDL transaction that is open. catalog/grants.h reads
// them.
namespace firn::session {

// What a GRANT or REVOKE names. With ALL, it is only what the session has the authority to grant.
std::vector<catalog::Grant> ExpandGrant(const sql::Grant& statement,
                                        const catalog::Catalog& catalog,
                                        const StatementContext& context);
const catalog::Object& ResolveSecurable(const sql::Securable& named,
                                        const catalog::Catalog& catalog,
                                        const StatementContext& context);

// These check the session's authority, and change nothing where there is nothing to change.
//
// For OWNERSHIP the caller holds the lock of the object, whose other grants stay.
void AddGrant(catalog::Grant grant, StatementContext& context, Position position = {});

struct Revocation {
  bool option_only = false;  // GRANT OPTION FOR
  bool cascade = false;
};
void RemoveGrant(const catalog::Grant& grant, StatementContext& context, Position position = {},
                 Revocation how = {});

Result Execute(const sql::Grant& statement, StatementContext& context);

}  // namespace firn::session
