#pragma once

#include <optional>
#include <string>

#include "session/statement_context.h"
#include "sql/ast/access.h"

namespace firn::session {

Result Execute(const sql::ShowGrants& show, StatementContext& context);

// The views of INFORMATION_SCHEMA about roles and privileges, or nothing for another name. Without
// a database they have no rows.
std::optional<Result> ReadPrivilegeView(const std::string& name, const catalog::Object* database,
                                        StatementContext& context);

}  // namespace firn::session
