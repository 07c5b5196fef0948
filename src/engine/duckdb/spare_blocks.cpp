#include "engine/duckdb/spare_blocks.h"

#include <unistd.h>

#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "engine/duckdb/blocks.h"
#include "engine/duckdb/errors.h"
#include "engine/duckdb/handle.h"
#include "engine/duckdb/row_reader.h"

// The file has the database's headers, which tell the checkpoint, and then the place and the bytes
// of each block.
namespace firn::engine::duck {
namespace {

constexpr int64_t kWordBytes = sizeof(uint64_t);

// Empty unless all of them are there.
std::string BytesAt(std::FILE* file, int64_t place, int64_t count) {
  std::string bytes(count, '\0');
  return file != nullptr && pread(fileno(file), bytes.data(), count, place) == count ? bytes : "";
}

bool PutBytesAt(std::FILE* file, int64_t place, const std::string& bytes) {
  return pwrite(fileno(file), bytes.data(), bytes.size(), place) == std::ssize(bytes);
}

uint64_t WordAt(const std::string& bytes, int64_t place) {
  uint64_t word = 0;
  std::memcpy(&word, &bytes[place], kWordBytes);
  return word;
}

// A block starts with DuckDB's checksum of the rest.
bool IsWholeBlock(const std::string& block) {
  if (block.empty()) return false;
  uint64_t checksum = 5381;
  for (int64_t place = kWordBytes; place < kBlockBytes; place += kWordBytes)
    checksum ^= WordAt(block, place) * 0xbf58476d1ce4e5b9;
  return checksum == WordAt(block, 0);
}

std::optional<std::vector<int64_t>> PlacesOfMetadata(duckdb_database database) {
  Owned<duckdb_connection, duckdb_disconnect> connection;
  OwnedResult result;
  if (duckdb_connect(database, connection.address()) == DuckDBError ||
      duckdb_query(connection.get(), "SELECT block_id FROM pragma_metadata_info()",
                   result.address()) == DuckDBError) {
    return std::nullopt;
  }
  std::vector<int64_t> places;
  ReadRows(*result.address(), {Type::Counter()},
           [&](const Row& row) { places.push_back(kHeadersBytes + row[0].int64() * kBlockBytes); });
  return places;
}

void MendTornBlocks(std::FILE* spares, std::FILE* database) {
  const std::string headers = BytesAt(spares, 0, kHeadersBytes);
  if (headers.empty() || headers != BytesAt(database, 0, kHeadersBytes)) return;
  for (int64_t next = kHeadersBytes;; next += kWordBytes + kBlockBytes) {
    const std::string spare = BytesAt(spares, next + kWordBytes, kBlockBytes);
    if (!IsWholeBlock(spare)) return;
    const auto place = static_cast<int64_t>(WordAt(BytesAt(spares, next, kWordBytes), 0));
    const std::string block = BytesAt(database, place, kBlockBytes);
    if (block.empty() || IsWholeBlock(block)) continue;
    if (!PutBytesAt(database, place, spare) || fsync(fileno(database)) != 0) {
      throw Error(ErrorCode::kStorage,
                  "cannot put back a block that a crash has torn; is the disk full?");
    }
  }
}

}  // namespace

SpareBlocks::SpareBlocks(std::filesystem::path database)
    : path_(std::move(database)), database_(Open(path_, "r+e")) {
  MendTornBlocks(Open(FileOf(path_), "re").get(), database_.get());
}

std::filesystem::path SpareBlocks::FileOf(const std::filesystem::path& database) {
  return database.string() + ".spare";
}

SpareBlocks::File SpareBlocks::Open(const std::filesystem::path& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), &std::fclose};
}

void SpareBlocks::Renew(duckdb_database database) {
  const std::lock_guard lock(mutex_);
  if (!database_) database_ = Open(path_, "re");
  std::string headers = BytesAt(database_.get(), 0, kHeadersBytes);
  if (headers != saved_headers_ && Save(headers, database)) saved_headers_ = std::move(headers);
}

bool SpareBlocks::Save(const std::string& headers, duckdb_database database) const {
  const auto places = PlacesOfMetadata(database);
  if (!places) return false;
  const File spares = Open(FileOf(path_), "we");
  bool written = spares && PutBytesAt(spares.get(), 0, headers);
  int64_t next = kHeadersBytes;
  for (const int64_t place : *places) {
    const std::string block = BytesAt(database_.get(), place, kBlockBytes);
    if (!IsWholeBlock(block)) continue;
    const std::string word(reinterpret_cast<const char*>(&place), kWordBytes);
    written = written && PutBytesAt(spares.get(), next, word + block);
    next += kWordBytes + kBlockBytes;
  }
  if (written && fsync(fileno(spares.get())) == 0) return true;
  Discard();
  return false;
}

void SpareBlocks::Discard() const {
  std::error_code ignored;
  std::filesystem::remove(FileOf(path_), ignored);
}

}  // namespace firn::engine::duck
