#pragma once

#include <set>
#include <string>
#include <vector>

#include "project/changes/definitions.h"
#include "session/statement_context.h"

// The one way in which definitions take effect. A deploy commits it, and a plan only looks at it.
namespace firn::session {

struct Application {
  catalog::ObjectId project = 0;
  // The definition of each object that the project now manages.
  std::map<catalog::ObjectId, const project::Definition*> definitions;
  // Those in the order applied, and what else was dropped, attached to or detached from.
  std::vector<catalog::ObjectId> touched;
  std::set<catalog::ObjectId> locked;
  std::vector<std::string> warnings;
};

// Begins DDL and makes the catalog what the definitions say, creating the project if it is missing.
// It leaves the transaction open, and refreshes nothing. The session has the project's role.
Application ApplyDefinitions(const catalog::Name& project,
                             const std::vector<project::Definition>& definitions,
                             const std::set<catalog::ObjectId>& further_locks,
                             StatementContext& context);

}  // namespace firn::session
