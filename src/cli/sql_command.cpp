#include <unistd.h>

#include <memory>

#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output/streams.h"
#include "cli/script_runner.h"
#include "cli/shell/shell.h"

namespace firn::cli {
namespace {

struct SqlFlags {
  ClientFlags client;
  std::string format = "table";
  bool keep_going = false;
  std::optional<std::string> text;
  std::vector<std::string> files;
};

// None when the statements are to be typed into the shell. Opening all files first means that a
// wrong name runs nothing.
std::vector<ScriptSource> OpenSources(const SqlFlags& flags) {
  if (flags.text && !flags.files.empty()) {
    throw Error(ErrorCode::kInvalidValue, "give either -c or -f, not both");
  }
  std::vector<ScriptSource> sources;
  if (flags.text) sources.push_back(ScriptSource::Text(*flags.text));
  for (const std::string& path : flags.files) {
    sources.push_back(path == "-" ? ScriptSource::StandardInput() : ScriptSource::File(path));
  }
  const bool on_terminal = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  if (sources.empty() && !on_terminal) sources.push_back(ScriptSource::StandardInput());
  return sources;
}

int RunSql(const SqlFlags& flags) {
  std::vector<ScriptSource> sources = OpenSources(flags);
  const std::unique_ptr<Client> client = OpenClient(flags.client);
  const Interrupts interrupts;
  ReplyWriter writer(flags.format);
  int status = 0;
  if (sources.empty()) {
    RunShell(*client, writer);
  } else {
    ScriptRunner runner(*client, writer, flags.keep_going);
    for (ScriptSource& source : sources) runner.Run(source);
    status = runner.ExitStatus();
  }
  if (client->surroundings().in_transaction) {
    WriteDiagnostic("firn: the open transaction was rolled back");
  }
  return status;
}

}  // namespace

void AddSqlCommand(Command& root) {
  auto flags = std::make_shared<SqlFlags>();
  Command command = root.AddSubcommand("sql", "Run SQL statements, or open a shell on a terminal");
  command.AddOption({"-c,--command", "SQL", "Run these statements"}, flags->text);
  command.AddList({"-f,--file", "FILE", "Run these files in order"}, flags->files);
  AddFormatFlag(command, flags->format);
  command.AddSwitch("--keep-going", "Go on after a statement fails", flags->keep_going);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunSql(*flags); });
}

}  // namespace firn::cli
