#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

// Finding the objects that DDL names.
namespace firn::session {

constexpr const char* kExecuted = "Statement executed successfully.";

catalog::NameSpace NameSpaceOf(sql::ObjectKind kind);
sql::ObjectKind KindOf(const catalog::Object& object);
// "Table", "Dynamic table", ...
std::string_view KindTitle(sql::ObjectKind kind);

// Throws, naming the object's real kind, unless it is of `kind`.
void RequireKind(const catalog::Object& object, sql::ObjectKind kind, Position position);

// The object and all that is in it, containers first. Dropped contents are left out.
std::vector<catalog::ObjectId> WithContents(const catalog::Object& object,
                                            const catalog::Catalog& catalog);

// The container of an object that is to be given this name. Throws if none can have it.
catalog::ObjectId ParentForNewName(catalog::NameSpace space, const sql::ObjectName& name,
                                   StatementContext& context);

// Throws if another object has the name that this one is about to take.
void RequireFreeName(const catalog::Object& object, const catalog::Catalog& catalog,
                     Position position);
[[noreturn]] void FailNameTaken(const catalog::Object& holder, const catalog::Catalog& catalog,
                                Position position);

// Begins DDL with the locks of the named objects, and of all that is in them.
void BeginDdlOn(sql::ObjectKind kind, const std::vector<sql::ObjectName>& names,
                StatementContext& context);

// Null only with `if_exists`. Throws if the object is of another kind, or read-only, or
// if the session lacks the privilege on it.
const catalog::Object* FindObject(sql::ObjectKind kind, const sql::ObjectName& name, bool if_exists,
                                  catalog::Privilege privilege, StatementContext& context);

}  // namespace firn::session
