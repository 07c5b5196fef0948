#pragma once

#include "base/json/builder.h"
#include "server/router.h"

// Each has a file of its own, named after it.
namespace firn::server {

void AddSessionRoutes(Router& router);
void AddQueryRoutes(Router& router);
void AddTransferRoutes(Router& router);
void AddSqlApiRoutes(Router& router);

// What a driver is told after a while: the query's result, or where to ask again.
http::Response ResultOrProgress(const Query& query, Call& call);

// Writes the request's body, of at most the size of an upload.
void ReceiveBody(const Call& call, load::Draft& draft);

// Adds to an answer what has a driver carry out a PUT or GET.
void DescribeTransfer(const session::FileTransfer& transfer, const Call& call,
                      json::ObjectBuilder& data);

}  // namespace firn::server
