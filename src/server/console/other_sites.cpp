#include <arpa/inet.h>

#include <algorithm>

#include "base/text.h"
#include "server/console/console.h"

namespace firn::server {
namespace {

// "host:port" of "http://host:port".
std::string AuthorityOf(const std::string& origin) {
  const size_t scheme_end = origin.find("://");
  return scheme_end == std::string::npos ? "" : AsciiLower(origin.substr(scheme_end + 3));
}

std::string WithoutPort(const std::string& authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  return authority.substr(0, authority.find(':'));
}

bool IsAddress(const std::string& host) {
  in6_addr address{};
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

bool IsAllowedHost(const std::string& host, const Options& options) {
  return std::ranges::any_of(options.allowed_hosts, [&](const std::string& allowed) {
    return EqualsIgnoringCase(host, allowed);
  });
}

// Any site can point its own name at this server, and its pages then count as ours. With TLS the
// certificate stops that.
bool MayBeRebound(const std::string& host, const Options& options) {
  return !options.tls && !IsAddress(host) && host != "localhost" && !host.ends_with(".localhost") &&
         !EqualsIgnoringCase(host, options.host) && !IsAllowedHost(host, options);
}

}  // namespace

// Browsers name the origin of every request that could change anything, and drivers never do.
void RefuseOtherSites(const http::Request& request, const Options& options) {
  if (!request.headers.contains("origin")) return;
  const std::string own = AuthorityOf(request.origin);
  if (AuthorityOf(request.Header("origin")) != own)
    throw http::Refusal(403, "the request comes from a page of another site");
  if (MayBeRebound(WithoutPort(own), options))
    throw http::Refusal(403, "the server does not know itself by this name; --allow-host adds one");
}

}  // namespace firn::server
