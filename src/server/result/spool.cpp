#include "server/result/spool.h"

#include <fmt/core.h>

#include <fstream>

#include "base/error.h"
#include "server/result/value_bytes.h"

namespace firn::server {
namespace {

constexpr size_t kMostBytesInMemory = 1 << 10;
// The first chunk travels with the answer, so it is small. Snowflake's grow likewise.
constexpr size_t kFirstChunkBytes = 256 << 10;
constexpr size_t kChunkBytes = 2 << 20;
constexpr int64_t kScalarTextBytes = 44;

}  // namespace

void SpoolSpace::Take(int64_t bytes) {
  used_ += bytes;
  while (used_ > limit_) {
    if (reclaim_()) continue;
    used_ -= bytes;
    throw Error(ErrorCode::kExecution,
                fmt::format("the result does not fit into the {} bytes of --max-result-space; ask "
                            "for fewer rows, or COPY them INTO a stage",
                            limit_));
  }
}

Spool::~Spool() { space_.Return(taken_); }

void Spool::Begin(const std::vector<session::ResultColumn>& columns) {
  columns_ = columns;
  wide_.assign(columns.size(), false);
}

void Spool::Add(const Row& row) {
  if (buffer_.size() >= (chunks_.empty() ? kFirstChunkBytes : kChunkBytes)) Flush();
  for (size_t i = 0; i < row.size(); ++i) {
    const ValueTag tag = PutValue(row[i], buffer_);
    if (tag == ValueTag::kWide) wide_[i] = true;
    open_.text_bytes +=
        tag == ValueTag::kText ? 2 * std::ssize(row[i].text()) + 3 : kScalarTextBytes;
  }
  ++open_.rows;
  ++row_count_;
}

void Spool::Finish() {
  if (file_ || buffer_.size() > kMostBytesInMemory) {
    Flush();
  } else {
    chunks_.push_back(open_);
  }
  buffer_.shrink_to_fit();
}

void Spool::Flush() {
  open_.offset = taken_;
  open_.bytes = std::ssize(buffer_);
  space_.Take(open_.bytes);
  taken_ += open_.bytes;
  if (!file_) file_ = std::make_unique<load::Draft>(space_.folder());
  file_->Write(buffer_);
  buffer_.clear();
  chunks_.push_back(std::exchange(open_, {}));
}

std::vector<Row> Spool::ReadChunk(size_t index) const {
  const Chunk& chunk = chunks_.at(index);
  std::string bytes(chunk.bytes, '\0');
  if (file_ && !std::ifstream(file_->path(), std::ios::binary)
                    .seekg(chunk.offset)
                    .read(bytes.data(), chunk.bytes)) {
    throw Error(ErrorCode::kStorage, "cannot read a result back from the data folder");
  }
  std::string_view in = file_ ? bytes : buffer_;
  std::vector<Row> rows(chunk.rows);
  for (Row& row : rows) {
    row.reserve(columns_.size());
    for (size_t i = 0; i < columns_.size(); ++i) row.push_back(TakeValue(in));
  }
  return rows;
}

}  // namespace firn::server
