#include "base/log/log.h"

#include <fmt/core.h>
#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <mutex>

namespace firn {
namespace {

constexpr const char* kLinePattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)";

// spdlog's own sinks block on a full pipe, and its asynchronous logger then never shuts down.
class ImpatientSink : public spdlog::sinks::base_sink<std::mutex> {
 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (lost_ > 0) {
      const std::string notice = fmt::format(R"("event":"log_lines_lost","count":{}}})", lost_);
      if (Write({"", spdlog::level::warn, notice})) lost_ = 0;
    }
    if (lost_ > 0 || !Write(message)) ++lost_;
  }

  void flush_() override {}

 private:
  bool Write(const spdlog::details::log_msg& message) {
    constexpr int kPatienceMs = 250;
    spdlog::memory_buf_t line;
    if (within_line_) line.push_back('\n');
    formatter_->format(message, line);
    for (std::string_view rest(line.data(), line.size()); !rest.empty();) {
      pollfd output{STDERR_FILENO, POLLOUT, 0};
      const int ready = poll(&output, 1, lost_ > 0 ? 0 : kPatienceMs);
      if (ready < 0 && errno == EINTR) continue;
      if (ready <= 0) return false;
      const ssize_t size =
          write(STDERR_FILENO, rest.data(), std::min<size_t>(rest.size(), PIPE_BUF));
      if (size <= 0) return false;
      rest.remove_prefix(size);
      within_line_ = !rest.empty();
    }
    return true;
  }

  int64_t lost_ = 0;
  bool within_line_ = false;
};

std::atomic<bool> log_started = false;
std::atomic<LogLevel> least_logged = LogLevel::kOff;

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made("firn", std::make_shared<ImpatientSink>());
    made.set_pattern(kLinePattern, spdlog::pattern_time_type::utc);
    made.set_level(spdlog::level::debug);
    return made;
  }();
  return logger;
}

}  // namespace

void StartLog(LogLevel least) {
  least_logged = least;
  log_started = true;
}

bool IsLogged(LogLevel level) { return level >= least_logged; }

void Log(LogLevel level, std::string_view event, const json::ObjectBuilder& fields) {
  using namespace spdlog::level;
  constexpr std::array kLevels = {debug, info, warn, err};
  if (!IsLogged(level)) return;
  const std::string rest = fields.Build().substr(1);
  const std::string text = fmt::format(R"("event":"{}"{}{})", event, rest == "}" ? "" : ",", rest);
  Logger().log(kLevels.at(static_cast<size_t>(level)), spdlog::string_view_t(text));
}

void LogFailure(std::string_view what, const std::exception& cause) {
  const std::string message = fmt::format("{}: {}", what, cause.what());
  if (log_started) {
    Log(LogLevel::kError, "failure", json::ObjectBuilder().Add("message", message));
  } else {
    fmt::print(stderr, "firn: {}\n", message);
  }
}

}  // namespace firn
