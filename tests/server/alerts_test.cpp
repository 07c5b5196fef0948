#include "server/operation/alerts.h"

#include <gmock/gmock.h>

#include <utility>

namespace firn::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Episodes : public testing::Test {
 protected:
  static constexpr Duration kTarget = 10 * kSecond;

  std::vector<std::string> Raised() { return std::exchange(events_, {}); }

  // Looks once a second.
  std::vector<std::string> Pass(Duration time, Duration lag, const std::string& suspension = "") {
    for (const Duration end = now_ + time; now_ < end; now_ += kSecond)
      alerts_.Look({{1, "T", lag, kTarget, suspension}}, now_);
    return Raised();
  }

  std::vector<std::string> HoldBack(std::optional<int64_t> rows) {
    alerts_.Refreshed("T", {.table = 1, .held_back = rows}, now_);
    return Raised();
  }

  std::vector<std::string> Judge(std::optional<bool> violated) {
    alerts_.Judged(1, "T", {{"M", "E", "VALUE = 0", "1", violated}});
    return Raised();
  }

 private:
  std::vector<std::string> events_;
  Alerts alerts_{[this](const Alert& alert) { events_.push_back(alert.event); }};
  Duration now_ = 0;
};

TEST_F(Episodes, ALagThatSwingsAroundItsTargetIsOneEpisode) {
  EXPECT_THAT(Pass(kMinute, kTarget), IsEmpty());
  EXPECT_THAT(Pass(kSecond, kTarget + 1), ElementsAre("lag_missed"));
  for (int swing = 0; swing < 20; ++swing) {
    EXPECT_THAT(Pass(kTarget, 0), IsEmpty());
    EXPECT_THAT(Pass(kSecond, kTarget + 1), IsEmpty());
  }
  EXPECT_THAT(Pass(2 * Alerts::kCalm, 0), IsEmpty());
  EXPECT_THAT(Pass(kHour, kDay), ElementsAre("lag_missed"));
}

TEST_F(Episodes, ATableMayCatchUpAfterAStartOrAResume) {
  EXPECT_THAT(Pass(kTarget, kDay), IsEmpty());
  EXPECT_THAT(Pass(kHour, kDay, "USER_SUSPENDED"), ElementsAre("suspended"));
  EXPECT_THAT(Pass(kTarget, kDay), IsEmpty());
  EXPECT_THAT(Pass(kTarget, kDay), ElementsAre("lag_missed"));
}

TEST_F(Episodes, AnOldSuspensionIsNoNews) {
  EXPECT_THAT(Pass(kHour, kDay, "USER_SUSPENDED"), IsEmpty());
}

TEST_F(Episodes, HeldBackChangesAreOneEpisodeUntilTheyPause) {
  EXPECT_THAT(HoldBack(0), IsEmpty());
  EXPECT_THAT(HoldBack(std::nullopt), IsEmpty());
  EXPECT_THAT(HoldBack(3), ElementsAre("held_back"));
  Pass(Alerts::kCalm, 0);
  EXPECT_THAT(HoldBack(1), IsEmpty());
  Pass(2 * Alerts::kCalm, 0);
  EXPECT_THAT(HoldBack(1), ElementsAre("held_back"));
}

TEST_F(Episodes, OnlyAPassEndsAViolation) {
  EXPECT_THAT(Judge(std::nullopt), IsEmpty());
  EXPECT_THAT(Judge(true), ElementsAre("expectation_violated"));
  EXPECT_THAT(Judge(std::nullopt), IsEmpty());
  EXPECT_THAT(Judge(true), IsEmpty());
  EXPECT_THAT(Judge(false), IsEmpty());
  EXPECT_THAT(Judge(true), ElementsAre("expectation_violated"));
}

}  // namespace
}  // namespace firn::server
