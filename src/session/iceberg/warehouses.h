#pragma once

#include <string>

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

// The options that point a warehouse at a cluster.
namespace firn::session {

// Rules, as in ddl/option_rules.h. None repeats a bad value, which may hold a secret.
std::string EngineOption(const sql::Option& option);
std::string UrlOption(const sql::Option& option);
std::string LineOption(const sql::Option& option);

// Throws unless they fit together, and unless the session has ACCOUNTADMIN if any has changed.
// Does nothing for an object of another kind. `before` is null for a new one.
void CheckClusterOptions(const catalog::Object* before, const catalog::Object& after,
                         Position position, StatementContext& context);

// An Iceberg table knows its warehouse by name, and cannot be moved to another.
void RefuseRenameIfHoldsTables(const catalog::Object& object, Position position,
                               const catalog::Catalog& catalog);

}  // namespace firn::session
