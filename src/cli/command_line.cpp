#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "base/large_stack.h"
#include "base/text.h"
#include "cli/output/streams.h"

namespace firn::cli {
namespace {

// The value of a flag that takes one of a few words is called "this|that".
std::vector<std::string> ChoicesOf(const CLI::Option& flag) {
  const std::string& name = flag.get_option_text();
  const bool lists_words = name.find('|') != std::string::npos && name == AsciiLower(name);
  return lists_words ? CLI::detail::split(name, '|') : std::vector<std::string>();
}

std::string Completions(const CLI::App& root, std::vector<std::string> words) {
  const std::string typed = words.back();
  words.pop_back();
  const CLI::App* command = &root;
  const CLI::Option* awaiting_value = nullptr;
  for (const std::string& word : words) {
    if (std::exchange(awaiting_value, nullptr) != nullptr) continue;
    const CLI::Option* flag = word.starts_with('-') ? command->get_option_no_throw(word) : nullptr;
    if (flag != nullptr && flag->get_items_expected_min() > 0) awaiting_value = flag;
    for (const CLI::App* inner : command->get_subcommands(nullptr)) {
      if (inner->get_name() == word) command = inner;
    }
  }
  std::string lines;
  const auto offer = [&](const std::string& word, const std::string& help) {
    if (word.starts_with(typed)) lines += word + "\t" + help + "\n";
  };
  if (awaiting_value != nullptr) {
    for (const std::string& choice : ChoicesOf(*awaiting_value)) offer(choice, "");
  } else if (typed.starts_with('-')) {
    for (const CLI::Option* flag : command->get_options()) {
      for (const std::string& name : flag->get_lnames())
        offer("--" + name, flag->get_description());
    }
  } else {
    for (const CLI::App* inner : command->get_subcommands(nullptr))
      offer(inner->get_name(), inner->get_description());
  }
  return lines;
}

}  // namespace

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

void Command::AddRequired(const Spelling& spelling, std::string& value) {
  app_.add_option(spelling.names, value, spelling.help)
      ->required()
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
    if (argc > 2 && std::string_view(argv[1]) == "--complete") {
      WriteOutput(Completions(app, {argv + 2, argv + argc}));
      return EXIT_SUCCESS;
    }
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
