#pragma once

#include <duckdb.h>

namespace firn::engine::duck {

// Makes each durable table that the open transaction of `from` sees, with its rows in their order,
// in the database of `to`. That is another instance: an attached file would take part in the
// transactions of all other connections.
void CopyTables(duckdb_connection from, duckdb_connection to);

}  // namespace firn::engine::duck
