#include <fmt/core.h>

#include <array>

#include "base/time/date_part.h"
#include "engine/trino/lowering.h"
#include "engine/trino/values.h"

namespace firn::engine::trino {
namespace {

DatePart PartOf(const Site& site) { return static_cast<DatePart>(site.Constant(0).int64()); }

std::string_view UnitOf(const Site& site) {
  constexpr std::array kUnits = {"'year'", "'quarter'", "'month'",  "'week'",       "'day'",
                                 "'hour'", "'minute'",  "'second'", "'millisecond'"};
  if (PartOf(site) > DatePart::kMillisecond) site.Refuse(" with a unit below milliseconds");
  return kUnits.at(static_cast<size_t>(PartOf(site)));
}

// The zone is the last operand of each of these primitives.
std::string WallClock(const Site& site, size_t operand) {
  if (site.TypeOf(operand).Is(TypeKind::kTime)) site.Refuse(" of a TIME");
  return LocalTime(site.args[operand], site.TypeOf(operand), site.args.back());
}

std::string FromWallClock(const Site& site, const std::string& local) {
  return site.type.Is(TypeKind::kTimestampLtz) ? InstantAt(local, site.args.back())
                                               : SqlCast(local, site.type);
}

// Calendar units follow the wall clock, and shorter ones elapsed time.
bool IsElapsed(const Site& site, size_t operand) {
  return site.TypeOf(operand).Is(TypeKind::kTimestampLtz) && !IsCalendarUnit(PartOf(site));
}

std::string Moved(const Site& site) {
  const auto add = [&](const std::string& value) {
    return fmt::format("date_add({}, CAST({} AS bigint), {})", UnitOf(site), site.args[1], value);
  };
  return IsElapsed(site, 2) ? add(site.args[2]) : FromWallClock(site, add(WallClock(site, 2)));
}

std::string Truncated(const Site& site) {
  if (site.Constant(1) != Value(1)) RefuseOnTrino("TIME_SLICE with a length other than 1");
  const std::string local = WallClock(site, 2);
  const std::string start = fmt::format("date_trunc({}, {})", UnitOf(site), local);
  if (!IsElapsed(site, 2)) return FromWallClock(site, start);
  // The value keeps its offset, also in the hour that the clocks repeat.
  return fmt::format(
      "date_trunc('millisecond', date_add('millisecond', -date_diff('millisecond', "
      "{}, date_trunc('millisecond', {})), {}))",
      start, local, site.args[2]);
}

// It counts the boundaries that lie between the two.
std::string Distance(const Site& site) {
  if (IsElapsed(site, 1)) RefuseOnTrino("DATEDIFF of TIMESTAMP_LTZs in a unit below days");
  return fmt::format("date_diff({0}, date_trunc({0}, {1}), date_trunc({0}, {2}))", UnitOf(site),
                     WallClock(site, 1), WallClock(site, 2));
}

std::string Extracted(const Site& site) {
  static const std::map<DatePart, std::string_view> kParts = {
      {DatePart::kYear, "year({})"},
      {DatePart::kQuarter, "quarter({})"},
      {DatePart::kMonth, "month({})"},
      {DatePart::kWeek, "week({})"},
      {DatePart::kDay, "day({})"},
      {DatePart::kHour, "hour({})"},
      {DatePart::kMinute, "minute({})"},
      {DatePart::kSecond, "second({})"},
      {DatePart::kDayOfWeek, "(day_of_week({}) % 7)"},
      {DatePart::kDayOfWeekIso, "day_of_week({})"},
      {DatePart::kDayOfYear, "day_of_year({})"},
      {DatePart::kYearOfWeek, "year_of_week({})"}};
  const auto found = kParts.find(PartOf(site));
  if (found == kParts.end()) site.Refuse(" with this part");
  return fmt::format(fmt::runtime(found->second), WallClock(site, 1));
}

}  // namespace

std::string LocalTime(const std::string& sql, Type type, const std::string& zone) {
  return SqlCast(
      type.Is(TypeKind::kTimestampLtz) ? fmt::format("at_timezone({}, {})", sql, zone) : sql,
      Type::TimestampNtz());
}

std::string InstantAt(const std::string& local, const std::string& zone) {
  return fmt::format("at_timezone(with_timezone({}, {}), 'UTC')", local, zone);
}

Forms TimeForms() {
  return {{"date_add", Moved},
          {"date_slice", Truncated},
          {"date_diff", Distance},
          {"date_part", Extracted}};
}

}  // namespace firn::engine::trino
