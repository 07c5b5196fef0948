#include "server/server.h"

#include <thread>

#include "server/http/listener.h"
#include "server/protocol/routes.h"

namespace firn::server {
namespace {

void AddRoutes(Router& router) {
  router.Add("GET", "/healthz", Needs::kNothing,
             [](Call&) { return http::Response{.body = R"({"status":"ok"})"}; });
  AddSessionRoutes(router);
  AddQueryRoutes(router);
  AddTransferRoutes(router);
  AddSqlApiRoutes(router);
}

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
      : services(pipelines, options), router(services), listener(std::in_place, options) {}

  Services services;
  Router router;
  std::optional<http::Listener> listener;
  std::jthread timekeeper;
};

Server::Server(refresh::Pipelines& pipelines, const Options& options)
    : parts_(std::make_unique<Parts>(pipelines, options)) {
  AddRoutes(parts_->router);
  parts_->timekeeper = std::jthread(KeepTime, std::ref(parts_->services));
  parts_->listener->Start(
      [&router = parts_->router](http::Request& request) { return router.Handle(request); });
}

Server::~Server() {
  parts_->services.queries.Stop();
  parts_->listener.reset();
  parts_->services.queries.Join();
  parts_->timekeeper = {};
  parts_->services.sessions.CloseAll();
}

const std::string& Server::url() const { return parts_->listener->url(); }

}  // namespace firn::server
