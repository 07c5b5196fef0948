#pragma once

#include "sql/ast/statement.h"
#include "sql/parser/cursor.h"

// Each starts at the statement's first keyword.
namespace firn::sql {

Statement::Node ParseShow(Cursor& cursor);
Describe ParseDescribe(Cursor& cursor);

// What follows the subject of a SHOW.
ShowFilter ParseShowFilter(Cursor& cursor);

}  // namespace firn::sql
