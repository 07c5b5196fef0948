#pragma once

#include <duckdb.h>

#include <functional>
#include <string>
#include <vector>

#include "base/value.h"

namespace firn::engine::duck {

// Reads the result's first columns, which must have the SqlTypes of `types`.
void ReadRows(duckdb_result& result, const std::vector<Type>& types,
              const std::function<void(Row)>& consume);

// Runs a small query. Throws if it fails.
std::vector<Value> FirstColumnOf(const std::string& query, Type type, duckdb_connection connection);

}  // namespace firn::engine::duck
