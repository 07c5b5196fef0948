#pragma once

#include <filesystem>
#include <vector>

#include "base/value.h"

namespace firn::engine {
class Connection;
}

namespace firn::store {

// What commits that change no table add to the journal and to the history of refreshes.
struct TickRows {
  std::vector<Row> journal;
  std::vector<Row> history;

  void Add(const TickRows& later);
  void AppendTo(engine::Connection& connection) const;
};

// A file that makes such commits durable until the engine's next commit takes their rows over. A
// line here costs a fraction of a commit there. Used by one thread at a time.
class TickLog {
 public:
  explicit TickLog(const std::filesystem::path& folder);
  TickLog(const TickLog&) = delete;
  TickLog& operator=(const TickLog&) = delete;
  ~TickLog();

  static std::filesystem::path FileIn(const std::filesystem::path& folder);
  const std::filesystem::path& path() const { return path_; }

  // The commits that follow this one, up to any that is torn. It changes no file.
  TickRows ReadAfter(int64_t commit);
  // Call it before any commit. Commit numbers are used again after damage, and an old line could
  // then pass for the next.
  void CutOffUnread();
  // Adds the next commit. False unless it is durable.
  bool Append(const TickRows& rows);
  // For when the engine has all the rows. Later commits overwrite them.
  void Rewind() { end_ = 0; }

 private:
  bool Open();
  bool CutOffRest() const;

  const std::filesystem::path path_;
  int descriptor_ = -1;
  int64_t end_ = 0;  // of the lines that the engine lacks
};

}  // namespace firn::store
