#pragma once

#include "server/router.h"

namespace firn::server {

// The answer to a driver about a query that has ended, with the first chunk of its rows.
http::Response DriverResult(const Query& query, Call& call);

// GET /queries/{}/chunks/{}. Its credential is the key that the answer names in chunkHeaders, since
// drivers fetch chunks without their token, from other processes too.
http::Response FetchChunk(Call& call);

}  // namespace firn::server
