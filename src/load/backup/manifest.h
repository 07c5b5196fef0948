#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "load/io/mapped_file.h"

// The files of a backup that say what it is, and whether it is whole.
namespace firn::load {

constexpr const char* kBackedUpData = "data";

struct ListedFile {
  std::string path;  // in the backup
  std::string sha256;
};

struct BackupManifest {
  std::string taken_on;
  std::vector<ListedFile> files;  // those under kBackedUpData
};

// For all that the folder holds.
void WriteManifest(const std::filesystem::path& backup, const std::string& taken_on);
// These two throw if what they read is missing or damaged.
BackupManifest ReadBackupManifest(const std::filesystem::path& backup);
MappedFile ReadListedFile(const std::filesystem::path& backup, const ListedFile& file);

}  // namespace firn::load
