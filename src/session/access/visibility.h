#pragma once

#include <set>

#include "session/statement_context.h"

// What reports and histories leave out for the session.
namespace firn::session {

// The rows of a history that are about an object on which the session has MONITOR. `id` is the
// place of the column with the object's id. MONITOR on the account also shows those of purged ones.
plan::PlanPtr MonitoredRows(const plan::PlanPtr& history, size_t id, StatementContext& context);

// Whether a view or dynamic table is, or expands to, a SECURE view or function of another's.
bool HoldsSecrets(const catalog::Object& object, StatementContext& context);

// The dynamic tables of which that holds.
std::set<catalog::ObjectId> TablesWithSecrets(StatementContext& context);

// Throws unless the session may read the object's definition.
void RequireDefinition(const catalog::Object& object, StatementContext& context);
bool MayReadDefinition(const catalog::Object& object, StatementContext& context);

}  // namespace firn::session
