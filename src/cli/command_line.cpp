#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "base/large_stack.h"
#include "cli/output/streams.h"

namespace firn::cli {

Command Command::AddSubcommand(const std::string& name, const std::string& help) {
  app_.require_subcommand(0, 1);
  return {*app_.add_subcommand(name, help), exit_status_};
}

void Command::RequireSubcommand() { app_.require_subcommand(1); }

void Command::AddSwitch(const std::string& names, const std::string& help, bool& value) {
  app_.add_flag(names, value, help);
}

void Command::AddOption(const Spelling& spelling, std::optional<std::string>& value) {
  const auto assign = [&value](const std::string& text) { value = text; };
  app_.add_option_function<std::string>(spelling.names, assign, spelling.help)
      ->option_text(spelling.value_name);
}

void Command::AddList(const Spelling& spelling, std::vector<std::string>& values) {
  app_.add_option(spelling.names, values, spelling.help)->option_text(spelling.value_name + "...");
}

void Command::AddRepeatable(const Spelling& spelling, std::vector<std::string>& values) {
  app_.add_option(spelling.names, values, spelling.help)
      ->allow_extra_args(false)
      ->option_text(spelling.value_name);
}

void Command::AddChoice(const Spelling& spelling, const std::vector<std::string>& choices,
                        std::string& value) {
  app_.add_option(spelling.names, value, spelling.help)
      ->check(CLI::IsMember(choices))
      ->option_text(spelling.value_name);
}

void Command::OnRun(std::function<int()> action) {
  app_.callback([action = std::move(action), &status = exit_status_] {
    RunOnLargeStack([&] { status = action(); });
  });
}

int RunCommandLine(int argc, const char* const* argv,
                   const std::function<void(Command&)>& declare) {
  // A closed pipe becomes a failed write, after which the data folder is closed in good order.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // likewise a file that reaches `ulimit -f`
  CLI::App app("Firn: dynamic tables, refreshed incrementally, on your own machine", "firn");
  int exit_status = EXIT_SUCCESS;
  try {
    app.set_version_flag("--version", "firn " FIRN_VERSION);
    Command root(app, exit_status);
    declare(root);
    app.parse(argc, argv);
    if (!app.get_subcommands().empty()) return exit_status;
    WriteDiagnostic(app.help());
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    WriteDiagnostic(std::string("firn: ") + error.what());
  }
  return EXIT_FAILURE;
}

}  // namespace firn::cli
