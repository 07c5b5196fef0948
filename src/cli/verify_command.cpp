#include <fmt/core.h>

#include <memory>

#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output/display_text.h"
#include "cli/output/formats.h"
#include "cli/output/streams.h"

namespace firn::cli {
namespace {

struct VerifyFlags {
  ClientFlags client;
  std::vector<std::string> tables;
};

// False if the table differs from its query, or if that fails.
bool VerifyAndReport(int64_t id, const std::string& name, Client& client) {
  const auto report = [&](const std::string& verdict) {
    WriteOutput(Printable(fmt::format("{}: {}\n", name, verdict)));
  };
  try {
    session::Result result = client.Perform(session::VerifyTable{id});
    report(result.rows.at(0).at(0).text());
    if (result.rows[0].at(1).is_null()) return true;
    result.columns.erase(result.columns.begin());
    for (Row& row : result.rows) row.erase(row.begin());
    WriteOutput(FormatTable(result, client.time_zone()));
  } catch (const Error& error) {
    report(fmt::format("FAILED: {}", error.what()));
  }
  return false;
}

int RunVerify(const VerifyFlags& flags) {
  const std::unique_ptr<Client> client = OpenClientOfExistingFolder(flags.client);
  const session::Result tables = client->Perform(session::ListToVerify{flags.tables});
  if (tables.rows.empty()) WriteDiagnostic("firn: there are no dynamic tables");
  bool sound = true;
  for (const Row& table : tables.rows) {
    sound &= VerifyAndReport(table.at(0).int64(), table.at(1).text(), *client);
    if (Interrupts::Pending()) return 128 + SIGINT;
  }
  return sound ? 0 : 1;
}

}  // namespace

void AddVerifyCommand(Command& root) {
  auto flags = std::make_shared<VerifyFlags>();
  Command command = root.AddSubcommand(
      "verify", "Compare dynamic tables with their queries; exit 1 if one differs");
  command.AddList({"tables", "TABLE", "The dynamic tables to check (default: all)"}, flags->tables);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunVerify(*flags); });
}

}  // namespace firn::cli
