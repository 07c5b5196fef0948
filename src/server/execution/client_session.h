#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "server/execution/query.h"
#include "server/execution/request_log.h"
#include "server/http/message.h"
#include "server/options.h"
#include "session/session_state.h"

namespace firn::server {

struct Parcel;

// A session as many requests share it. Its statements take turns in the order of their arrival.
// Thread-safe.
class ClientSession {
 public:
  ClientSession(User user, std::unique_ptr<session::Session> session);
  ~ClientSession();

  const User& user() const { return user_; }
  int64_t id() const { return id_; }

  // Notes a sign of life.
  void Touch(std::shared_ptr<const http::Peer> peer);

  // Takes a place in the line, which lasts until Leave. Throws if the session is closed.
  void Join(const QueryPtr& query);
  // Waits until the query is first in line. Throws if it is cancelled before then.
  session::Session& AwaitTurn(const Query& query);
  // For a query that goes on without the session itself.
  void StepAside(const Query& query);
  void Leave(const Query& query);

  bool IsFirstInLine(const Query& query) const;

  // The context as the last statement in line left it.
  session::SessionContext context() const;
  void RememberContext();  // in one's turn

  // What its last backup or export made, until the session ends. May be null.
  std::shared_ptr<const Parcel> parcel() const;
  void SetParcel(std::shared_ptr<const Parcel> parcel);

  // Takes no more statements, and cancels those in line.
  void Close();
  // Closes the session if its client seems to be gone, and says whether it did.
  bool CloseIfAbandoned(const Options& options);
  // After closing: rolls back, waits for the remaining queries, and drops temporary objects.
  void Finish();

  bool reads_arrow = false;  // set before the session is admitted

  // These belong to Queries, under its lock.
  RequestLog requests;
  std::deque<QueryPtr> latest;

 private:
  const User user_;
  std::unique_ptr<session::Session> session_;
  const int64_t id_;

  mutable std::mutex mutex_;
  std::condition_variable moved_;
  std::vector<QueryPtr> line_;
  std::vector<QueryPtr> aside_;
  session::SessionContext context_;
  std::shared_ptr<const Parcel> parcel_;
  bool closed_ = false;
  Duration last_request_;
  Duration last_statement_;
  std::shared_ptr<const http::Peer> peer_;  // of the last request
};

using ClientSessionPtr = std::shared_ptr<ClientSession>;

SessionFacts FactsOf(session::Session& session);
// Throws for a bad value or an unknown name, except of those that only drivers read.
void SetParameters(const NamedValues& values, session::Parameters& parameters);

}  // namespace firn::server
