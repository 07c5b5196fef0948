#include <fmt/core.h>

#include <chrono>
#include <memory>
#include <thread>

#include "cli/commands.h"
#include "cli/connection.h"
#include "cli/execution.h"
#include "cli/interrupts.h"
#include "cli/output/streams.h"
#include "refresh/drive.h"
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
      WriteDiagnostic(
          fmt::format("firn: the scheduler failed and will try again: {}", failure.what()));
      std::this_thread::sleep_for(kPause);
    }
  }
}

int RunServe(const StoreFlags& flags) {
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
  WriteDiagnostic("firn: refreshing dynamic tables on schedule; SIGTERM or Ctrl-C stops");
  ScheduleUntilInterrupted(connection.pipelines);
  return 0;
}

}  // namespace

void AddServeCommand(Command& root) {
  auto flags = std::make_shared<StoreFlags>();
  Command command =
      root.AddSubcommand("serve", "Refresh dynamic tables and run tasks until stopped");
  AddStoreFlags(command, *flags);
  flags->allow_python = false;
  command.AddSwitch("--allow-python", "Run Python functions, with all the rights of this process",
                    flags->allow_python);
  command.OnRun([flags] { return RunServe(*flags); });
}

}  // namespace firn::cli
