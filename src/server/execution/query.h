#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "catalog/catalog.h"
#include "server/auth/user.h"
#include "server/result/spool.h"
#include "session/parameters.h"

namespace firn::session {
class Session;
}

namespace firn::server {

class Query;
using QueryPtr = std::shared_ptr<Query>;
using NamedValues = std::vector<std::pair<std::string, std::string>>;

// What a client sends: one statement, or as many as MULTI_STATEMENT_COUNT says.
struct Submission {
  std::string text;
  std::vector<std::vector<TypedValue>> values;  // as in session::Request
  NamedValues parameters;                       // for this submission alone
  std::optional<Duration> timeout;
  std::string request_id;  // may be empty
  bool describe_only = false;
  bool async = false;  // it may run beside the session's later statements
  bool alone = false;  // its session ends with it
  // If set, it stands in for Session::Answer, and the text is not split.
  std::function<session::Reply(session::Session&, const session::Request&, session::RowSink&)>
      answer;
};

// A session's context, as clients follow it.
struct SessionFacts {
  std::string role;
  std::string warehouse;
  catalog::SearchPath path;
  session::Parameters parameters;
  bool in_transaction = false;
};

struct Outcome {
  std::optional<Error> failure;
  session::StatementKind kind = session::StatementKind::kDdl;
  std::optional<int64_t> affected_rows;
  int64_t row_count = 0;
  size_t bind_count = 0;  // of a description
  std::optional<session::FileTransfer> transfer;
  std::vector<QueryPtr> parts;  // of a script: those that were started
  SessionFacts facts;           // afterwards
  Instant ended_on = 0;
};

// One submission, or one statement of a script. Thread-safe.
class Query {
 public:
  Query(std::string id, User user, int64_t session_id)
      : id_(std::move(id)), user_(std::move(user)), session_id_(session_id) {}

  const std::string& id() const { return id_; }
  const User& user() const { return user_; }
  int64_t session_id() const { return session_id_; }
  Instant started_on() const;

  // Null if it has not ended within that time. An outcome never changes.
  const Outcome* Await(Duration patience) const;
  const Outcome* outcome() const { return Await(0); }
  // Throws, saying why, if it has none: it runs, it failed, or the rows made room for others.
  std::shared_ptr<const Spool> rows() const;
  // Whether it waits for the session's earlier statements.
  bool queued() const;
  std::optional<double> Progress() const;  // from 0 to 1

  // Has it end with `reason`, unless it is past stopping. False if it has ended.
  bool Cancel(const Error& reason);
  bool Cancel();

  // The rest is for those who run it.

  // Names the session to interrupt, or none.
  void RunOn(session::Session* session, std::optional<Duration> timeout = std::nullopt);
  // Enforces the time-out, and repeats an interruption that may have come too early.
  void Tick();
  std::optional<Error> cancellation() const;
  void End(Outcome outcome, std::shared_ptr<const Spool> rows);
  // Whether it had rows on disk.
  bool DropSpooledRows();

 private:
  const std::string id_;
  const User user_;
  const int64_t session_id_;

  mutable std::mutex mutex_;
  mutable std::condition_variable ended_;
  session::Session* session_ = nullptr;
  bool started_ = false;
  std::optional<Duration> timeout_;
  Duration deadline_ = 0;
  std::optional<Error> cancellation_;
  std::optional<Outcome> outcome_;
  std::shared_ptr<const Spool> rows_;
};

// Is told of every statement that a client sends, each statement of a script too, on the thread
// that runs it. `text` may hold secrets. Must not throw.
class QueryObserver {
 public:
  virtual ~QueryObserver() = default;

  virtual void Started(const Query& query, std::string_view text) = 0;
  // Before the client learns of it.
  virtual void Ended(const Query& query, std::string_view text, const Outcome& outcome) = 0;
};

}  // namespace firn::server
