#include "engine/duckdb/blocks.h"

#include <unistd.h>

#include <cstring>

namespace firn::engine::duck {

RawFile OpenRaw(const std::filesystem::path& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), &std::fclose};
}

std::string BytesAt(std::FILE* file, int64_t place, int64_t count) {
  std::string bytes(count, '\0');
  return file != nullptr && pread(fileno(file), bytes.data(), count, place) == count ? bytes : "";
}

uint64_t WordAt(const std::string& bytes, int64_t place) {
  uint64_t word = 0;
  std::memcpy(&word, &bytes[place], kWordBytes);
  return word;
}

}  // namespace firn::engine::duck
