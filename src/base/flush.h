#pragma once

#include <filesystem>

namespace firn {

// Makes a file, or a folder's list of files, durable. If it cannot, errno tells why.
[[nodiscard]] bool FlushToDisk(const std::filesystem::path& path);

}  // namespace firn
