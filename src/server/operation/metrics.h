#pragma once

#include "server/router.h"

namespace firn::server {

// GET /metrics, in Prometheus's text format: what the user's roles may monitor.
http::Response ServeMetrics(Call& call);

}  // namespace firn::server
