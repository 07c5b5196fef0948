#include "load/backup/manifest.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <fstream>

#include "base/error.h"
#include "base/sha256.h"
#include "load/io/draft_folder.h"

namespace firn::load {
namespace {

namespace fs = std::filesystem;

constexpr int kBackupFormat = 1;
constexpr const char* kLabelFile = "BACKUP";
constexpr const char* kSumsFile = "SHA256SUMS";

std::string Sha256Text(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(Sha256(bytes), ""));
}

std::string SumLine(const fs::path& backup, const std::string& file) {
  return fmt::format("{}  {}\n", Sha256Text(MappedFile::Open(backup / file, {}).bytes()), file);
}

[[noreturn]] void FailDamaged(const fs::path& backup, std::string_view file,
                              std::string_view fault) {
  throw Error(ErrorCode::kStorage, fmt::format("the backup {} is damaged or incomplete: {} {}",
                                               backup.string(), file, fault));
}

void RequireFile(const fs::path& backup, const std::string& file) {
  if (!fs::is_regular_file(backup / file)) FailDamaged(backup, file, "is missing");
}

std::vector<ListedFile> ReadSums(const fs::path& backup) {
  RequireFile(backup, kSumsFile);
  std::ifstream sums(backup / kSumsFile);
  const RE2 form(fmt::format("([0-9a-f]{{64}})  ({}|{}/.+)", kLabelFile, kBackedUpData));
  std::vector<ListedFile> files;
  for (std::string line; std::getline(sums, line);) {
    ListedFile& file = files.emplace_back();
    if (!RE2::FullMatch(line, form, &file.sha256, &file.path) || !StaysInFolder(file.path))
      FailDamaged(backup, kSumsFile, fmt::format("cannot be read at line {}", files.size()));
  }
  if (files.empty() || files.back().path != kLabelFile)
    FailDamaged(backup, kSumsFile, "is cut short");
  return files;
}

}  // namespace

void WriteManifest(const fs::path& backup, const std::string& taken_on) {
  const std::vector<std::string> files = FilesUnder(backup);
  std::string sums;
  for (const std::string& file : files) sums += SumLine(backup, file);
  WriteWholeFile(backup / kLabelFile, fmt::format("firn backup {}\ntaken {}\nfiles {}\n",
                                                  kBackupFormat, taken_on, files.size()));
  WriteWholeFile(backup / kSumsFile, sums + SumLine(backup, kLabelFile));
}

BackupManifest ReadBackupManifest(const fs::path& backup) {
  if (!fs::exists(backup / kLabelFile) && !fs::exists(backup / kSumsFile)) {
    throw Error(ErrorCode::kNotFound,
                fmt::format("{} is not a backup: it {}", backup.string(),
                            fs::exists(backup) ? "has no file BACKUP" : "does not exist"));
  }
  BackupManifest manifest{.files = ReadSums(backup)};
  const std::string label(ReadListedFile(backup, manifest.files.back()).bytes());
  manifest.files.pop_back();
  int format = 0;
  if (RE2::PartialMatch(label, R"(^firn backup (\d+))", &format) && format > kBackupFormat) {
    throw Error(ErrorCode::kStorage,
                fmt::format("the backup {} has format {}, and this Firn reads up to format {}: use "
                            "a newer Firn",
                            backup.string(), format, kBackupFormat));
  }
  size_t count = 0;
  if (!RE2::PartialMatch(label, R"(\ntaken (.+)\nfiles (\d+)\n)", &manifest.taken_on, &count))
    FailDamaged(backup, kLabelFile, "cannot be read");
  if (count != manifest.files.size())
    FailDamaged(backup, kSumsFile, fmt::format("does not list {} files of data", count));
  return manifest;
}

MappedFile ReadListedFile(const fs::path& backup, const ListedFile& file) {
  RequireFile(backup, file.path);
  MappedFile contents = MappedFile::Open(backup / file.path, {});
  if (Sha256Text(contents.bytes()) != file.sha256)
    FailDamaged(backup, file.path, "does not match its checksum");
  return contents;
}

}  // namespace firn::load
