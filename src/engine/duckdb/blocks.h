#pragma once

#include <duckdb.h>

#include <cstdint>
#include <filesystem>

// How a database file is laid out, in the storage version that is pinned.
namespace firn::engine::duck {

constexpr int64_t kHeadersBytes = int64_t{3} << 12;
constexpr int64_t kBlockBytes = int64_t{256} << 10;

// Throws if the file ends within a block, and that or a later one is in use. A full disk can leave
// part of an unused one.
void RefuseIfCutShort(const std::filesystem::path& file, duckdb_connection connection);

}  // namespace firn::engine::duck
