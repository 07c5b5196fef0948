#pragma once

#include <optional>
#include <string_view>

namespace firn::server {

// A file of web/ as it was built, such as "index.html". cmake/console.cmake writes the definition.
std::optional<std::string_view> FindConsoleAsset(std::string_view path);

}  // namespace firn::server
