#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <memory>
#include <thread>

#include "base/secret.h"
#include "cli/commands.h"
#include "cli/connection.h"
#include "cli/interrupts.h"
#include "cli/output/streams.h"
#include "cli/server_flags.h"
#include "cli/ticking.h"
#include "refresh/drive.h"
#include "server/server.h"
#include "session/access/credentials.h"
#include "session/scheduled_work.h"

namespace firn::cli {
namespace {

// A failure outside any one refresh, such as a full disk, may pass.
void ScheduleUntilInterrupted(refresh::Pipelines& pipelines) {
  constexpr std::chrono::seconds kPause(1);
  store::Channel channel(pipelines.store());
  const std::jthread watcher = StartTicking([&] {
    if (Interrupts::Pending()) channel.Cancel();
  });
  while (!Interrupts::Pending()) {
    try {
      session::ScheduledWork work(pipelines, channel);
      refresh::DriveScheduler(pipelines, channel, std::nullopt, &work);
    } catch (const std::exception& failure) {
      if (Interrupts::Pending()) return;
      LogFailure("the scheduler failed and will try again", failure);
      std::this_thread::sleep_for(kPause);
    }
  }
}

// The generated one goes to standard output, and so stays out of the log.
void EnsureAdminPassword(store::Store& store) {
  constexpr const char* kVariable = "FIRN_ADMIN_PASSWORD";
  constexpr size_t kGeneratedLength = 32;
  const char* given = std::getenv(kVariable);
  const bool generated = given == nullptr || *given == '\0';
  const std::string password = generated ? NewSecret().substr(0, kGeneratedLength) : given;
  unsetenv(kVariable);  // Python functions would inherit it
  if (session::SetFirstAdminPassword(password, store) && generated)
    WriteOutput(
        fmt::format("The password of ADMIN, which is shown only this once: {}\n", password));
}

int RunServe(const StoreFlags& flags, const server::Options& options) {
  constexpr const char* kAdvice =
      "a simulated clock moves only under `firn sql`, with CALL SYSTEM$WAIT";
  // Before the folder is opened, which would make a new one simulated for good.
  if (flags.clock)
    throw Error(ErrorCode::kInvalidValue, fmt::format("serve takes no --clock: {}", kAdvice));
  const Interrupts interrupts({SIGINT, SIGTERM});
  Connection connection(flags);
  if (connection.store.clock().simulated()) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("this folder was made with --clock: {}", kAdvice));
  }
  EnsureAdminPassword(connection.store);
  const server::Server server(connection.pipelines, options);
  WriteDiagnostic(fmt::format(
      "firn: listening on {} and refreshing on schedule; SIGTERM or Ctrl-C stops", server.url()));
  ScheduleUntilInterrupted(connection.pipelines);
  return 0;
}

}  // namespace

void AddServeCommand(Command& root) {
  auto flags = std::make_shared<StoreFlags>();
  Command command = root.AddSubcommand(
      "serve", "Serve Snowflake's clients, refresh dynamic tables and run tasks");
  AddStoreFlags(command, *flags);
  flags->allow_python = false;
  command.AddSwitch("--allow-python", "Run Python functions, with all the rights of this process",
                    flags->allow_python);
  auto server_flags = std::make_shared<ServerFlags>();
  AddServerFlags(command, *server_flags);
  command.OnRun([flags, server_flags] {
    StartLog(ToLogLevel(*server_flags));
    return RunServe(*flags, ToServerOptions(*server_flags));
  });
}

}  // namespace firn::cli
