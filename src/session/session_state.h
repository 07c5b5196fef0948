#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "session/parameters.h"
#include "session/result_history.h"
#include "store/pending_writes.h"

namespace firn::load {
class ClientFiles;
}

namespace firn::session {

class Host;
struct TaskRun;

struct Variable {
  TypedValue value;
  Instant created_on = 0;
  Instant updated_on = 0;
};

// Who a session is, and what it has set.
struct SessionContext {
  int64_t id = 0;
  std::string user;
  catalog::ObjectId user_id = 0;  // 0 in a task's session
  bool holds_folder = false;      // it is the command line's, and needs no login
  std::string role;
  bool only_this_role = false;
  // While a task or a procedure runs with them, they take the place of the session's roles.
  std::optional<catalog::Actor> owners_rights;
  bool all_secondary_roles = true;
  std::vector<std::string> secondary_roles;  // unless all
  std::string warehouse;                     // empty without one
  catalog::SearchPath path;
  Parameters parameters;
  std::map<std::string, Variable> variables;

  catalog::Actor actor() const {
    return owners_rights ? *owners_rights
                         : catalog::Actor{user_id, role, 0, all_secondary_roles, secondary_roles};
  }
};

// What lasts from one statement of a session to the next.
struct SessionState : SessionContext {
  ResultHistory history;
  std::vector<std::string> piped;  // the ids of the earlier statements of the running pipe
  load::ClientFiles* client_files = nullptr;          // what PUT and GET may reach, if anything
  std::unique_ptr<store::PendingWrites> transaction;  // null unless the user has one open
  bool transaction_is_callers = false;                // the running procedure was called inside it
  int nesting = 0;                                    // of statements that run other statements
  Host* host = nullptr;                               // null unless a server's client is served
  TaskRun* task_run = nullptr;                        // null unless this is a task's session
};

}  // namespace firn::session
