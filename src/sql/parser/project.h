#pragma once

#include <optional>

#include "sql/ast/project.h"
#include "sql/parser/cursor.h"

namespace firn::sql {

// Empty, with nothing read, at any other statement.
std::optional<ProjectStatement> AcceptProjectStatement(Cursor& cursor);

// What follows the name in CREATE DCM PROJECT.
ProjectStatement ParseCreateProject(Cursor& cursor, const CreateHead& head);

}  // namespace firn::sql
