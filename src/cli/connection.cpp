#include "cli/connection.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "base/value_text.h"
#include "store/data_folder.h"

namespace firn::cli {
namespace {

constexpr int kMostThreads = 1024;
constexpr int kMostSeconds = 1'000'000;

std::string DefaultFolder() {
  const char* folder = std::getenv("FIRN_DATA");
  return folder != nullptr && *folder != '\0' ? folder : "firn-data";
}

Instant ParseClock(const std::string& text) {
  try {
    return ParseInstant(text, TimeZone::Named("UTC"));
  } catch (const Error& error) {
    throw Error(error.code(), "--clock: " + error.cause());
  }
}

std::optional<int64_t> BytesIn(const std::string& text) {
  constexpr double kMost = 1e18;
  double amount = 0;
  const char* rest = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
  const std::string unit = AsciiUpper(*rest == ' ' ? rest + 1 : rest);
  int power = 0;
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    ++power;
    const double bytes = amount * std::pow(unit == prefix + "B" ? 1000 : 1024, power);
    const bool named = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
    if (named && bytes >= 0 && bytes <= kMost) return static_cast<int64_t>(bytes);
  }
  return std::nullopt;
}

}  // namespace

int ParseCount(std::string_view flag, const std::string& text, int least, int most) {
  int count = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error == std::errc() && *rest == '\0' && count >= least && count <= most) return count;
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("{}: '{}' is not a number from {} to {}", flag, text, least, most));
}

int64_t ParseSize(std::string_view flag, const std::string& text, const std::string& least) {
  const std::optional<int64_t> bytes = BytesIn(text);
  if (bytes && bytes >= BytesIn(least)) return *bytes;
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("{}: '{}' is not a size of {} or more, such as 2GB", flag, text, least));
}

void AddStoreFlags(Command& command, StoreFlags& flags) {
  command.AddOption({"--data", "DIR", "The data folder (default: $FIRN_DATA, then ./firn-data)"},
                    flags.data);
  command.AddOption({"--clock", "TIMESTAMP", "Start a simulated clock at this instant"},
                    flags.clock);
  command.AddSwitch("--scratch", "Work on a throwaway copy of the data folder", flags.scratch);
  command.AddOption(
      {"--memory-limit", "SIZE", "Spill to disk beyond this much memory, such as 2GB"},
      flags.memory_limit);
  command.AddOption({"--threads", "N", "Threads for each query (default: one for each core)"},
                    flags.threads);
  command.AddOption(
      {"--python", "PROGRAM", "Run Python functions with this (default: python3 on PATH)"},
      flags.python);
  command.AddOption({"--python-timeout", "SECONDS",
                     "Time limit for one call of a Python function (default: 300)"},
                    flags.python_timeout);
}

store::StoreOptions ToStoreOptions(const StoreFlags& flags) {
  store::StoreOptions options{.folder = flags.data.value_or(DefaultFolder()),
                              .scratch = flags.scratch};
  if (options.folder.empty()) throw Error(ErrorCode::kInvalidValue, "--data: the name is empty");
  if (flags.clock) options.clock = ParseClock(*flags.clock);
  if (flags.memory_limit)
    options.memory_limit_bytes = ParseSize("--memory-limit", *flags.memory_limit, "64MiB");
  if (flags.threads) options.threads = ParseCount("--threads", *flags.threads, 1, kMostThreads);
  options.python.allowed = flags.allow_python;
  options.python.interpreter = flags.python;
  if (flags.python_timeout) {
    options.python.time_limit =
        ParseCount("--python-timeout", *flags.python_timeout, 1, kMostSeconds) * kSecond;
  }
  return options;
}

void RequireDataFolder(const StoreFlags& flags) {
  const std::filesystem::path folder = ToStoreOptions(flags).folder;
  if (store::IsDataFolder(folder)) return;
  throw Error(ErrorCode::kNotFound,
              std::filesystem::exists(folder)
                  ? fmt::format("{} is not a data folder", folder.string())
                  : fmt::format("the data folder {} does not exist", folder.string()));
}

}  // namespace firn::cli
