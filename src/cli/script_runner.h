#pragma once

#include <string>

#include "cli/client/client.h"
#include "cli/output/reply_writer.h"
#include "cli/script_source.h"
#include "sql/splitter.h"

namespace firn::cli {

// Runs each statement of a script as soon as it has been read, and writes its reply. An interrupt
// ends the run; so does an error, unless `keep_going` is set.
class ScriptRunner {
 public:
  ScriptRunner(Client& client, ReplyWriter& writer, bool keep_going)
      : client_(client), writer_(writer), keep_going_(keep_going) {}

  // Does nothing once the run has ended.
  void Run(ScriptSource& source);

  int ExitStatus() const;

 private:
  bool Ended() const;
  void RunStatement(const sql::StatementText& statement, const std::string& path);

  Client& client_;
  ReplyWriter& writer_;
  bool keep_going_;
  bool failed_ = false;
};

}  // namespace firn::cli
