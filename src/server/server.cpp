#include "server/server.h"

#include <thread>

#include "server/command/command_routes.h"
#include "server/command/folder_notice.h"
#include "server/console/console.h"
#include "server/http/listener.h"
#include "server/operation/metrics.h"
#include "server/protocol/routes.h"
#include "store/store.h"

namespace firn::server {
namespace {

void AddRoutes(Router& router) {
  router.Add("GET", "/healthz", Needs::kNothing,
             [](Call&) { return http::Response{.body = R"({"status":"ok"})"}; });
  router.Add("GET", "/metrics", Needs::kUser, ServeMetrics);
  AddCommandRoutes(router);
  AddSessionRoutes(router);
  AddQueryRoutes(router);
  AddTransferRoutes(router);
  AddSqlApiRoutes(router);
  AddConsolePages(router);
  AddConsoleRoutes(router);
  AddUploadRoute(router);
}

class StatementCounter : public QueryObserver {
 public:
  explicit StatementCounter(Monitor& monitor) : monitor_(monitor) {}

  void Started(const Query& /*query*/, std::string_view /*text*/) override {}
  void Ended(const Query& query, std::string_view /*text*/, const Outcome& outcome) override {
    if (outcome.parts.empty())
      monitor_.CountStatement(!outcome.failure, outcome.ended_on - query.started_on());
  }

 private:
  Monitor& monitor_;
};

void KeepTime(const std::stop_token& stop, Services& services) {
  constexpr std::chrono::milliseconds kTick(25);
  constexpr int kTicksInSweep = 20;
  for (int64_t tick = 1; !stop.stop_requested(); ++tick) {
    std::this_thread::sleep_for(kTick);
    services.queries.Tick();
    if (tick % kTicksInSweep != 0) continue;
    services.sessions.CloseAbandoned();
    services.queries.ForgetOld();
    services.transfers.ForgetOld();
  }
}

}  // namespace

struct Server::Parts {
  Parts(refresh::Pipelines& pipelines, const Options& options)
      : services(pipelines, options), router(services), listener(std::in_place, options) {
    if (options.tls || options.host != Options().host)
      loopback_listener.emplace(Options{.port = 0, .max_connections = options.max_connections});
    const std::string& url = (loopback_listener ? loopback_listener : listener)->url();
    notice.emplace(
        pipelines.store().folder(),
        FolderServer{std::stoi(url.substr(url.rfind(':') + 1)), services.accounts.folder_key()});
  }

  Services services;
  Router router;
  std::optional<http::Listener> listener;
  // For the folder's owner, whom the certificate or the address of the first may not suit.
  std::optional<http::Listener> loopback_listener;
  std::optional<FolderNotice> notice;
  std::jthread timekeeper;
};

Server::Server(refresh::Pipelines& pipelines, const Options& options)
    : parts_(std::make_unique<Parts>(pipelines, options)) {
  AddRoutes(parts_->router);
  parts_->timekeeper = std::jthread(KeepTime, std::ref(parts_->services));
  parts_->services.queries.Observe(std::make_shared<StatementCounter>(parts_->services.monitor));
  const auto handle = [&router = parts_->router](http::Request& request) {
    return router.Handle(request);
  };
  parts_->listener->Start(handle);
  if (parts_->loopback_listener) parts_->loopback_listener->Start(handle);
}

Server::~Server() {
  parts_->notice.reset();
  parts_->services.queries.Stop();
  parts_->listener.reset();
  parts_->loopback_listener.reset();
  parts_->services.queries.Join();
  parts_->timekeeper = {};
  parts_->services.sessions.CloseAll();
}

const std::string& Server::url() const { return parts_->listener->url(); }

}  // namespace firn::server
