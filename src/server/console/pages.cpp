#include <map>

#include "server/console/assets.h"
#include "server/console/console.h"

namespace firn::server {
namespace {

constexpr const char* kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

http::Response AssetResponse(const std::string& path) {
  static const std::map<std::string, std::string> kTypes{{"css", "text/css; charset=utf-8"},
                                                         {"html", "text/html; charset=utf-8"},
                                                         {"js", "text/javascript; charset=utf-8"},
                                                         {"svg", "image/svg+xml"}};
  const std::optional<std::string_view> bytes = FindConsoleAsset(path);
  if (!bytes) throw http::Refusal(404, "the console has no such file");
  return {.body = std::string(*bytes),
          .content_type = kTypes.at(path.substr(path.rfind('.') + 1)),
          .headers = {{"Content-Security-Policy", kContentPolicy},
                      {"Cross-Origin-Opener-Policy", "same-origin"},
                      {"Cross-Origin-Resource-Policy", "same-origin"},
                      {"Referrer-Policy", "same-origin"},
                      {"X-Frame-Options", "DENY"}}};
}

// Each has a hash of its contents in its name.
http::Response SendBundledFile(Call& call) {
  http::Response response = AssetResponse("assets/" + call.request.captures[0]);
  response.headers["Cache-Control"] = "public, max-age=31536000, immutable";
  return response;
}

http::Response LeadToConsole(Call& /*call*/) {
  return {.status = 302, .content_type = "text/plain", .headers = {{"Location", "/console/"}}};
}

}  // namespace

void AddConsolePages(Router& router) {
  router.Add("GET", "/", Needs::kNothing, LeadToConsole);
  router.Add("GET", "/console", Needs::kNothing, LeadToConsole);
  router.Add("GET", "/console/assets/{}", Needs::kNothing, SendBundledFile);
  router.Add("GET", "/console/{}", Needs::kNothing,
             [](Call&) { return AssetResponse("index.html"); });
}

}  // namespace firn::server
