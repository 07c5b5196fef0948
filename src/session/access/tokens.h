#pragma once

#include "session/statement_context.h"
#include "sql/ast/access.h"

// Programmatic access tokens. The caller has checked its authority.
namespace firn::session {

// `user` is a copy that the caller then puts. The result is the only place where a secret shows.
Result ChangeToken(const sql::TokenAction& action, catalog::Object& user,
                   StatementContext& context);

Result ListTokens(const catalog::Object& user, StatementContext& context);

}  // namespace firn::session
