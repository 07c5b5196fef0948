#include "base/time_zone.h"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <mutex>

#include "base/clock.h"
#include "base/error.h"
#include "base/number/decimal.h"
#include "base/text.h"

namespace firn {

struct TimeZone::Rules {
  std::string name;
  cctz::time_zone zone;
  bool is_utc = false;
};

namespace {

// cctz would also open any path, and "localtime", which differs between machines.
bool IsZoneName(std::string_view name) {
  constexpr size_t kLongest = 64;  // cctz keeps each name that it is asked for
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '_' || c == '-' || c == '+';
  };
  return !name.empty() && name.size() <= kLongest && name[0] != '/' &&
         !EqualsIgnoringCase(name, "localtime") && std::ranges::all_of(name, allowed);
}

// By their upper case.
std::map<std::string, std::string> InstalledNames() {
  const std::filesystem::path root = "/usr/share/zoneinfo";
  std::map<std::string, std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root, ignored)) {
    const std::string name = entry.path().lexically_relative(root).string();
    names.emplace(AsciiUpper(name), name);
  }
  return names;
}

std::string InstalledSpelling(std::string_view name) {
  static const std::map<std::string, std::string> kNames = InstalledNames();
  const auto found = kNames.find(AsciiUpper(name));
  return found != kNames.end() ? found->second : std::string(name);
}

cctz::time_zone Load(std::string_view name) {
  cctz::time_zone zone;
  if (IsZoneName(name) && (cctz::load_time_zone(std::string(name), &zone) ||
                           cctz::load_time_zone(InstalledSpelling(name), &zone))) {
    return zone;
  }
  throw Error(ErrorCode::kInvalidValue, fmt::format("Unknown time zone '{}'", name));
}

int64_t WholeSeconds(Int128 nanoseconds) {
  return static_cast<int64_t>(FloorDivide(nanoseconds, kSecond));
}

}  // namespace

TimeZone TimeZone::Named(std::string_view name) {
  thread_local const Rules* last = nullptr;
  if (last != nullptr && last->name == name) return TimeZone(last);

  static std::mutex mutex;
  static std::map<std::string, Rules, std::less<>> loaded;
  const std::lock_guard lock(mutex);
  auto found = loaded.find(name);
  if (found == loaded.end()) {
    found = loaded.emplace(name, Rules{std::string(name), Load(name), name == "UTC"}).first;
  }
  last = &found->second;
  return TimeZone(last);
}

Int128 TimeZone::ToLocal(Int128 utc) const {
  if (rules_->is_utc) return utc;
  const cctz::time_point<cctz::seconds> instant{cctz::seconds(WholeSeconds(utc))};
  return utc + Int128{rules_->zone.lookup(instant).offset} * kSecond;
}

Int128 TimeZone::ToUtc(Int128 local) const {
  if (rules_->is_utc) return local;
  const int64_t seconds = WholeSeconds(local);
  const auto instant = rules_->zone.lookup(cctz::civil_second() + seconds).pre;
  return local + Int128{instant.time_since_epoch().count() - seconds} * kSecond;
}

int64_t TimeZone::DateAt(Int128 utc) const {
  return static_cast<int64_t>(FloorDivide(ToLocal(utc), kDay));
}

}  // namespace firn
