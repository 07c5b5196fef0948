#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "store/channel.h"

// A backup is a folder that holds a copy of a data folder and its checksums. docs/storage-format.md
// has the layout.
namespace firn::load {

// Fills an empty folder with the store as it is at one instant. Nobody waits for it.
void WriteBackup(store::Channel& channel, const std::filesystem::path& folder);

struct BackupFacts {
  std::string taken_on;
  int64_t bytes = 0;
  bool has_iceberg_tables = false;  // known only after a restore
};

// Is called between files, and may throw to stop the work.
using BetweenFiles = std::function<void()>;

// Throws, naming the file, unless the backup is whole and unchanged.
BackupFacts CheckBackup(const std::filesystem::path& backup, const BetweenFiles& between_files);
// The same, and makes a data folder of it. That appears only when it is complete and has opened.
BackupFacts RestoreBackup(const std::filesystem::path& backup,
                          const std::filesystem::path& data_folder,
                          const BetweenFiles& between_files);

}  // namespace firn::load
