#pragma once

#include "session/request.h"
#include "sql/ast/statement.h"

namespace firn::session {

StatementKind KindOf(const sql::Statement& statement);

}  // namespace firn::session
