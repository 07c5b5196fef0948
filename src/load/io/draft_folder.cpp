#include "load/io/draft_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "base/error.h"
#include "load/io/mapped_file.h"

namespace firn::load {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void FailToMake(const fs::path& place, std::string_view reason) {
  throw Error(ErrorCode::kStorage, fmt::format("cannot make {}: {}", place.string(), reason));
}

fs::path FreePlace(const fs::path& written) {
  if (written.empty()) throw Error(ErrorCode::kInvalidValue, "the name of the folder is empty");
  std::error_code code;
  fs::path place = fs::weakly_canonical(fs::absolute(written), code);
  if (code) FailToMake(written, code.message());
  if (!place.has_filename()) place = place.parent_path();
  if (!fs::exists(fs::symlink_status(place, code))) return place;
  if (!fs::is_directory(place, code) || !fs::is_empty(place, code)) {
    FailToMake(written, code ? code.message()
                             : "it exists and is not an empty folder, and nothing is overwritten");
  }
  // The draft replaces the folder, which would leave the user's shell in a deleted one.
  if (fs::equivalent(place, ".", code))
    FailToMake(written, "it is the current folder; run the command from outside it");
  return place;
}

// In a shared folder such as /tmp, somebody else could have made it first.
bool IsOwnFolder(int descriptor) {
  struct stat status = {};
  return fstat(descriptor, &status) == 0 && status.st_uid == geteuid();
}

}  // namespace

DraftFolder::DraftFolder(const fs::path& place)
    : place_(FreePlace(place)),
      shell_(place_.parent_path() / ("." + place_.filename().string() + ".firn-draft")) {
  std::error_code code;
  const bool is_new = fs::create_directories(shell_, code);
  if (code) FailToMake(place, code.message());
  lock_ = open(shell_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (lock_ < 0 || flock(lock_, LOCK_EX | LOCK_NB) != 0) code = {errno, std::generic_category()};
  if (!code && !is_new && !IsOwnFolder(lock_))
    code = std::make_error_code(std::errc::permission_denied);
  if (!code) fs::remove_all(path(), code);
  if (!code) fs::create_directory(path(), code);
  if (code) {
    if (lock_ >= 0) close(lock_);
    FailToMake(place,
               code.value() == EWOULDBLOCK ? "another process is making it" : code.message());
  }
  fs::permissions(path(), fs::perms::owner_all, code);  // not every file system has modes
}

DraftFolder::~DraftFolder() {
  std::error_code ignored;
  fs::remove_all(shell_, ignored);
  close(lock_);
}

void DraftFolder::Publish() const {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path()))
    Flush(entry.path());
  Flush(path());
  std::error_code code;
  fs::rename(path(), place_, code);
  if (code == std::errc::device_or_resource_busy)
    FailToMake(place_, "it is a mount point; name a folder inside it");
  if (code) FailToMake(place_, code.message());
  Flush(place_.parent_path());
}

std::vector<std::string> FilesUnder(const fs::path& folder) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(files);
  return files;
}

bool StaysInFolder(std::string_view path) {
  return !path.empty() && !path.starts_with('/') && path.find('\0') == std::string_view::npos &&
         fmt::format("/{}/", path).find("/../") == std::string::npos;
}

void WriteWholeFile(const fs::path& path, std::string_view bytes) {
  Draft draft(path.parent_path());
  draft.Write(bytes);
  draft.MoveTo(path);
}

}  // namespace firn::load
