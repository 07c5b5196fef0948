#pragma once

#include <filesystem>

#include "session/export/script.h"

// The parts of an export's script, in their order. ACCOUNTADMIN makes and owns all objects until
// the last part hands them over, so no grant can be in the way.
namespace firn::session {

// Roles, users, warehouses, databases and schemas.
void AddContainers(ExportScript& script);
// All that is in a schema, with the rows. Writes the files of those.
void AddSchemaObjects(const std::filesystem::path& export_folder, ExportScript& script);
// Grants and owners, and what depends on them: data metrics and the state of tasks.
void AddRights(ExportScript& script);

}  // namespace firn::session
