#pragma once

#include "base/json/builder.h"
#include "server/router.h"

// Each has a file of its own, named after it.
namespace firn::server {

void AddSessionRoutes(Router& router);
void AddQueryRoutes(Router& router);
void AddTransferRoutes(Router& router);
void AddSqlApiRoutes(Router& router);

// Adds to an answer what has a driver carry out a PUT or GET.
void DescribeTransfer(const session::FileTransfer& transfer, const Call& call,
                      json::ObjectBuilder& data);

}  // namespace firn::server
