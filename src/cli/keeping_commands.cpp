// firn backup, restore and export.
#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output/streams.h"
#include "load/backup/backup.h"
#include "load/io/draft_folder.h"

namespace firn::cli {
namespace {

struct KeepingFlags {
  ClientFlags client;
  std::string folder;
  bool with_secrets = false;
  bool only_check = false;
};

void StopIfInterrupted() {
  if (Interrupts::Pending()) throw Error(ErrorCode::kCancelled, "it was cancelled");
}

std::string Described(const load::BackupFacts& facts) {
  constexpr double kMegabyte = 1e6;
  return fmt::format("{:.1f} MB as of {}", static_cast<double>(facts.bytes) / kMegabyte,
                     facts.taken_on);
}

int RunBackup(const KeepingFlags& flags) {
  if (!flags.client.server) RequireDataFolder(flags.client.store);
  const load::DraftFolder draft(flags.folder);
  const std::unique_ptr<Client> client = OpenClient(flags.client);
  const Interrupts interrupts({SIGINT, SIGTERM});
  client->Perform(session::MakeBackup{draft.path()});
  const load::BackupFacts facts = load::CheckBackup(draft.path(), StopIfInterrupted);
  draft.Publish();
  WriteOutput(fmt::format("Backed up {} to {}.\n", Described(facts), flags.folder));
  return 0;
}

int RunRestore(const KeepingFlags& flags) {
  const Interrupts interrupts({SIGINT, SIGTERM});
  if (flags.only_check) {
    WriteOutput(fmt::format("The backup is whole: {}.\n",
                            Described(load::CheckBackup(flags.folder, StopIfInterrupted))));
    return 0;
  }
  const std::filesystem::path data = ToStoreOptions(flags.client.store).folder;
  const load::BackupFacts facts = load::RestoreBackup(flags.folder, data, StopIfInterrupted);
  WriteOutput(fmt::format("Restored {} to {}.\n", Described(facts), data.string()));
  if (facts.has_iceberg_tables) {
    WriteDiagnostic(
        "firn: this folder refreshes and drops the same Iceberg tables as the original. While that "
        "is in use, open it only with --scratch");
  }
  return 0;
}

int RunExport(const KeepingFlags& flags) {
  if (!flags.client.server) RequireDataFolder(flags.client.store);
  const load::DraftFolder draft(flags.folder);
  const std::unique_ptr<Client> client = OpenClient(flags.client);
  const Interrupts interrupts({SIGINT, SIGTERM});
  const session::Result notes =
      client->Perform(session::MakeExport{draft.path(), flags.with_secrets});
  draft.Publish();
  for (const Row& note : notes.rows) WriteDiagnostic("firn: " + note.at(0).text());
  WriteOutput(fmt::format(
      "Exported to {}. To load it, run this there: firn sql --data NEW_FOLDER -f export.sql\n",
      flags.folder));
  return 0;
}

}  // namespace

void AddBackupCommand(Command& root) {
  auto flags = std::make_shared<KeepingFlags>();
  Command command =
      root.AddSubcommand("backup", "Copy the data as it is at one instant, also while serving");
  command.AddRequired({"folder", "DIR", "The backup to make: a new or empty folder"},
                      flags->folder);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunBackup(*flags); });
}

void AddRestoreCommand(Command& root) {
  auto flags = std::make_shared<KeepingFlags>();
  Command command = root.AddSubcommand("restore", "Check a backup, and make a data folder of it");
  command.AddRequired({"backup", "DIR", "The backup"}, flags->folder);
  command.AddOption(
      {"--data", "DIR", "A new or empty folder (default: $FIRN_DATA, then ./firn-data)"},
      flags->client.store.data);
  command.AddSwitch("--check", "Only check the backup", flags->only_check);
  command.OnRun([flags] { return RunRestore(*flags); });
}

void AddExportCommand(Command& root) {
  auto flags = std::make_shared<KeepingFlags>();
  Command command =
      root.AddSubcommand("export", "Write every definition as SQL, and every table as Parquet");
  command.AddRequired({"folder", "DIR", "The export to make: a new or empty folder"},
                      flags->folder);
  command.AddSwitch("--with-secrets", "Go ahead although definitions may hold secrets",
                    flags->with_secrets);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunExport(*flags); });
}

}  // namespace firn::cli
