#pragma once

#include <duckdb.h>

#include <string_view>

#include "base/error.h"
#include "engine/duckdb/handle.h"

namespace firn::engine::duck {

// For the calls that report nothing but a message.
duckdb_error_type ErrorTypeOf(std::string_view message);

// What to tell the user of a failure in DuckDB, in terms of their SQL rather than the engine's.
Error TranslateError(duckdb_error_type type, std::string_view message,
                     bool withholds_values = false);

// That of a statement that has failed.
Error ErrorOf(OwnedResult& result, bool withholds_values = false);

Error OpeningError(std::string_view file, std::string_view message);

bool IsMissingTable(const Error& error);

}  // namespace firn::engine::duck
