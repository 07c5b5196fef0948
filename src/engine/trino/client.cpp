#include "engine/trino/client.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "base/encoding.h"
#include "base/utf8.h"
#include "engine/withheld.h"

namespace firn::engine::trino {
namespace {

// Trino answers within a second or two, even while it has nothing to say.
constexpr Duration kAnswerPatience = 30 * kSecond;
constexpr Duration kBusyPatience = 30 * kSecond;
constexpr Duration kShortPause = 100 * kMillisecond;
constexpr std::string_view kStrangeAnswer = "the answer is not one of Trino's";
constexpr std::string_view kRaised = "firn error ";

std::string TextIn(std::string_view object, std::string_view key) {
  const auto field = json::Field(object, key);
  return field && *field != json::kNull ? json::ToText(*field) : "";
}

int64_t LeadingInteger(std::string_view text) {
  int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

net::Url UrlOf(const catalog::ClusterAccess& access) { return net::ParseUrl(access.url).value(); }

// Empty unless the answer says to try again.
std::optional<Duration> PauseAfter(const net::Client::Answer& answer) {
  if (answer.status >= 502 && answer.status <= 504) return kShortPause;
  if (answer.status != 429) return std::nullopt;
  const int64_t seconds = std::clamp<int64_t>(LeadingInteger(answer.retry_after), 0, 3600);
  return std::max(seconds * kSecond, kShortPause);
}

// The body is left out, since a proxy may repeat the request's headers there.
std::string RefusalText(int status) {
  return fmt::format("the cluster answered with the HTTP status {}{}", status,
                     status == 401 || status == 403 ? "; check the warehouse's credentials" : "");
}

}  // namespace

Client::Client(ClusterOptions options)
    : options_(std::move(options)),
      headers_{{"X-Trino-Source", source()},
               {"X-Trino-Time-Zone", "UTC"},
               {"X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME"}},
      http_(UrlOf(options_.access), options_.access.ca_file, kAnswerPatience) {
  const catalog::ClusterAccess& access = options_.access;
  if (!access.access_token.empty()) {
    headers_["Authorization"] = "Bearer " + access.access_token;
    if (access.user.empty()) return;  // the token names one
  }
  const std::string user = access.user.empty() ? "firn" : access.user;
  headers_["X-Trino-User"] = user;
  if (!access.password.empty())
    headers_["Authorization"] = "Basic " + EncodeBase64(user + ":" + access.password);
}

Written Client::Run(const std::string& sql, size_t width, const RowHandler& handle) {
  // A statement starts only when its first link is followed, so it is safe to post one again.
  std::string page =
      Fetch([&] { return http_.Post("/v1/statement", headers_, {sql}, [] { return true; }); });
  Written written{.statement = TextIn(page, "id")};
  if (written.statement.empty()) throw Failure(kStrangeAnswer);
  while (true) {
    if (const auto error = json::Field(page, "error"); error && *error != json::kNull)
      throw ErrorIn(*error);
    written.rows = std::max(written.rows, LeadingInteger(TextIn(page, "updateCount")));
    const std::string uri = TextIn(page, "nextUri");
    const std::string next = uri.empty() ? "" : TargetOf(uri);
    try {
      for (const std::string_view row :
           json::ElementsOf(json::Field(page, "data").value_or("[]"))) {
        const json::Elements cells = json::ElementsOf(row);
        if (cells.size() < width) throw Failure(kStrangeAnswer);
        if (handle) handle(cells);
      }
      if (next.empty()) return written;
      page = Fetch([&] { return http_.Get(next, headers_); });
    } catch (...) {
      if (!next.empty()) Cancel(next);
      throw;
    }
  }
}

Error Client::Failure(std::string_view cause, ErrorCode code) const {
  return {code, fmt::format("on the warehouse {}: {}", options_.warehouse, cause)};
}

std::string Client::Fetch(const Exchange& exchange) {
  // A kept connection may have been closed, and a link gives the same page when followed again.
  constexpr int kReconnections = 2;
  constexpr Duration kQuickLoss = 2 * kSecond;
  const Stopwatch stopwatch;
  for (int losses = 0;;) {
    options_.check_wanted();
    net::Client::Answer answer;
    try {
      answer = exchange();
    } catch (const net::Unreachable& error) {
      if (++losses > kReconnections || stopwatch.Elapsed() > kQuickLoss)
        throw Failure(error.cause());
      Pause(kShortPause);
      continue;
    }
    if (answer.status == 200) {
      json::Parsed parsed = IsValidUtf8(answer.body) ? json::Parse(answer.body) : json::Parsed();
      if (!parsed.json || json::KindOf(*parsed.json) != json::Kind::kObject)
        throw Failure(kStrangeAnswer);
      return *std::move(parsed.json);
    }
    const std::optional<Duration> pause = PauseAfter(answer);
    if (!pause || stopwatch.Elapsed() + *pause > kBusyPatience)
      throw Failure(RefusalText(answer.status));
    Pause(*pause);
  }
}

void Client::Pause(Duration time) const {
  for (const Stopwatch stopwatch; stopwatch.Elapsed() < time;) {
    options_.check_wanted();
    std::this_thread::sleep_for(std::chrono::nanoseconds(kShortPause));
  }
}

Error Client::ErrorIn(std::string_view error) const {
  static const std::map<std::string, ErrorCode> kCodes = {
      {"TABLE_NOT_FOUND", ErrorCode::kNotFound},
      {"DIVISION_BY_ZERO", ErrorCode::kDivisionByZero},
      {"NUMERIC_VALUE_OUT_OF_RANGE", ErrorCode::kOutOfRange},
      {"INVALID_CAST_ARGUMENT", ErrorCode::kOutOfRange},
      {"INVALID_FUNCTION_ARGUMENT", ErrorCode::kExecution},
      {"CONSTRAINT_VIOLATION", ErrorCode::kNullInColumn}};
  const std::string name = TextIn(error, "errorName");
  std::string message = TextIn(error, "message");
  if (name == "GENERIC_USER_ERROR" && message.starts_with(kRaised)) {
    const Error raised(static_cast<ErrorCode>(LeadingInteger(message.substr(kRaised.size()))),
                       message.substr(message.find(": ") + 2));
    return options_.withholds_values() ? WithoutValues(raised) : raised;
  }
  if (options_.withholds_values()) message = kWithheld;
  // A place in the statement that Firn wrote tells a user nothing.
  if (message.starts_with("line ")) message.erase(0, message.find(": ") + 2);
  const auto known = kCodes.find(name);
  return Failure(fmt::format("{} ({})", message, name),
                 known != kCodes.end() ? known->second : ErrorCode::kStorage);
}

std::string Client::TargetOf(std::string_view uri) const {
  const std::optional<net::Url> url = net::ParseUrl(uri);
  if (!url) throw Failure("the answer has a link that is not a URL");
  return url->target;
}

void Client::Cancel(const std::string& target) noexcept {
  try {
    http_.Delete(target, headers_);
  } catch (const std::exception&) {
    // Trino gives up by itself on a statement that nobody asks about.
  }
}

std::string RaiseSql(ErrorCode code, std::string_view message) {
  return fmt::format("fail('{}{}: ' || {})", kRaised, static_cast<int>(code), message);
}

}  // namespace firn::engine::trino
