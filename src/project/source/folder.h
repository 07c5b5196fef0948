#pragma once

#include <filesystem>
#include <string_view>

#include "project/source/files.h"

namespace firn::project {

// Follows only symbolic links that stay inside `folder`. Errors call the folder `name`.
Files ReadProjectFiles(const std::filesystem::path& folder, std::string_view name);

}  // namespace firn::project
