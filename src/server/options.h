#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"
#include "base/net/client.h"

namespace firn::server {

constexpr int64_t kMebibyte = int64_t{1} << 20;
constexpr int64_t kGibibyte = int64_t{1} << 30;

struct TlsFiles {
  std::string certificate;  // a chain, in PEM
  std::string key;
};

struct Options {
  std::string host = "127.0.0.1";
  int port = 8080;  // 0 for any that is free
  std::optional<TlsFiles> tls;
  bool allow_plain_http = false;           // beyond loopback
  std::vector<std::string> allowed_hosts;  // further names by which browsers reach it without TLS
  std::vector<std::string> git_sources;    // that the console may read

  int max_connections = 512;
  int64_t max_request_bytes = 64 * kMebibyte;  // both as sent and unpacked
  int64_t max_upload_bytes = 5 * kGibibyte;
  int64_t max_result_space = 16 * kGibibyte;  // on disk, for all kept results

  std::optional<net::Url> webhook;

  Duration token_lifetime = kHour;
  Duration session_timeout = 4 * kHour;         // without a request
  Duration transaction_timeout = 15 * kMinute;  // without a statement
};

}  // namespace firn::server
