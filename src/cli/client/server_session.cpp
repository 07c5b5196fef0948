#include "cli/client/server_session.h"

#include <fmt/core.h>

#include <cstdlib>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/utf8.h"
#include "cli/interrupts.h"
#include "server/command/messages.h"
#include "server/protocol/envelope.h"
#include "server/protocol/request_body.h"

namespace firn::cli {
namespace {

using server::ObjectField;
using server::TextField;
using Answer = net::Client::Answer;

constexpr int kStatusOk = 200;

std::string JsonIn(const Answer& answer) {
  return IsValidUtf8(answer.body) ? json::Parse(answer.body).json.value_or("{}") : "{}";
}

int64_t NumberField(std::string_view object, std::string_view key) {
  return std::strtoll(TextField(object, key).c_str(), nullptr, 10);
}

Error RefusalIn(const Answer& answer) {
  const std::string body = JsonIn(answer);
  const std::string message = TextField(body, "message");
  const int64_t code = NumberField(body, "code");
  if (answer.status == kStatusOk && code != 0) return {static_cast<ErrorCode>(code), message};
  return {ErrorCode::kExecution,
          fmt::format("the server answered with the status {}: {}", answer.status,
                      message.empty() ? "is it a Firn of this version?" : message)};
}

net::Client::Headers Showing(const std::string& token) {
  return {{"Authorization", fmt::format("Snowflake Token=\"{}\"", token)}};
}

std::string PercentEncoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char c : text) encoded += fmt::format("%{:02X}", c);
  return encoded;
}

}  // namespace

ServerSession::ServerSession(const ServerAccess& access)
    : http_(access.url, access.ca_file, kMinute) {
  json::ObjectBuilder credentials;
  credentials.Add("CLIENT_APP_ID", "firn")
      .Add("AUTHENTICATOR", access.authenticator)
      .Add("LOGIN_NAME", access.user)
      .Add(access.authenticator.empty() ? "PASSWORD" : "TOKEN", access.secret);
  const std::string data =
      PostAsDriver("/session/v1/login-request?roleName=" + PercentEncoded(access.role), "",
                   json::ObjectBuilder().AddJson("data", credentials.Build()).Build());
  token_ = TextField(data, "token");
  master_token_ = TextField(data, "masterToken");
  token_lifetime_ = NumberField(data, "validityInSeconds") * kSecond;
  max_request_bytes_ = NumberField(data, "firnMaxRequestBytes");
  max_upload_bytes_ = NumberField(data, "firnMaxUploadBytes");
  const std::string_view place = ObjectField(data, "sessionInfo");
  first_surroundings_ = {.database = TextField(place, "databaseName"),
                         .schema = TextField(place, "schemaName")};
}

ServerSession::~ServerSession() {
  try {
    PostAsDriver("/session?delete=true", token_);
  } catch (const std::exception&) {
    // The server has gone, or will end the session by itself.
  }
}

std::string ServerSession::PostAsDriver(const std::string& target, const std::string& token,
                                        const std::string& body) {
  const Answer answer = http_.Post(target, Showing(token), {body}, [] { return true; });
  const std::string envelope = JsonIn(answer);
  if (!server::FlagField(envelope, "success")) throw RefusalIn(answer);
  return std::string(ObjectField(envelope, "data"));
}

void ServerSession::CheckSizes(int64_t message_bytes, int64_t file_bytes) const {
  const auto check = [](const char* what, int64_t bytes, const char* flag, int64_t most) {
    if (bytes <= most) return;
    throw Error(ErrorCode::kExecution,
                fmt::format("{} {} bytes, and the server's {} is {}", what, bytes, flag, most));
  };
  check("the statement takes", message_bytes, "--max-request-size", max_request_bytes_);
  check("the files take", file_bytes, "--max-upload-size", max_upload_bytes_);
}

void ServerSession::Renew() {
  token_ = TextField(PostAsDriver("/session/token-request", master_token_), "sessionToken");
  token_age_ = {};
}

// The token is renewed early, since the refusal of a large body may not get through.
void ServerSession::RenewIfOld() {
  if (token_age_.Elapsed() > token_lifetime_ / 2) Renew();
}

std::string ServerSession::Ask(const std::function<Answer(const Headers&)>& exchange) {
  for (bool is_last = false;; is_last = true) {
    try {
      RenewIfOld();
      Answer answer = exchange(Showing(token_));
      if (answer.content_type == server::kMessageType) return std::move(answer.body);
      if (is_last || RefusalIn(answer).code() != server::TokenExpired().code())
        throw RefusalIn(answer);
      Renew();
    } catch (const net::Unreachable&) {
      if (is_last) throw;
    }
  }
}

std::string ServerSession::Post(const std::string& target,
                                const std::vector<std::string_view>& body) {
  return Ask([&](const Headers& headers) {
    return http_.Post(target, headers, body, [] { return !Interrupts::Pending(); });
  });
}

std::string ServerSession::Get(const std::string& target) {
  return Ask([&](const Headers& headers) { return http_.Get(target, headers); });
}

void ServerSession::Download(const std::string& target,
                             const std::function<void(std::string_view)>& receive) {
  RenewIfOld();
  const Answer answer = http_.Get(target, Showing(token_), [&](std::string_view piece) {
    receive(piece);
    return !Interrupts::Pending();
  });
  if (answer.status != kStatusOk) throw RefusalIn(answer);
}

}  // namespace firn::cli
