#include "engine/duckdb/length_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/duckdb/blocks.h"
#include "engine/duckdb/errors.h"
#include "engine/duckdb/lowering.h"
#include "engine/duckdb/row_reader.h"
#include "engine/recovery.h"

namespace firn::engine::duck {
namespace {

// In a header, after its checksum.
constexpr int64_t kIterationAt = 1 * kWordBytes;
constexpr int64_t kFreeListAt = 3 * kWordBytes;
constexpr int64_t kBlockCountAt = 4 * kWordBytes;

int64_t LengthOf(const std::filesystem::path& file) {
  std::error_code missing;
  const auto bytes = std::filesystem::file_size(file, missing);
  return missing ? 0 : static_cast<int64_t>(bytes);
}

int64_t WholeBlocksOf(const std::filesystem::path& file) {
  return std::max<int64_t>(LengthOf(file) - kHeadersBytes, 0) / kBlockBytes;
}

// Empty unless both are there.
std::string NewerHeader(std::FILE* file) {
  const std::string first = BytesAt(file, kHeaderBytes, kHeaderBytes);
  const std::string second = BytesAt(file, 2 * kHeaderBytes, kHeaderBytes);
  if (first.empty() || second.empty()) return "";
  return WordAt(first, kIterationAt) > WordAt(second, kIterationAt) ? first : second;
}

// Metadata is a chain of pieces, 64 to a block, each of which starts with a pointer to the next.
// The list is a count and then the numbers of the blocks. Empty if it cannot be read.
std::vector<uint64_t> FreeBlocks(std::FILE* file, uint64_t pointer, int64_t whole_blocks) {
  constexpr int64_t kPiecesOfBlock = 64;
  constexpr int64_t kPieceBytes = kBlockBytes / kPiecesOfBlock - kWordBytes;
  constexpr int kBlockBits = 56;
  std::vector<uint64_t> words;
  for (int64_t read = 0; read < whole_blocks * kPiecesOfBlock; ++read) {
    const auto block = static_cast<int64_t>(pointer % (uint64_t{1} << kBlockBits));
    const auto index = static_cast<int64_t>(pointer >> kBlockBits);
    if (block >= whole_blocks) break;
    const std::string piece = BytesAt(
        file, kHeadersBytes + block * kBlockBytes + kWordBytes + index * kPieceBytes, kPieceBytes);
    if (piece.empty()) break;
    for (int64_t place = kWordBytes; place < kPieceBytes; place += kWordBytes)
      words.push_back(WordAt(piece, place));
    if (words.size() > words.front())
      return {words.begin() + 1, words.begin() + 1 + static_cast<int64_t>(words.front())};
    pointer = WordAt(piece, 0);
  }
  return {};
}

// Whether the last checkpoint uses no block past the file's end.
bool HoldsItsCheckpoint(const std::filesystem::path& path) {
  const RawFile file = OpenRaw(path, "re");
  const std::string header = NewerHeader(file.get());
  if (header.empty()) return true;  // it is new, or DuckDB will refuse it
  const uint64_t count = WordAt(header, kBlockCountAt);
  const int64_t whole = WholeBlocksOf(path);
  if (std::cmp_less_equal(count, whole)) return true;
  const auto is_past_end = [&](uint64_t block) { return std::cmp_greater_equal(block, whole); };
  const auto free = FreeBlocks(file.get(), WordAt(header, kFreeListAt), whole);
  return std::cmp_equal(whole + std::ranges::count_if(free, is_past_end), count);
}

// Whether the query gives the number of that block or a later one.
bool Reaches(int64_t first, const std::string& blocks, duckdb_connection connection) {
  const auto query = fmt::format("SELECT id FROM ({}) AS b(id) WHERE id >= {}", blocks, first);
  return !FirstColumnOf(query, Type::Counter(), connection).empty();
}

bool RowsReach(int64_t first, duckdb_connection connection) {
  if (!Reaches(first, "SELECT total_blocks - 1 FROM pragma_database_size()", connection))
    return false;
  const auto reaches = [&](const Value& table) {
    const std::string blocks = fmt::format(
        "SELECT unnest(list_concat([block_id], additional_block_ids)) FROM pragma_storage_info({})",
        SqlString(table.text()));
    return Reaches(first, blocks, connection);
  };
  return std::ranges::any_of(
      FirstColumnOf("SELECT table_name FROM duckdb_tables()", Type::Varchar(), connection),
      reaches);
}

}  // namespace

LengthCheck::LengthCheck(std::filesystem::path file)
    : file_(std::move(file)),
      holds_checkpoint_(HoldsItsCheckpoint(file_)),
      has_log_(LengthOf(LogsOf(file_).front()) > 0) {}

void LengthCheck::Finish(duckdb_connection connection) const {
  if (holds_checkpoint_ && !has_log_) return;
  const int64_t end = WholeBlocksOf(file_);
  try {
    const bool lacks_metadata =
        !holds_checkpoint_ &&
        Reaches(end, "SELECT block_id FROM pragma_metadata_info()", connection);
    if (!lacks_metadata && !RowsReach(end, connection)) return;
  } catch (const Error& error) {
    throw OpeningError(file_.string(), error.cause());
  }
  throw OpeningError(file_.string(), "it is damaged: its end is cut off. Restore it from a backup");
}

}  // namespace firn::engine::duck
