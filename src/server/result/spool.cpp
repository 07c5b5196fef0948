#include "server/result/spool.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "base/error.h"
#include "base/overloaded.h"

namespace firn::server {
namespace {

constexpr size_t kMostBytesInMemory = 1 << 10;
// The first chunk travels with the answer, so it is small. Snowflake's grow likewise.
constexpr size_t kFirstChunkBytes = 256 << 10;
constexpr size_t kChunkBytes = 2 << 20;
constexpr int64_t kScalarTextBytes = 44;

enum class Tag : char { kNull, kFalse, kTrue, kNarrow, kWide, kReal, kText };

template <typename Plain>
void PutBytes(Plain value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename Plain>
Plain TakeBytes(std::string_view& in) {
  Plain value;
  std::memcpy(&value, in.data(), sizeof value);
  in.remove_prefix(sizeof value);
  return value;
}

Tag PutValue(const Value& value, std::string& out) {
  const auto put = [&](Tag tag, auto... payload) {
    out.push_back(static_cast<char>(tag));
    (PutBytes(payload, out), ...);
    return tag;
  };
  return std::visit(Overloaded{
                        [&](std::monostate) { return put(Tag::kNull); },
                        [&](bool truth) { return put(truth ? Tag::kTrue : Tag::kFalse); },
                        [&](Int128 number) {
                          const auto narrow = static_cast<int64_t>(number);
                          return narrow == number ? put(Tag::kNarrow, narrow)
                                                  : put(Tag::kWide, number);
                        },
                        [&](double real) { return put(Tag::kReal, real); },
                        [&](const std::string& text) {
                          put(Tag::kText, static_cast<uint32_t>(text.size()));
                          out += text;
                          return Tag::kText;
                        },
                    },
                    value.data());
}

Value TakeValue(std::string_view& in) {
  switch (TakeBytes<Tag>(in)) {
    case Tag::kNull:
      return {};
    case Tag::kFalse:
      return false;
    case Tag::kTrue:
      return true;
    case Tag::kNarrow:
      return TakeBytes<int64_t>(in);
    case Tag::kWide:
      return TakeBytes<Int128>(in);
    case Tag::kReal:
      return TakeBytes<double>(in);
    case Tag::kText:
      break;
  }
  const auto size = TakeBytes<uint32_t>(in);
  std::string text(in.substr(0, size));
  in.remove_prefix(size);
  return text;
}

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
    const Tag tag = PutValue(row[i], buffer_);
    if (tag == Tag::kWide) wide_[i] = true;
    open_.text_bytes += tag == Tag::kText ? 2 * std::ssize(row[i].text()) + 3 : kScalarTextBytes;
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
