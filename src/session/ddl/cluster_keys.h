#pragma once

#include <string>
#include <vector>

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

namespace firn::session {

// Checks the keys against the table's columns, and stores them in it.
void SetClusterKeys(const sql::ClusterBy& cluster_by, catalog::Table& table,
                    StatementContext& context);

// For store::InOrder.
plan::SortKeys ClusterOrder(const catalog::Table& table, StatementContext& context);
// Puts the stored rows in the order of the table's keys, if it has any.
void Recluster(const catalog::Object& table, StatementContext& context);
// ALTER ... CLUSTER BY: sets the keys and sorts the rows, unless a dynamic table has them already.
void ChangeClusterKeys(const sql::ClusterBy& cluster_by, catalog::Object& table,
                       StatementContext& context);

// Whether a key reads the column of that name.
bool IsClusteredBy(const catalog::Table& table, const std::string& column,
                   StatementContext& context);

// As SHOW gives them: LINEAR(a, b), or nothing.
std::string ClusterKeysText(const catalog::Table& table);

}  // namespace firn::session
