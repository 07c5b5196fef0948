#pragma once

#include <optional>
#include <vector>

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

// ROWS_FROM and the options that go with it, by which an export's script makes a dynamic table with
// the columns, rows, data timestamp and frozen region that it had. Its next refresh rebuilds it.
namespace firn::session {

struct ImportedRows {
  catalog::Object source;  // a plain table
  std::optional<Instant> data_timestamp;
  std::vector<Instant> frozen_as_of;  // the region has followed the clock to each, in this order
  std::vector<size_t> late_columns;   // of `source`, in the order in which they were added
};

bool ImportsRows(const sql::Options& options);
// Takes those options out of `options`.
ImportedRows TakeImportedRows(sql::Options& options, StatementContext& context);

// Does all the rest for a new table that has been installed without columns. Returns what the
// status is to add.
std::string ImportRows(const ImportedRows& rows, const sql::ClusterBy& cluster_by,
                       catalog::Object& table, Position position, StatementContext& context);

}  // namespace firn::session
