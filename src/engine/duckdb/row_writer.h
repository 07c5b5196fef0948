#pragma once

#include <duckdb.h>

#include <map>
#include <string>
#include <vector>

#include "base/value.h"
#include "engine/duckdb/handle.h"

namespace firn::engine::duck {

// Adds whole rows to the tables of one connection, which outlives it.
class RowWriter {
 public:
  void Append(duckdb_connection connection, const std::string& table,
              const std::vector<Type>& types, const std::vector<Row>& rows);

 private:
  duckdb_prepared_statement Prepared(duckdb_connection connection, const std::string& sql);

  std::map<std::string, Owned<duckdb_prepared_statement, duckdb_destroy_prepare>> statements_;
};

}  // namespace firn::engine::duck
