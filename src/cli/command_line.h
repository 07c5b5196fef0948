#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

// A thin face for CLI11, which is slow to compile and so is included in one file only.
namespace firn::cli {

// A command and its flags. The variables given to it must live until it has run.
class Command {
 public:
  Command(CLI::App& app, int& exit_status) : app_(app), exit_status_(exit_status) {}

  Command AddSubcommand(const std::string& name, const std::string& help);
  // Call it after adding them.
  void RequireSubcommand();

  // How a flag is written and explained. A name without dashes is a positional argument.
  struct Spelling {
    std::string names;  // such as "-f,--file"
    std::string value_name;
    std::string help;
  };

  void AddSwitch(const std::string& names, const std::string& help, bool& value);
  void AddOption(const Spelling& spelling, std::optional<std::string>& value);
  void AddRequired(const Spelling& spelling, std::string& value);
  void AddList(const Spelling& spelling, std::vector<std::string>& values);
  // Takes one value each time that it is given.
  void AddRepeatable(const Spelling& spelling, std::vector<std::string>& values);
  // `value` starts as the default.
  void AddChoice(const Spelling& spelling, const std::vector<std::string>& choices,
                 std::string& value);

  // `action` gives the exit status. What it throws is printed, and makes the status 1.
  void OnRun(std::function<int()> action);

 private:
  CLI::App& app_;
  int& exit_status_;
};

// Runs the subcommand that the arguments name, out of those that `declare` adds.
//
// The scripts in packaging/completion ask with `--complete WORD...`. That prints what the last word
// may become, a line each with a tab before its help, or nothing where a file's name will do.
int RunCommandLine(int argc, const char* const* argv, const std::function<void(Command&)>& declare);

}  // namespace firn::cli
