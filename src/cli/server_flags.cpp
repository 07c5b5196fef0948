#include "cli/server_flags.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "cli/connection.h"

namespace firn::cli {
namespace {

// In the order of LogLevel.
std::vector<std::string> LogLevelNames() { return {"debug", "info", "warning", "error", "off"}; }

// The URL may hold a secret, so no message quotes it.
std::optional<net::Url> WebhookOf(const ServerFlags& flags) {
  constexpr const char* kVariable = "FIRN_WEBHOOK_URL";
  const char* inherited = std::getenv(kVariable);
  const std::string text = flags.webhook.value_or(inherited != nullptr ? inherited : "");
  unsetenv(kVariable);  // Python functions would inherit it
  if (text.empty()) return std::nullopt;
  if (auto url = net::ParseUrl(text)) return url;
  throw Error(ErrorCode::kInvalidValue, "--webhook: expected http[s]://HOST[:PORT][/PATH]");
}

}  // namespace

void AddServerFlags(Command& command, ServerFlags& flags) {
  command.AddOption({"--host", "H", "The address to listen on (default: 127.0.0.1)"}, flags.host);
  command.AddOption({"--port", "N", "The port; 0 takes a free one (default: 8080)"}, flags.port);
  command.AddOption({"--tls-cert", "FILE", "Serve HTTPS with this PEM certificate chain"},
                    flags.tls_cert);
  command.AddOption({"--tls-key", "FILE", "The certificate's PEM private key"}, flags.tls_key);
  command.AddSwitch("--allow-plain-http", "Listen beyond loopback without TLS",
                    flags.allow_plain_http);
  command.AddRepeatable({"--allow-host", "NAME", "A name by which browsers reach it without TLS"},
                        flags.allowed_hosts);
  command.AddRepeatable(
      {"--allow-git-source", "URL", "A project for the console: URL[#REF[:PATH]]"},
      flags.git_sources);
  command.AddOption({"--max-connections", "N", "Open connections (default: 512)"},
                    flags.max_connections);
  command.AddOption({"--max-request-size", "SIZE", "One request, also unpacked (default: 64MiB)"},
                    flags.max_request_size);
  command.AddOption({"--max-upload-size", "SIZE", "One file of a PUT (default: 5GiB)"},
                    flags.max_upload_size);
  command.AddOption({"--max-result-space", "SIZE", "Disk for kept results (default: 16GiB)"},
                    flags.max_result_space);
  command.AddOption(
      {"--token-lifetime", "SECONDS", "Of session tokens and file URLs (default: 3600)"},
      flags.token_lifetime);
  command.AddOption(
      {"--session-timeout", "SECONDS", "End a session idle for this long (default: 14400)"},
      flags.session_timeout);
  command.AddOption(
      {"--transaction-timeout", "SECONDS", "The same inside a transaction (default: 900)"},
      flags.transaction_timeout);
  command.AddOption({"--webhook", "URL", "Post alerts here (default: $FIRN_WEBHOOK_URL)"},
                    flags.webhook);
  command.AddChoice(
      {"--log-level", "debug|info|warning|error|off", "The least that is logged (default: info)"},
      LogLevelNames(), flags.log_level);
}

server::Options ToServerOptions(const ServerFlags& flags) {
  using Flag = std::optional<std::string>;
  constexpr int kLastPort = 65535;
  constexpr int kMostConnections = 10'000;
  constexpr int kLongestSeconds = 365 * kDay / kSecond;
  const auto read_size = [](std::string_view name, const Flag& flag, int64_t& size) {
    if (flag) size = ParseSize(name, *flag, "1KiB");
  };
  const auto read_time = [](std::string_view name, const Flag& flag, Duration& time) {
    if (flag) time = ParseCount(name, *flag, 1, kLongestSeconds) * kSecond;
  };

  server::Options options{.allow_plain_http = flags.allow_plain_http};
  options.allowed_hosts = flags.allowed_hosts;
  options.git_sources = flags.git_sources;
  if (flags.host) options.host = *flags.host;
  if (flags.port) options.port = ParseCount("--port", *flags.port, 0, kLastPort);
  if (flags.tls_cert.has_value() != flags.tls_key.has_value())
    throw Error(ErrorCode::kInvalidValue, "--tls-cert and --tls-key go together");
  if (flags.tls_cert) options.tls = {*flags.tls_cert, *flags.tls_key};
  if (flags.max_connections)
    options.max_connections =
        ParseCount("--max-connections", *flags.max_connections, 1, kMostConnections);
  read_size("--max-request-size", flags.max_request_size, options.max_request_bytes);
  read_size("--max-upload-size", flags.max_upload_size, options.max_upload_bytes);
  read_size("--max-result-space", flags.max_result_space, options.max_result_space);
  read_time("--token-lifetime", flags.token_lifetime, options.token_lifetime);
  read_time("--session-timeout", flags.session_timeout, options.session_timeout);
  read_time("--transaction-timeout", flags.transaction_timeout, options.transaction_timeout);
  options.webhook = WebhookOf(flags);
  return options;
}

LogLevel ToLogLevel(const ServerFlags& flags) {
  const std::vector<std::string> names = LogLevelNames();
  return static_cast<LogLevel>(std::ranges::find(names, flags.log_level) - names.begin());
}

}  // namespace firn::cli
