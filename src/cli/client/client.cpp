#include "cli/client/client.h"

#include <fmt/core.h>

#include <mutex>

#include "cli/client/remote_client.h"
#include "cli/interrupts.h"
#include "cli/ticking.h"
#include "load/io/client_files.h"
#include "server/command/folder_notice.h"
#include "session/session_state.h"

namespace firn::cli {
namespace {

class LocalClient : public Client {
 public:
  explicit LocalClient(const StoreFlags& flags) : connection_(flags) {
    connection_.session.AllowFiles(load::LocalFiles());
  }

  session::Surroundings surroundings() const override {
    const session::Session& own = connection_.session;
    return {own.state().parameters.time_zone(), own.path().database, own.path().schema,
            own.in_transaction()};
  }

 private:
  session::Result Run(const session::Command& command, const ProgressWatcher& watcher) override {
    if (watcher) watcher(connection_.session.Progress());  // the first call has it measured
    Watch(&watcher);
    try {
      session::Result result = session::Perform(command, connection_.session);
      Watch(nullptr);
      return result;
    } catch (...) {
      Watch(nullptr);
      throw;
    }
  }

  void Watch(const ProgressWatcher* watcher) {
    const std::lock_guard lock(mutex_);
    watcher_ = watcher;
  }

  void Tick() {
    const std::lock_guard lock(mutex_);
    if (watcher_ == nullptr) return;
    if (Interrupts::Pending()) connection_.session.Cancel();
    if (*watcher_) (*watcher_)(connection_.session.Progress());
  }

  Connection connection_;
  std::mutex mutex_;
  const ProgressWatcher* watcher_ = nullptr;  // of the command that is running
  // One for all commands: starting a thread takes a tenth as long as a short statement.
  std::jthread ticker_ = StartTicking([this] { Tick(); });
};

std::unique_ptr<Client> OpenClientOfFolder(const StoreFlags& flags) {
  const store::StoreOptions options = ToStoreOptions(flags);
  const auto holder =
      options.clock || options.scratch ? std::nullopt : server::FindFolderServer(options.folder);
  if (!holder) return std::make_unique<LocalClient>(flags);
  return OpenRemoteClient({.url = {.host = "127.0.0.1", .port = holder->port},
                           .authenticator = server::kFolderAuthenticator,
                           .secret = holder->key});
}

}  // namespace

session::Result Client::Perform(const session::Command& command, const ProgressWatcher& watcher) {
  const Interrupts interrupts;
  try {
    return Run(command, watcher);
  } catch (const Error&) {
    throw;
  } catch (const std::exception& failure) {
    throw Error(ErrorCode::kInternal, std::string("internal error: ") + failure.what());
  }
}

session::Result Client::Execute(std::string statement, std::vector<std::string> texts) {
  return Perform(session::RunSql{std::move(statement), std::move(texts)});
}

bool Client::ActAs(std::string role) {
  return Perform(session::ActAs{std::move(role)}).rows.at(0).at(0).boolean();
}

std::unique_ptr<Client> OpenClient(const ClientFlags& flags) {
  const std::optional<ServerAccess> access = ToServerAccess(flags);
  return access ? OpenRemoteClient(*access) : OpenClientOfFolder(flags.store);
}

std::unique_ptr<Client> OpenClientOfExistingFolder(const ClientFlags& flags) {
  if (const std::optional<ServerAccess> access = ToServerAccess(flags))
    return OpenRemoteClient(*access);
  RequireDataFolder(flags.store);
  return OpenClientOfFolder(flags.store);
}

}  // namespace firn::cli
