#include "server/http/message.h"

#include "base/json/builder.h"

namespace firn::server::http {

std::string Request::Parameter(const std::string& name) const {
  const auto found = parameters.find(name);
  return found != parameters.end() ? found->second : "";
}

std::string Request::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

std::string Request::Body(int64_t limit) const {
  std::string body;
  read_body(limit, true, [&](std::string_view piece) { body += piece; });
  return body;
}

Response Refused(int status, std::string_view reason) {
  return {status, json::ObjectBuilder()
                      .AddJson("success", "false")
                      .Add("code", std::to_string(status))
                      .Add("message", reason)
                      .Build()};
}

}  // namespace firn::server::http
