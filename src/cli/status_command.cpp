#include <algorithm>
#include <memory>

#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/output/reply_writer.h"
#include "refresh/status.h"

namespace firn::cli {
namespace {

struct StatusFlags {
  ClientFlags client;
  std::string format = "table";
};

int RunStatus(const StatusFlags& flags) {
  const std::unique_ptr<Client> client = OpenClientOfExistingFolder(flags.client);
  const session::Result result = client->Perform(session::ReadStatus{});
  ReplyWriter(flags.format).Write(result, client->time_zone());
  const auto is_troubled = [](const Row& row) {
    const std::string& status = row.at(1).text();
    return status == NameOf(refresh::Health::kLate) ||
           status == NameOf(refresh::Health::kSuspended);
  };
  return std::ranges::any_of(result.rows, is_troubled) ? 1 : 0;
}

}  // namespace

void AddStatusCommand(Command& root) {
  auto flags = std::make_shared<StatusFlags>();
  Command command = root.AddSubcommand(
      "status", "Show each dynamic table's lag; exit 1 if one is late or suspended");
  AddFormatFlag(command, flags->format);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunStatus(*flags); });
}

}  // namespace firn::cli
