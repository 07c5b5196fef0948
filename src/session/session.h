#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "base/time_zone.h"
#include "catalog/catalog.h"
#include "session/login.h"
#include "session/result.h"

namespace firn::store {
class Channel;
}
namespace firn::load {
class ClientFiles;
struct ImportRequest;
}  // namespace firn::load
namespace firn::refresh {
class Pipelines;
}

namespace firn::session {

class RowSink;
class StatementContext;
struct Reply;
struct Request;
struct SessionContext;
struct SessionState;

// One user's conversation with a store. Used by one thread at a time, except where noted.
// Destruction rolls back an open transaction, and drops its temporary objects.
class Session {
 public:
  // The first session of a new data folder creates its standard objects.
  //
  // ADMIN's, for whoever holds the data folder.
  explicit Session(refresh::Pipelines& pipelines);
  // Of a user whom the caller has authenticated. Throws if the user does not have the role.
  Session(refresh::Pipelines& pipelines, const Login& login);
  // A fork, for a statement that runs beside those of the session that `context` was copied from.
  // It sees that one's temporary objects, and must end first.
  Session(refresh::Pipelines& pipelines, const SessionContext& context);
  ~Session();

  // Runs one statement, which may end in a semicolon. Throws firn::Error, and then has changed
  // nothing but what the earlier statements of a script did. Positions count from the start of
  // `text`. `values` are those of its bind variables: ?, or :1, :2, ...
  Result Execute(std::string_view text, std::vector<TypedValue> values = {});

  // The same for a server, which keeps the result itself.
  Reply Answer(const Request& request, RowSink& sink);

  // These two may be called from any thread. Repeat Cancel until Execute has returned.
  void Cancel();
  std::optional<double> Progress();  // from 0 to 1

  // Lets PUT, GET and Import reach these files. Until then they reach none.
  void AllowFiles(load::ClientFiles& files);
  // Loads files into a table, which is created if it is missing, as one statement.
  Result Import(const load::ImportRequest& request);

  // For work that has no SQL. `text` and `type` are what the query history shows.
  Result RunAsStatement(const std::string& text, const std::string& type,
                        const std::function<Result(StatementContext&)>& work);

  // The zone that TIMESTAMP_LTZ values are shown in.
  TimeZone time_zone() const;
  const catalog::SearchPath& path() const;
  bool in_transaction() const;

  // For code in this layer that sets a session up, as for a task.
  SessionState& state() { return *state_; }
  const SessionState& state() const { return *state_; }
  store::Channel& channel() { return *channel_; }
  refresh::Pipelines& pipelines() { return pipelines_; }

 private:
  refresh::Pipelines& pipelines_;
  std::unique_ptr<store::Channel> channel_;
  std::unique_ptr<SessionState> state_;
  bool is_fork_ = false;
};

}  // namespace firn::session
