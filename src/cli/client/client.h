#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/time_zone.h"
#include "cli/client/client_flags.h"
#include "session/commands/command.h"

namespace firn::cli {

// All that a command needs of a store: one session, in this process or in a server. Destruction
// rolls back an open transaction.
class Client {
 public:
  // Is told many times a second, on any thread, how far the work has got: from 0 to 1, if known.
  using ProgressWatcher = std::function<void(std::optional<double>)>;

  virtual ~Client() = default;

  // Ctrl-C cancels it, and stays pending. It reaches this machine's files. Throws only Errors.
  session::Result Perform(const session::Command& command, const ProgressWatcher& watcher = {});

  // `texts` are the values of :1, :2, ...
  session::Result Execute(std::string statement, std::vector<std::string> texts = {});
  // Makes it the session's role. False if it is missing or out of reach.
  bool ActAs(std::string role);

  // As the last command left them.
  virtual session::Surroundings surroundings() const = 0;
  TimeZone time_zone() const { return TimeZone::Named(surroundings().time_zone); }

 private:
  virtual session::Result Run(const session::Command& command, const ProgressWatcher& watcher) = 0;
};

// For the server that --server names, or else the one that holds the data folder, or else the
// folder itself.
std::unique_ptr<Client> OpenClient(const ClientFlags& flags);
// For the commands that only look: a mistyped name must not pass for a healthy, empty folder.
std::unique_ptr<Client> OpenClientOfExistingFolder(const ClientFlags& flags);

}  // namespace firn::cli
