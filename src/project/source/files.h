#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/error.h"

namespace firn::project {

// A project's UTF-8 text by relative path, such as "sources/definitions/raw.sql".
using Files = std::map<std::string, std::string>;

constexpr std::string_view kManifestPath = "manifest.yml";

bool IsDefinitionFile(std::string_view path);
bool IsMacroFile(std::string_view path);
// One of those or the manifest. Other files play no part in a project.
bool IsProjectFile(std::string_view path);

// A file's bytes, as an editor saved them, as UTF-8 with LF line ends. `path` is for errors.
std::string DecodeProjectFile(std::string_view path, std::string_view bytes);

// "path:line: cause", without the line if it is 0.
Error FileError(std::string_view path, int line, std::string_view cause,
                ErrorCode code = ErrorCode::kCompilation);

}  // namespace firn::project
