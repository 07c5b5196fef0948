#pragma once

#include <string>

#include "refresh/graph.h"
#include "session/statement_context.h"
#include "sql/ast/dynamic_table.h"

// What the statements about a dynamic table share.
namespace firn::session {

// Sets the options that were written, except CLUSTER BY, and checks that they go together.
void ApplyDynamicOptions(const sql::DynamicTableOptions& options, catalog::Object& table,
                         Position position, StatementContext& context);

// Checks the place in the graph of a table that has been put, and returns the warnings about it,
// each after a space.
std::string CheckPlaceInGraph(const catalog::Object& table, Position position,
                              StatementContext& context);

// The tables that the statement names. Throws inside a transaction.
std::vector<catalog::ObjectId> TablesToRefresh(const sql::RefreshDynamicTables& statement,
                                               StatementContext& context);

// Throws without OPERATE on the tables, and on all that would be refreshed with them.
void RequireMayRefresh(const refresh::Ids& tables, const catalog::Catalog& catalog,
                       Position position, const StatementContext& context);

}  // namespace firn::session
