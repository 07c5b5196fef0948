#include "base/net/client.h"

#include <fmt/core.h>
#include <httplib.h>

#include <algorithm>
#include <charconv>
#include <chrono>

namespace firn::net {
namespace {

constexpr int kOk = 200;

std::unique_ptr<httplib::ClientImpl> MakeLibraryClient(const Url& url, const std::string& ca_file) {
  if (!url.secure) return std::make_unique<httplib::ClientImpl>(url.host, url.port);
  auto client = std::make_unique<httplib::SSLClient>(url.host, url.port);
  client->enable_server_certificate_verification(true);
  if (!ca_file.empty()) client->set_ca_cert_path(ca_file);
  return client;
}

std::string_view ReasonFor(httplib::Error error) {
  using enum httplib::Error;
  if (error == Connection) return "the connection was refused, or the host is unknown";
  if (error == ConnectionTimeout) return "connecting took too long";
  if (error == SSLConnection) return "the TLS handshake failed";
  if (error == SSLLoadingCerts) return "the trusted certificates cannot be read";
  if (error == SSLServerVerification)
    return "its certificate is not trusted, or is for another host";
  return "the connection was lost, or the answer took too long";
}

}  // namespace

std::string Url::Origin() const {
  return fmt::format("{}://{}:{}", secure ? "https" : "http",
                     host.find(':') != std::string::npos ? "[" + host + "]" : host, port);
}

std::optional<Url> ParseUrl(std::string_view text) {
  constexpr int kLastPort = 65535;
  const bool secure = text.starts_with("https://");
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != '#'; };
  if (!(secure || text.starts_with("http://")) || !std::ranges::all_of(text, is_plain))
    return std::nullopt;
  text.remove_prefix(text.find("//") + 2);
  std::string_view host = text.substr(0, text.find_first_of("/?"));
  Url url{.secure = secure, .port = secure ? 443 : 80};
  url.target = std::string(text.substr(host.size()).starts_with('/') ? "" : "/")
                   .append(text.substr(host.size()));
  if (const size_t colon = host.rfind(':'); colon != std::string::npos && !host.ends_with(']')) {
    url.port = 0;
    if (std::from_chars(host.begin() + colon + 1, host.end(), url.port).ptr != host.end())
      return std::nullopt;
    host = host.substr(0, colon);
  }
  const bool is_ipv6 = host.starts_with('[') && host.ends_with(']');
  url.host = is_ipv6 ? host.substr(1, host.size() - 2) : host;
  const bool sound = !url.host.empty() && url.port > 0 && url.port <= kLastPort &&
                     url.host.find_first_of(is_ipv6 ? "@[]" : "@[]:") == std::string::npos;
  return sound ? std::optional(url) : std::nullopt;
}

struct Client::Implementation {
  std::string origin;
  std::unique_ptr<httplib::ClientImpl> client;

  Answer AnswerIn(httplib::Result result) const {
    if (result) {
      return {result->status, result->get_header_value("Content-Type"), result->body,
              result->get_header_value("Retry-After")};
    }
    if (result.error() == httplib::Error::Canceled)
      throw Error(ErrorCode::kCancelled, "the statement was cancelled");
    throw Unreachable(fmt::format("no answer from {}: {}", origin, ReasonFor(result.error())));
  }
};

Client::Client(const Url& url, const std::string& ca_file, Duration patience)
    : implementation_(std::make_unique<Implementation>(
          Implementation{url.Origin(), MakeLibraryClient(url, ca_file)})) {
  httplib::ClientImpl& client = *implementation_->client;
  client.set_connection_timeout(std::chrono::nanoseconds(std::min(patience, 10 * kSecond)));
  client.set_read_timeout(std::chrono::nanoseconds(patience));
  client.set_write_timeout(std::chrono::nanoseconds(patience));
  client.set_keep_alive(true);
  client.set_tcp_nodelay(true);
  client.set_url_encode(false);
  client.set_decompress(false);
  client.set_default_headers({{"User-Agent", "firn/" FIRN_VERSION}});
}

Client::~Client() = default;

Client::Answer Client::Post(const std::string& target, const Headers& headers,
                            const std::vector<std::string_view>& pieces,
                            const std::function<bool()>& is_wanted) {
  constexpr size_t kStep = 256 << 10;
  size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  auto next = pieces.begin();
  std::string_view rest;
  bool wanted = true;
  const auto provide = [&](size_t offset, size_t /*length*/, httplib::DataSink& sink) {
    wanted = offset == 0 || is_wanted();
    if (!wanted) return false;
    while (rest.empty()) rest = *next++;
    const std::string_view step = rest.substr(0, kStep);
    rest.remove_prefix(step.size());
    sink.write(step.data(), step.size());
    return true;
  };
  httplib::Result result =
      implementation_->client->Post(target, httplib::Headers(headers.begin(), headers.end()), size,
                                    provide, "application/octet-stream");
  if (!wanted) result = {nullptr, httplib::Error::Canceled};
  return implementation_->AnswerIn(std::move(result));
}

Client::Answer Client::Get(const std::string& target, const Headers& headers,
                           const Receiver& receive) {
  bool passes_on = false;
  std::string body;
  Answer answer = implementation_->AnswerIn(implementation_->client->Get(
      target, httplib::Headers(headers.begin(), headers.end()),
      [&](const httplib::Response& head) {
        passes_on = receive && head.status == kOk;
        return true;
      },
      [&](const char* bytes, size_t size) {
        if (!passes_on) body.append(bytes, size);
        return !passes_on || receive({bytes, size});
      }));
  answer.body = std::move(body);
  return answer;
}

Client::Answer Client::Delete(const std::string& target, const Headers& headers) {
  return implementation_->AnswerIn(
      implementation_->client->Delete(target, httplib::Headers(headers.begin(), headers.end())));
}

int Client::PostJson(const std::string& target, const std::string& json) {
  int status = 0;
  httplib::Request request;
  request.method = "POST";
  request.path = target;
  request.body = json;
  request.set_header("Content-Type", "application/json");
  request.response_handler = [&](const httplib::Response& head) {
    status = head.status;
    return false;
  };
  httplib::Result result = implementation_->client->send(request);
  return status != 0 ? status : implementation_->AnswerIn(std::move(result)).status;
}

void Client::Stop() { implementation_->client->stop(); }

}  // namespace firn::net
