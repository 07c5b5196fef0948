#pragma once

#include <cstdint>
#include <filesystem>

namespace firn::store {

// A file with the number of a commit that is known to be durable. The engine takes a log that is
// cut short, missing or damaged in some places for one that a crash has torn, and carries on
// without its commits; this tells the two apart. It is never flushed, since it may lag.
class CommitMark {
 public:
  explicit CommitMark(const std::filesystem::path& folder);
  CommitMark(const CommitMark&) = delete;
  CommitMark& operator=(const CommitMark&) = delete;
  ~CommitMark();

  static std::filesystem::path FileIn(const std::filesystem::path& folder);

  // Throws if the folder had had a later commit than this one when this object was made.
  void RequireReachedBy(int64_t recovered) const;
  // By one thread at a time. If it fails, the mark lags.
  void Set(int64_t commit) noexcept;

 private:
  std::filesystem::path path_;
  int64_t marked_ = 0;
  int descriptor_ = -1;
};

}  // namespace firn::store
