#include "engine/duckdb/spare_blocks.h"

#include <unistd.h>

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

bool PutBytesAt(std::FILE* file, int64_t place, const std::string& bytes) {
  return pwrite(fileno(file), bytes.data(), bytes.size(), place) == std::ssize(bytes);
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
  if (duckdb_connect(database, connection.address()) == DuckDBError) return std::nullopt;
  std::vector<int64_t> places;
  try {
    for (const Value& block : FirstColumnOf("SELECT block_id FROM pragma_metadata_info()",
                                            Type::Counter(), connection.get())) {
      places.push_back(kHeadersBytes + block.int64() * kBlockBytes);
    }
  } catch (const Error&) {
    return std::nullopt;
  }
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
    : path_(std::move(database)), database_(OpenRaw(path_, "r+e")) {
  MendTornBlocks(OpenRaw(FileOf(path_), "re").get(), database_.get());
}

std::filesystem::path SpareBlocks::FileOf(const std::filesystem::path& database) {
  return database.string() + ".spare";
}

void SpareBlocks::Renew(duckdb_database database) {
  const std::lock_guard lock(mutex_);
  if (!database_) database_ = OpenRaw(path_, "re");
  std::string headers = BytesAt(database_.get(), 0, kHeadersBytes);
  if (headers != saved_headers_ && Save(headers, database)) saved_headers_ = std::move(headers);
}

bool SpareBlocks::Save(const std::string& headers, duckdb_database database) const {
  const auto places = PlacesOfMetadata(database);
  if (!places) return false;
  const RawFile spares = OpenRaw(FileOf(path_), "we");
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
