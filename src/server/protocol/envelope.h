#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "server/execution/query.h"
#include "server/http/message.h"

// What all answers to drivers share. Failures have status 200 too, or drivers would send again.
namespace firn::server {

// `data` is JSON.
http::Response Success(std::string data = "null", std::string_view code = "");
http::Response Failure(const Error& error, const std::string& query_id = "");

std::string_view SqlStateOf(ErrorCode code);
Error TokenExpired();
Error SessionGone();

// The session's parameters that drivers read, as a JSON array.
std::string ParametersJson(const session::Parameters& parameters);
// A JSON string, or null for empty text.
std::string TextOrNull(std::string_view text);

}  // namespace firn::server
