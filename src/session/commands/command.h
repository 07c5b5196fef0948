#pragma once

#include <string>
#include <variant>
#include <vector>

#include "load/import/request.h"
#include "session/result.h"

// All that Firn's command line asks of a session, whether its own or a server's. Whoever holds the
// data folder sees every table; others need the privileges named here.
namespace firn::session {

class Session;

struct RunSql {
  std::string text;
  std::vector<std::string> texts;  // the values of :1, :2, ...
};

// Makes it the session's role. The one cell of the result says whether that was possible.
struct ActAs {
  std::string role;
};

// A row for each dynamic table with MONITOR, as `firn status` shows it.
struct ReadStatus {};

// name, kind, note and inputs, for those tables and all that they read. `inputs` is an array of
// the places of earlier rows.
struct ReadLineage {};

// id and name, of the named dynamic tables, or else of all that may be verified.
struct ListToVerify {
  std::vector<std::string> names;
};

// Takes SELECT and OPERATE. The columns are verdict, difference, copies and then the table's. If no
// row differs there is one, with only a verdict.
struct VerifyTable {
  int64_t id = 0;
};

// These two take ACCOUNTADMIN. They fill an empty folder of the client's, and answer with a row for
// each thing to know.
struct MakeBackup {
  std::string folder;
};
struct MakeExport {
  std::string folder;
  bool with_secrets = false;
};

// The order is part of the protocol between the command line and a server.
using Command = std::variant<RunSql, load::ImportRequest, ActAs, ReadStatus, ReadLineage,
                             ListToVerify, VerifyTable, MakeBackup, MakeExport>;

// What a client follows of its session.
struct Surroundings {
  std::string time_zone = "UTC";
  std::string database;
  std::string schema;
  bool in_transaction = false;
};

// Session::Cancel ends it. Only the first two commands and the last two count as statements.
Result Perform(const Command& command, Session& session);

std::vector<TypedValue> AsBindValues(const std::vector<std::string>& texts);

}  // namespace firn::session
