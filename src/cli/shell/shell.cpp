#include "cli/shell/shell.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/interrupts.h"
#include "cli/output/display_text.h"
#include "cli/output/formats.h"
#include "cli/output/streams.h"
#include "cli/shell/line_editor.h"
#include "cli/shell/progress_bar.h"
#include "sql/splitter.h"

namespace firn::cli {
namespace {

constexpr size_t kMostRowsShown = 1000;
// More rows than this are easier to scan as a table, even one that wraps.
constexpr size_t kMostBlocksShown = 100;

constexpr std::string_view kHelp =
    "End a statement with ; to run it. Ctrl-C cancels it, Ctrl-R searches the history,\n"
    "and Ctrl-D or `exit` leaves. Try SHOW DYNAMIC TABLES;\n";

std::string WithoutEnding(const std::string& text, const char* ending) {
  return text.substr(0, text.find_last_not_of(ending) + 1);
}

// Zero if the terminal does not tell.
size_t TerminalWidth() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

class Shell {
 public:
  Shell(Client& client, ReplyWriter& writer) : client_(client), writer_(writer) {}

  void Run() {
    WriteOutput(fmt::format("Firn {}\n{}", FIRN_VERSION, kHelp));
    while (true) {
      Interrupts::Clear();
      if (const auto line = editor_.Read(Prompt())) {
        if (!Handle(*line)) return;
        continue;
      }
      WriteOutput("\n");
      if (!Interrupts::Pending()) return;
      Abandon();
    }
  }

 private:
  std::string Prompt() const {
    const auto [zone, database, schema, in_transaction] = client_.surroundings();
    const std::string place =
        database.empty() ? "firn" : database + (schema.empty() ? "" : ".") + schema;
    const std::string prompt = Printable(place) + (in_transaction ? "*" : "");
    if (!splitter_.in_statement()) return prompt + "> ";
    return fmt::format("{:>{}}> ", "...", DisplayWidth(prompt));
  }

  // False if the user leaves.
  bool Handle(const std::string& line) {
    const std::string word =
        splitter_.in_statement() ? "" : AsciiLower(WithoutEnding(line, " ;\n"));
    if (word == "exit" || word == "quit" || word == "!exit" || word == "!quit") return false;
    if (word == "help") {
      WriteOutput(kHelp);
      return true;
    }
    entry_ += line;
    const auto statements = splitter_.Feed(line);
    if (!splitter_.in_statement()) RememberEntry();
    for (const sql::StatementText& statement : statements) {
      if (!Interrupts::Pending()) RunStatement(statement.text);
    }
    if (Interrupts::Pending()) Abandon();
    return true;
  }

  // Drops the unfinished statement, which stays in the history.
  void Abandon() {
    splitter_ = {};
    RememberEntry();
  }

  void RememberEntry() {
    const std::string entry = WithoutEnding(entry_, " \n");
    if (!entry.empty()) editor_.Remember(entry);
    entry_.clear();
  }

  session::Result ExecuteShowingProgress(const std::string& statement) {
    ProgressBar bar;
    return client_.Perform(session::RunSql{statement},
                           [&](std::optional<double> done) { bar.Update(done); });
  }

  void Show(const session::Result& result) {
    const size_t width = TerminalWidth();
    if (writer_.writes_tables() && width > 0 && result.rows.size() <= kMostBlocksShown) {
      WriteOutput(FormatTableToFit(result, client_.time_zone(), width));
    } else {
      writer_.Write(result, client_.time_zone());
    }
  }

  void RunStatement(const std::string& statement) {
    try {
      const Stopwatch stopwatch;
      session::Result result = ExecuteShowingProgress(statement);
      const double seconds = static_cast<double>(stopwatch.Elapsed()) / kSecond;
      const size_t count = result.rows.size();
      const bool cut = writer_.writes_tables() && count > kMostRowsShown;
      if (cut) result.rows.resize(kMostRowsShown);
      Show(result);
      WriteOutput(fmt::format("{} row{}{} in {:.3f} s\n\n", count, count == 1 ? "" : "s",
                              cut ? fmt::format(" (the first {} shown)", kMostRowsShown) : "",
                              seconds));
    } catch (const Error& error) {
      writer_.Write(error);
    }
  }

  Client& client_;
  ReplyWriter& writer_;
  LineEditor editor_;
  sql::StatementSplitter splitter_;
  std::string entry_;  // the lines typed since the last entry of the history
};

}  // namespace

void RunShell(Client& client, ReplyWriter& writer) { Shell(client, writer).Run(); }

}  // namespace firn::cli
