#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "load/io/mapped_file.h"
#include "session/host.h"
#include "session/request.h"

namespace firn::server {

// The disk space that spools share. Thread-safe.
class SpoolSpace {
 public:
  // `reclaim` gives up an old result, and says whether there was one.
  SpoolSpace(std::filesystem::path folder, int64_t limit, std::function<bool()> reclaim)
      : folder_(std::move(folder)), limit_(limit), reclaim_(std::move(reclaim)) {}

  const std::filesystem::path& folder() const { return folder_; }
  // Throws if no room can be made.
  void Take(int64_t bytes);
  void Return(int64_t bytes) { used_ -= bytes; }

 private:
  std::filesystem::path folder_;
  int64_t limit_;
  std::function<bool()> reclaim_;
  std::atomic<int64_t> used_ = 0;
};

// The rows of one result, in chunks that go to a file unless the whole is tiny. They are kept as
// values, so that one copy serves every wire format and RESULT_SCAN. Thread-safe once finished.
class Spool : public session::RowSink, public session::KeptResult {
 public:
  struct Chunk {
    int64_t offset = 0;
    int64_t bytes = 0;
    int64_t rows = 0;
    int64_t text_bytes = 0;  // roughly, and rather too many
  };

  explicit Spool(SpoolSpace& space) : space_(space) {}
  ~Spool() override;

  void Begin(const std::vector<session::ResultColumn>& columns) override;
  void Add(const Row& row) override;
  void Finish();

  const std::vector<session::ResultColumn>& columns() const override { return columns_; }
  size_t chunk_count() const override { return chunks_.size(); }
  std::vector<Row> ReadChunk(size_t index) const override;

  const std::vector<Chunk>& chunks() const { return chunks_; }
  int64_t row_count() const { return row_count_; }
  bool on_disk() const { return file_ != nullptr; }
  // Whether the column holds an integer that needs more than 64 bits.
  bool IsWide(size_t column) const { return wide_[column]; }

 private:
  void Flush();

  SpoolSpace& space_;
  std::vector<session::ResultColumn> columns_;
  std::vector<bool> wide_;
  std::vector<Chunk> chunks_;
  Chunk open_;
  std::string buffer_;
  int64_t row_count_ = 0;
  int64_t taken_ = 0;
  std::unique_ptr<load::Draft> file_;
};

}  // namespace firn::server
