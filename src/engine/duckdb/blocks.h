#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

// How a database file is laid out in the pinned storage version, and how to read its bytes.
namespace firn::engine::duck {

constexpr int64_t kWordBytes = sizeof(uint64_t);
constexpr int64_t kHeaderBytes = int64_t{4} << 10;
constexpr int64_t kHeadersBytes = 3 * kHeaderBytes;
constexpr int64_t kBlockBytes = int64_t{256} << 10;

// Closing one drops the process's lock on the file, so DuckDB must not have it open then.
using RawFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Null if it cannot be opened.
RawFile OpenRaw(const std::filesystem::path& path, const char* mode);
// Empty unless all of them are there.
std::string BytesAt(std::FILE* file, int64_t place, int64_t count);
uint64_t WordAt(const std::string& bytes, int64_t place);

}  // namespace firn::engine::duck
