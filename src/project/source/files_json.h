#pragma once

#include <string>
#include <string_view>

#include "project/source/files.h"

// Files as one JSON object, of each text by its path.
namespace firn::project {

std::string FilesToJson(const Files& files);
// `origin` names the text in errors.
Files FilesFromJson(std::string_view text, std::string_view origin);

}  // namespace firn::project
