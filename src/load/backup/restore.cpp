#include <algorithm>

#include "load/backup/backup.h"
#include "load/backup/manifest.h"
#include "load/io/draft_folder.h"
#include "store/store.h"

namespace firn::load {

BackupFacts CheckBackup(const std::filesystem::path& backup, const BetweenFiles& between_files) {
  const BackupManifest manifest = ReadBackupManifest(backup);
  BackupFacts facts{manifest.taken_on};
  for (const ListedFile& file : manifest.files) {
    facts.bytes += std::ssize(ReadListedFile(backup, file).bytes());
    between_files();
  }
  return facts;
}

BackupFacts RestoreBackup(const std::filesystem::path& backup,
                          const std::filesystem::path& data_folder,
                          const BetweenFiles& between_files) {
  const BackupManifest manifest = ReadBackupManifest(backup);
  const DraftFolder draft(data_folder);
  BackupFacts facts{manifest.taken_on};
  for (const ListedFile& file : manifest.files) {
    const MappedFile contents = ReadListedFile(backup, file);
    const auto inside = std::filesystem::path(file.path).lexically_relative(kBackedUpData);
    WriteWholeFile(draft.path() / inside, contents.bytes());
    facts.bytes += std::ssize(contents.bytes());
    between_files();
  }
  try {
    const store::Store opened({.folder = draft.path()});
    facts.has_iceberg_tables =
        std::ranges::any_of(opened.Latest()->catalog.All(),
                            [](const auto* object) { return object->iceberg() != nullptr; });
  } catch (const Error& error) {
    throw Error(error.code(), "the backup is whole, but cannot be opened: " + error.cause());
  }
  draft.Publish();
  return facts;
}

}  // namespace firn::load
