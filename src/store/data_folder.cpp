#include "store/data_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "base/error.h"
#include "base/flush.h"
#include "engine/recovery.h"
#include "store/commit_mark.h"
#include "store/tick_log.h"

namespace firn::store {
namespace {

namespace fs = std::filesystem;

constexpr int kFormatVersion = 1;
constexpr const char* kFormatFile = "FORMAT";
constexpr const char* kFormatWord = "firn";
constexpr const char* kDatabaseFile = "firn.duckdb";
constexpr const char* kDraftFile = "copy.duckdb";
constexpr const char* kStagesFolder = "firn.stages";

[[noreturn]] void FailOn(const fs::path& path, std::string_view action,
                         std::error_code code = {errno, std::generic_category()}) {
  throw Error(ErrorCode::kStorage,
              fmt::format("cannot {} {}: {}", action, path.string(), code.message()));
}

// A new folder is its owner's alone, as reading it gets around every grant.
const fs::path& Created(const fs::path& folder) {
  std::error_code code;
  if (fs::is_directory(folder, code)) return folder;
  fs::create_directories(folder, code);
  if (code) FailOn(folder, "create the data folder", code);
  fs::permissions(folder, fs::perms::owner_all, code);  // not every file system has modes
  return folder;
}

bool HasLogOf(const fs::path& database) {
  return std::ranges::any_of(engine::LogsOf(database),
                             [](const auto& log) { return fs::exists(log); });
}

}  // namespace

bool IsDataFolder(const fs::path& folder) {
  return fs::exists(folder / kFormatFile) || fs::exists(folder / kDatabaseFile);
}

DataFolder::Descriptor::Descriptor(const fs::path& path, int flags)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0644)) {
  if (descriptor_ < 0) FailOn(path, "open");
}

void DataFolder::Descriptor::Close() {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = -1;
}

DataFolder::DataFolder(const fs::path& folder, bool scratch)
    : path_(fs::absolute(Created(folder))), directory_(path_, O_RDONLY | O_DIRECTORY) {
  Lock();
  const bool is_new = !IsDataFolder(path_);
  if (!is_new) CheckFormat();
  // With a new database, the staged files would count as orphans and be deleted.
  if (fs::exists(stages_folder()) && !fs::exists(database_file())) {
    throw Error(
        ErrorCode::kStorage,
        fmt::format("the data folder {} is damaged: {} is missing. Restore it from a backup",
                    path_.string(), kDatabaseFile));
  }
  if (scratch) {
    MoveToScratchCopy();
  } else if (is_new) {
    WriteFormat();
  }
}

DataFolder::~DataFolder() {
  std::error_code ignored;
  if (is_scratch_) fs::remove_all(path_, ignored);
}

fs::path DataFolder::database_file() const { return path_ / kDatabaseFile; }

fs::path DataFolder::stages_folder() const { return path_ / kStagesFolder; }

int64_t DataFolder::LogBytes() const {
  std::error_code missing;
  const auto size = fs::file_size(engine::LogsOf(database_file()).front(), missing);
  return missing ? 0 : static_cast<int64_t>(size);
}

bool DataFolder::HasLog() const { return HasLogOf(database_file()); }

void DataFolder::RemoveDraft() const {
  std::error_code ignored;
  fs::remove(path_ / kDraftFile, ignored);
  for (const fs::path& log : engine::LogsOf(path_ / kDraftFile)) fs::remove(log, ignored);
}

void DataFolder::ReplaceDatabase(const std::function<void(const fs::path&)>& write) const {
  const fs::path draft = path_ / kDraftFile;
  RemoveDraft();
  try {
    write(draft);
    if (LogBytes() > 0 || HasLogOf(draft)) {
      throw Error(ErrorCode::kStorage,
                  "the log could not be folded into the database; is the disk full?");
    }
    if (!FlushToDisk(draft) || rename(draft.c_str(), database_file().c_str()) != 0 ||
        fsync(directory_.get()) != 0) {
      FailOn(database_file(), "replace");
    }
  } catch (...) {
    RemoveDraft();
    throw;
  }
}

void DataFolder::Lock() const {
  if (flock(directory_.get(), LOCK_EX | LOCK_NB) == 0) return;
  if (errno != EWOULDBLOCK) FailOn(path_, "lock the data folder");
  throw Error(ErrorCode::kStorage,
              fmt::format("the data folder {} is in use by another Firn process", path_.string()));
}

void DataFolder::CheckFormat() const {
  std::ifstream file(path_ / kFormatFile);
  std::string word;
  int version = 0;
  if (!(file >> word >> version) || word != kFormatWord || version < 1) {
    throw Error(ErrorCode::kStorage,
                fmt::format("{} is missing or damaged, so the folder's format is unknown",
                            (path_ / kFormatFile).string()));
  }
  if (version > kFormatVersion) {
    throw Error(ErrorCode::kStorage,
                fmt::format("the data folder {} has format {}, and this Firn reads up to format "
                            "{}: use a newer Firn",
                            path_.string(), version, kFormatVersion));
  }
}

// By way of a rename, so that a crash leaves the whole file or none.
void DataFolder::WriteFormat() const {
  const fs::path draft = path_ / "FORMAT.new";
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  const std::string text = fmt::format("{} {}\n", kFormatWord, kFormatVersion);
  if (write(file.get(), text.data(), text.size()) != static_cast<ssize_t>(text.size()) ||
      fsync(file.get()) != 0 || rename(draft.c_str(), (path_ / kFormatFile).c_str()) != 0 ||
      fsync(directory_.get()) != 0) {
    FailOn(path_ / kFormatFile, "write");
  }
}

void DataFolder::MoveToScratchCopy() {
  std::string copy = (fs::temp_directory_path() / "firn-scratch-XXXXXX").string();
  if (mkdtemp(copy.data()) == nullptr) FailOn(copy, "create");
  std::vector<fs::path> parts = engine::LogsOf(database_file());
  parts.insert(parts.end(), {database_file(), CommitMark::FileIn(path_), TickLog::FileIn(path_),
                             stages_folder()});
  for (const fs::path& part : parts) {
    std::error_code code;
    if (fs::exists(part)) fs::copy(part, copy / part.filename(), fs::copy_options::recursive, code);
    if (code) {
      std::error_code ignored;
      fs::remove_all(copy, ignored);
      FailOn(part, "copy", code);
    }
  }
  path_ = copy;
  is_scratch_ = true;
  directory_.Close();
}

}  // namespace firn::store
