#pragma once

#include "base/secret.h"
#include "refresh/pipelines.h"
#include "server/auth/accounts.h"
#include "server/execution/queries.h"
#include "server/operation/monitor.h"
#include "server/transfers.h"

namespace firn::server {

// What routes work with. All of it is thread-safe.
struct Services {
  Services(refresh::Pipelines& of_store, Options given)
      : pipelines(of_store),
        options(std::move(given)),
        monitor(pipelines, options.webhook),
        accounts(pipelines.store()),
        sessions(pipelines, options),
        queries(pipelines.store(), sessions, options),
        transfers(options.token_lifetime) {}

  refresh::Pipelines& pipelines;
  const Options options;
  const std::string signing_key = NewSecret();  // of this run of the server
  Monitor monitor;
  Accounts accounts;
  Sessions sessions;
  Queries queries;
  Transfers transfers;
};

}  // namespace firn::server
