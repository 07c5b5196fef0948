#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/log/log.h"
#include "cli/command_line.h"
#include "server/options.h"

namespace firn::cli {

// The flags of `firn serve` that are about its clients and its operation.
struct ServerFlags {
  std::optional<std::string> host;
  std::optional<std::string> port;
  std::optional<std::string> tls_cert;
  std::optional<std::string> tls_key;
  bool allow_plain_http = false;
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> git_sources;
  std::optional<std::string> max_connections;
  std::optional<std::string> max_request_size;
  std::optional<std::string> max_upload_size;
  std::optional<std::string> max_result_space;
  std::optional<std::string> token_lifetime;
  std::optional<std::string> session_timeout;
  std::optional<std::string> transaction_timeout;
  std::optional<std::string> webhook;
  std::string log_level = "info";
};

void AddServerFlags(Command& command, ServerFlags& flags);

// Throws if the value of a flag is malformed.
server::Options ToServerOptions(const ServerFlags& flags);
LogLevel ToLogLevel(const ServerFlags& flags);

}  // namespace firn::cli
