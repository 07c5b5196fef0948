#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "session/statement_context.h"

namespace firn::session {

// Fills an empty folder with a Parquet file for each table, and a script that makes all objects and
// rows again, as of the statement's transaction. Returns what the script will not bring back.
// Unless `with_secrets`, it throws if a definition may hold a secret.
std::vector<std::string> WriteExport(const std::filesystem::path& folder, bool with_secrets,
                                     StatementContext& context);

}  // namespace firn::session
