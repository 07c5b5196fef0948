#include "load/stage.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <mutex>
#include <utility>

#include "base/utf8.h"
#include "load/format/record.h"
#include "load/io/compression.h"

namespace firn::load {
namespace {

namespace fs = std::filesystem;

// Held while an entry and its contents change.
std::mutex& EntriesMutex() {
  static std::mutex mutex;
  return mutex;
}

// Empty if there is no such file.
std::optional<StagedFile> ReadEntry(const fs::path& entry) {
  std::ifstream in(entry, std::ios::binary);
  if (!in) return std::nullopt;
  StagedFile file;
  in >> file.md5 >> file.size >> file.modified_on;
  if (in.peek() == ' ') in >> file.checksum;
  if (in.get() != '\n' || file.md5.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error(ErrorCode::kStorage, fmt::format("{} is damaged", entry.string()));
  }
  file.path.assign(std::istreambuf_iterator<char>(in), {});
  return file;
}

bool HoldsWhatWasPut(const StagedFile& file, std::string_view bytes) {
  return file.checksum.empty() ? Md5Of(bytes) == file.md5 : QuickChecksumOf(bytes) == file.checksum;
}

}  // namespace

Stage::Stage(store::Store& store, catalog::ObjectId owner, std::string label)
    : owner_(owner),
      label_(std::move(label)),
      folder_(store.StageFolder(owner)),
      work_folder_(store.WorkFolder()) {}

fs::path Stage::EntryOf(const std::string& path) const {
  return folder_ / (Md5Of(path) + ".entry");
}

fs::path Stage::ContentsOf(const StagedFile& file) const {
  return folder_ / (Md5Of(file.path) + "-" + file.md5);
}

std::vector<StagedFile> Stage::List(const std::string& prefix, const std::string& pattern) const {
  const RE2 wanted(pattern, RE2::Quiet);
  if (!wanted.ok()) {
    throw Error(ErrorCode::kInvalidRegex,
                fmt::format("invalid PATTERN {}: {}", Shown(pattern), wanted.error()));
  }
  std::vector<StagedFile> files;
  const std::lock_guard lock(EntriesMutex());
  if (!fs::exists(folder_)) return files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path().extension() != ".entry") continue;
    std::optional<StagedFile> file = ReadEntry(entry.path());
    if (!file || !file->path.starts_with(prefix)) continue;
    if (pattern.empty() || RE2::FullMatch(file->path, wanted) ||
        RE2::FullMatch((label_.empty() ? "/" : label_) + file->path, wanted)) {
      files.push_back(std::move(*file));
    }
  }
  std::ranges::sort(files, {}, &StagedFile::path);
  return files;
}

std::optional<StagedFile> Stage::Find(const std::string& path) const {
  return ReadEntry(EntryOf(path));
}

MappedFile Stage::Read(const StagedFile& file) const {
  const fs::path contents = ContentsOf(file);
  if (!fs::is_regular_file(fs::symlink_status(contents))) {
    throw Error(ErrorCode::kNotFound,
                fmt::format("the staged file {} has been removed or replaced", NameOf(file)));
  }
  MappedFile mapped = MappedFile::Open(contents, work_folder_);
  if (!HoldsWhatWasPut(file, mapped.bytes())) {
    throw Error(ErrorCode::kStorage,
                fmt::format("the staged file {} is damaged; put it again with OVERWRITE = TRUE",
                            NameOf(file)));
  }
  return mapped;
}

StagedFile Stage::Put(const std::string& path, Draft& contents, Instant now) const {
  CheckStagePath(path);
  const MappedFile mapped = MappedFile::Open(contents.path(), work_folder_);
  StagedFile file{path, Md5Of(mapped.bytes()), std::ssize(mapped.bytes()), now,
                  QuickChecksumOf(mapped.bytes())};
  Draft entry(work_folder_);
  entry.Write(
      fmt::format("{} {} {} {}\n{}", file.md5, file.size, file.modified_on, file.checksum, path));
  const std::lock_guard lock(EntriesMutex());
  const std::optional<StagedFile> replaced = Find(path);
  contents.MoveTo(ContentsOf(file));
  entry.MoveTo(EntryOf(path));
  if (replaced && replaced->md5 != file.md5) fs::remove(ContentsOf(*replaced));
  return file;
}

void Stage::Remove(const StagedFile& file) const {
  const std::lock_guard lock(EntriesMutex());
  const std::optional<StagedFile> current = Find(file.path);
  if (!current || current->md5 != file.md5) return;
  RemoveFile(EntryOf(file.path));
  fs::remove(ContentsOf(file));
}

void LinkStagedFiles(store::Store& store, const fs::path& folder,
                     const std::function<void()>& meanwhile) {
  const std::lock_guard lock(EntriesMutex());
  meanwhile();
  for (const fs::directory_entry& stage :
       fs::directory_iterator(store.WorkFolder().parent_path())) {
    if (stage.path() == store.WorkFolder()) continue;
    const fs::path linked = folder / stage.path().filename();
    std::error_code code;
    fs::copy(stage, linked, fs::copy_options::recursive | fs::copy_options::create_hard_links,
             code);
    if (!code) continue;
    // Not every file system has links.
    fs::remove_all(linked);
    fs::copy(stage, linked, fs::copy_options::recursive, code);
    // Clean-up removes the folder of a purged stage at any time.
    const catalog::ObjectId owner = std::atoll(stage.path().filename().c_str());
    if (code && (owner == catalog::kAccount || store.Latest()->catalog.Find(owner) != nullptr)) {
      throw Error(ErrorCode::kStorage,
                  fmt::format("cannot copy {}: {}", stage.path().string(), code.message()));
    }
  }
}

void CheckStagePath(std::string_view path, Position position) {
  constexpr size_t kLongest = 1024;
  const auto fail = [&](std::string_view why) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("invalid stage path {}: {}", Shown(path), why), position);
  };
  if (path.starts_with('/') || fmt::format("/{}/", path).find("/../") != std::string::npos) {
    fail("a path cannot leave its stage");
  }
  if (path.size() > kLongest) fail(fmt::format("it has more than {} bytes", kLongest));
  if (!IsValidUtf8(path) || path.find('\0') != std::string_view::npos) fail("it is not UTF-8 text");
}

std::string JoinStagePath(const std::string& folder, const std::string& name) {
  return folder.empty() || folder.ends_with('/') ? folder + name : folder + "/" + name;
}

std::vector<StagedFile> SelectFiles(const Stage& stage, const Selection& selection) {
  if (selection.names.empty()) return stage.List(selection.prefix, selection.pattern);
  std::vector<StagedFile> files;
  for (const std::string& name : selection.names) {
    const std::string path =
        JoinStagePath(selection.prefix, name.substr(name.starts_with('/') ? 1 : 0));
    CheckStagePath(path);
    std::optional<StagedFile> file = stage.Find(path);
    if (!file) {
      throw Error(ErrorCode::kNotFound,
                  fmt::format("the file '{}' is not in the stage{}", stage.NameOf({path}),
                              stage.Find(path + ".gz") ? ", but it is with .gz at the end" : ""));
    }
    if (std::ranges::count(files, path, &StagedFile::path) == 0) files.push_back(std::move(*file));
  }
  return files;
}

}  // namespace firn::load
