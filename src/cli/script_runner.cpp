#include "cli/script_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "cli/interrupts.h"

namespace firn::cli {

void ScriptRunner::Run(ScriptSource& source) {
  sql::StatementSplitter splitter;
  while (!Ended()) {
    const std::string piece = source.Read();
    if (piece.empty()) break;
    for (const auto& statement : splitter.Feed(piece)) RunStatement(statement, source.path());
  }
  if (const auto last = splitter.Finish()) RunStatement(*last, source.path());
}

int ScriptRunner::ExitStatus() const {
  if (Interrupts::Pending()) return 128 + SIGINT;
  return failed_ ? EXIT_FAILURE : EXIT_SUCCESS;
}

bool ScriptRunner::Ended() const { return Interrupts::Pending() || (failed_ && !keep_going_); }

void ScriptRunner::RunStatement(const sql::StatementText& statement, const std::string& path) {
  if (Ended()) return;
  try {
    const session::Result result = client_.Execute(statement.text);
    writer_.Write(result, client_.time_zone());
  } catch (const Error& error) {
    failed_ = true;
    const int line = statement.line + std::max(error.position().line - 1, 0);
    writer_.Write(error, path.empty() ? "" : fmt::format("{}:{}: ", path, line));
  }
}

}  // namespace firn::cli
