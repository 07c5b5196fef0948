#pragma once

#include "server/router.h"

// The web console. It logs in and runs SQL by the drivers' routes, and has its own only for what
// SQL cannot do.
namespace firn::server {

// Its pages and their files.
void AddConsolePages(Router& router);
// Splitting a script, reading a manifest, and the git sources that the operator has allowed.
void AddConsoleRoutes(Router& router);
// `firn load` for one file from a browser.
void AddUploadRoute(Router& router);

// Throws a Refusal for a request that a browser made for a page of another site.
void RefuseOtherSites(const http::Request& request, const Options& options);

}  // namespace firn::server
