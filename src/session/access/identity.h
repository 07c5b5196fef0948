#pragma once

#include "session/login.h"
#include "session/statement_context.h"
#include "sql/ast/command.h"

// Whose session it is, and which roles it uses.
namespace firn::session {

// Sets up a new session. Throws if the user is missing, or does not have the role asked for.
void LogIn(const Login& login, const catalog::Catalog& catalog, SessionState& state);

// Before each statement: a session whose role has been revoked goes on with PUBLIC, and one whose
// user has been dropped or disabled is refused.
void RenewIdentity(const catalog::Catalog& catalog, SessionState& state);

void UseRole(const catalog::Object& role, StatementContext& context, Position position);
void UseSecondaryRoles(const sql::UseSecondaryRoles& use, StatementContext& context);

}  // namespace firn::session
