#include "store/commit_mark.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <string>

#include "base/error.h"

namespace firn::store {

std::filesystem::path CommitMark::FileIn(const std::filesystem::path& folder) {
  return folder / "firn.commit";
}

CommitMark::CommitMark(const std::filesystem::path& folder) : path_(FileIn(folder)) {
  if (!(std::ifstream(path_) >> marked_)) marked_ = 0;
}

CommitMark::~CommitMark() {
  if (descriptor_ >= 0) close(descriptor_);
}

void CommitMark::RequireReachedBy(int64_t recovered) const {
  if (marked_ <= recovered) return;
  throw Error(
      ErrorCode::kStorage,
      fmt::format("the data folder {} is damaged: it has had {} commits, but its database "
                  "and logs hold only {}. Restore it from a backup, or delete {} to go on "
                  "without the rest",
                  path_.parent_path().string(), marked_, recovered, path_.filename().string()));
}

void CommitMark::Set(int64_t commit) noexcept {
  if (descriptor_ < 0) descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
  const std::string text = fmt::format("{:019}\n", commit);
  [[maybe_unused]] const ssize_t written = pwrite(descriptor_, text.data(), text.size(), 0);
}

}  // namespace firn::store
