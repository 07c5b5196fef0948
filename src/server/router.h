#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/http/message.h"
#include "server/services.h"

namespace firn::server {

// What a request must show before its handler is called.
enum class Needs {
  kNothing,  // health, login, and routes that check a secret of their own
  kUser,     // a session token, an access token or a key-pair JWT; else 401
  kSession,  // a session token; one that has expired or ended gets Snowflake's code for that
};

struct Call {
  http::Request& request;
  Services& services;
  User user;                 // unless Needs::kNothing
  ClientSessionPtr session;  // null unless a session token was shown
};

using RouteHandler = std::function<http::Response(Call&)>;

class Router {
 public:
  explicit Router(Services& services) : services_(services) {}

  // A part {} of `pattern` matches any one part of a path, and a last part * all the rest. They
  // become the request's captures. The first route that matches is taken. A firn::Error that the
  // handler throws is answered as Snowflake's drivers expect a failure, with status 200.
  void Add(std::string method, std::string_view pattern, Needs needs, RouteHandler handler);

  http::Response Handle(http::Request& request) const;

 private:
  struct Route {
    std::string method;
    std::vector<std::string> pattern;
    Needs needs;
    RouteHandler handler;
  };
  http::Response Follow(const Route& route, http::Request& request) const;

  Services& services_;
  std::vector<Route> routes_;
};

// The token of `Authorization: Snowflake Token="..."`, or nothing.
std::string SessionTokenOf(const http::Request& request);

}  // namespace firn::server
