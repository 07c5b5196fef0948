#pragma once

#include "server/execution/queries.h"
#include "session/host.h"
#include "session/result_history.h"

namespace firn::server {

// Takes one query from its place in line to its outcome. Every statement that a client sends
// passes through Observed.
class Runner : private session::Host {
 public:
  Runner(Queries& queries, ClientSessionPtr client, QueryPtr query, Submission submission)
      : queries_(queries),
        client_(std::move(client)),
        query_(std::move(query)),
        submission_(std::move(submission)) {}

  void Run() noexcept;

 private:
  struct Ending {
    Outcome outcome;
    std::shared_ptr<Spool> rows;
  };
  using Values = std::vector<std::vector<TypedValue>>;

  Ending Observed(const Query& query, std::string_view text,
                  const std::function<void(Ending&)>& work);
  session::Session& ChooseSession();
  session::Session& StepAside(session::ResultHistory history);
  bool CanRunAside(session::Session& session) const;
  void RunSubmission(session::Session& session, Ending& ending);
  void RunScript(const std::vector<std::string>& statements, session::Session& session,
                 Ending& ending);
  void RunStatement(const Query& query, std::string_view text, Values values,
                    session::Session& session, Ending& ending);
  std::optional<Duration> TimeLeft(const session::Parameters& parameters) const;

  std::shared_ptr<const session::KeptResult> FindResult(const std::string& query_id) override;
  bool CancelQuery(const std::string& query_id) override;
  int CancelQueriesOf(int64_t session) override;
  void Offer(session::FileTransfer transfer) override { offer_ = std::move(transfer); }

  Queries& queries_;
  ClientSessionPtr client_;
  QueryPtr query_;
  Submission submission_;
  Stopwatch since_arrival_;
  bool has_turn_ = false;
  std::shared_ptr<session::Session> fork_;  // where it runs, unless on the client's own
  std::optional<session::FileTransfer> offer_;
};

}  // namespace firn::server
