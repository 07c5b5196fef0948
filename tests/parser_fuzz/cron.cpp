// The input is a cron expression.

#include "base/cron.h"

#include "base/duration_text.h"
#include "parser_fuzz/target.h"

namespace firn::fuzz {
namespace {

// A little before Europe's clocks went forward in 2025.
constexpr Instant kStart = 1'743'296'340 * kSecond + 1;

void TryCron(std::string_view input) {
  std::optional<Cron> cron;
  if (!Accepts([&] { cron.emplace(input); })) return;
  const std::optional<Instant> next = cron->NextAfter(kStart);
  if (!next) return;
  Require(*next > kStart && *next % kMinute == 0, "the next match is a later, whole minute");
  Require(cron->NextAfter(*next - 1) == next, "a match is found again from just before it");
}

}  // namespace

void TryInput(std::string_view input) {
  TryCron(input);
  // A schedule may also be an interval.
  if (const std::optional<Duration> duration = ParseDuration(input))
    Require(ParseDuration(FormatDuration(*duration)) == duration, "a duration reads back");
}

}  // namespace firn::fuzz
