#pragma once

#include <optional>

#include "sql/ast/access.h"
#include "sql/parser/cursor.h"

namespace firn::sql {

// After the name.
CreateUser ParseCreateUser(Cursor& cursor, const CreateHead& head);
// After ALTER USER.
AlterUser ParseAlterUser(Cursor& cursor);
// After SHOW.
std::optional<ShowTokens> AcceptShowTokens(Cursor& cursor);

}  // namespace firn::sql
