#pragma once

#include "sql/ast/access.h"
#include "sql/parser/cursor.h"

namespace firn::sql {

// At GRANT or REVOKE.
Grant ParseGrant(Cursor& cursor);

// After SHOW, at [FUTURE] GRANTS.
ShowGrants ParseShowGrants(Cursor& cursor);

}  // namespace firn::sql
