#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/clock.h"

namespace firn::store {

// One statement. Its texts are valid UTF-8, and hold no secrets.
struct QueryRecord {
  std::string id;
  std::string text;
  std::string type;
  int64_t session = 0;
  int64_t user_id = 0;  // 0 for a task
  std::string user;
  std::string role;
  int64_t warehouse_id = 0;
  std::string warehouse;
  std::string database;
  std::string schema;
  std::string tag;
  Instant started = 0;

  std::optional<Instant> ended;
  std::optional<int64_t> error_code;
  std::string error_message;
  std::optional<int64_t> rows;  // that it gave, or that it changed
};

// The latest statements. They go to two files that take turns, outside any transaction and without
// a flush, so a statement pays one write for it. What cannot be written is left out. Thread-safe.
class QueryLog {
 public:
  static constexpr int64_t kFileBytes = int64_t{8} << 20;

  explicit QueryLog(const std::filesystem::path& folder, int64_t file_bytes = kFileBytes);
  QueryLog(const QueryLog&) = delete;
  QueryLog& operator=(const QueryLog&) = delete;
  ~QueryLog();

  void Begin(const QueryRecord& record);
  void End(const QueryRecord& record);

  // Those that run and then those that have ended, newest first, for as long as `visit` says.
  void Read(const std::function<bool(const QueryRecord&)>& visit) const;
  // Those that have ended, into another data folder.
  void CopyTo(const std::filesystem::path& folder) const;

 private:
  void Append(const std::string& line);

  const std::filesystem::path newer_;
  const std::filesystem::path older_;
  const int64_t file_bytes_;
  mutable std::mutex mutex_;
  std::map<std::string, QueryRecord> running_;
  int descriptor_ = -1;  // of the newer file, once it is needed
  int64_t size_ = 0;
};

}  // namespace firn::store
