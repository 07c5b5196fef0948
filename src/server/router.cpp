#include "server/router.h"

#include <algorithm>

#include "base/text.h"
#include "server/console/console.h"
#include "server/protocol/envelope.h"

namespace firn::server {
namespace {

std::vector<std::string> PartsOfPath(std::string_view path) {
  std::vector<std::string> parts;
  while (path.starts_with('/')) {
    const size_t end = std::min(path.find('/', 1), path.size());
    parts.emplace_back(path.substr(1, end - 1));
    path.remove_prefix(end);
  }
  return parts;
}

std::optional<std::vector<std::string>> Match(const std::vector<std::string>& pattern,
                                              const std::vector<std::string>& parts) {
  std::vector<std::string> captures;
  for (size_t i = 0; i < pattern.size() && i < parts.size(); ++i) {
    if (pattern[i] == "*") {
      captures.push_back(JoinText({parts.begin() + static_cast<ptrdiff_t>(i), parts.end()}, "/"));
      return captures;
    }
    if (pattern[i] == "{}") {
      captures.push_back(parts[i]);
    } else if (pattern[i] != parts[i]) {
      return std::nullopt;
    }
  }
  return pattern.size() == parts.size() ? std::optional(captures) : std::nullopt;
}

std::string AfterScheme(const http::Request& request, std::string_view scheme) {
  const std::string header = request.Header("authorization");
  return EqualsIgnoringCase(header.substr(0, scheme.size()), scheme) ? header.substr(scheme.size())
                                                                     : "";
}

std::optional<User> BearerOf(const http::Request& request, const Accounts& accounts) {
  const std::string token = AfterScheme(request, "Bearer ");
  if (token.empty()) return std::nullopt;
  if (std::optional<User> user = accounts.ByKeyPair(token)) return user;
  return accounts.ByAccessToken(token);
}

}  // namespace

std::string SessionTokenOf(const http::Request& request) {
  std::string token = AfterScheme(request, "Snowflake Token=");
  std::erase(token, '"');
  return token;
}

void Router::Add(std::string method, std::string_view pattern, Needs needs, RouteHandler handler) {
  routes_.push_back({std::move(method), PartsOfPath(pattern), needs, std::move(handler)});
}

http::Response Router::Handle(http::Request& request) const {
  RefuseOtherSites(request, services_.options);
  const std::vector<std::string> parts = PartsOfPath(request.path);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  bool has_other_method = false;
  for (const Route& route : routes_) {
    std::optional<std::vector<std::string>> captures = Match(route.pattern, parts);
    if (!captures) continue;
    has_other_method = true;
    if (route.method != method) continue;
    request.captures = std::move(*captures);
    try {
      return Follow(route, request);
    } catch (const Error& error) {
      return Failure(error);
    }
  }
  return has_other_method ? http::Refused(405, "this route takes another method")
                          : http::Refused(404, "there is no such route");
}

http::Response Router::Follow(const Route& route, http::Request& request) const {
  Call call{request, services_};
  if (route.needs == Needs::kNothing) return route.handler(call);
  const std::string token = SessionTokenOf(request);
  auto [session, expired] = services_.sessions.Find(token);
  if (session && !services_.accounts.IsActive(session->user())) {
    services_.sessions.Close(session->id());
    session.reset();
  }
  if (session && !expired) {
    session->Touch(request.peer);
    call.user = session->user();
    call.session = std::move(session);
    return route.handler(call);
  }
  if (route.needs == Needs::kSession && !token.empty())
    return Failure(session ? TokenExpired() : SessionGone());
  const auto bearer =
      route.needs == Needs::kUser ? BearerOf(request, services_.accounts) : std::nullopt;
  if (!bearer) {
    http::Response response = http::Refused(401, "the credentials are missing, wrong or expired");
    response.headers["WWW-Authenticate"] = route.needs == Needs::kUser ? "Bearer" : "Snowflake";
    return response;
  }
  call.user = *bearer;
  return route.handler(call);
}

}  // namespace firn::server
