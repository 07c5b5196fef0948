#include <gtest/gtest.h>

#include "refresh/iceberg/sources.h"

namespace firn::refresh {
namespace {

// An append at the time 10, a compaction at 20, a deletion at 30, and a new table at 40.
engine::SnapshotLog FourCommits() {
  engine::SnapshotLog log{.head = 4};
  log.snapshots[9] = {.id = 9, .committed_on = 10, .change = {5, 0}, .rows = 5};
  log.snapshots[7] = {.id = 7, .parent = 9, .committed_on = 20, .rows = 5};
  log.snapshots[8] = {.id = 8, .parent = 7, .committed_on = 30, .change = {0, 2}, .rows = 5};
  log.snapshots[4] = {.id = 4, .committed_on = 40, .change = {1, 0}, .rows = 1};
  return log;
}

TEST(SnapshotLog, SizesTheChangeBetweenAnyTwoSnapshots) {
  const engine::SnapshotLog log = FourCommits();
  EXPECT_TRUE(log.ChangeBetween(9, 7).empty());
  EXPECT_EQ(log.ChangeBetween(engine::kNoSnapshot, 7).added, 5);
  EXPECT_EQ(log.ChangeBetween(9, 8).removed, 2);
  EXPECT_EQ(log.ChangeBetween(8, 4).removed, 5);
  EXPECT_EQ(log.ChangeBetween(8, 7).added, 5);
}

TEST(RewindSnapshot, FindsTheSnapshotOfAnInstant) {
  engine::SnapshotLog log = FourCommits();
  const auto rewound = [&](engine::SnapshotId consumed, Instant instant) {
    store::Mark mark{.snapshot = log.head};
    Instant next_change = 99;
    const bool found = RewindSnapshot(log, consumed, instant, mark, next_change);
    return std::tuple(found, mark.snapshot, next_change);
  };
  EXPECT_EQ(rewound(9, 40), std::tuple(true, 4, 99));
  EXPECT_EQ(rewound(9, 39), std::tuple(true, 8, 40));
  EXPECT_EQ(rewound(9, 25), std::tuple(true, 7, 30));
  EXPECT_EQ(rewound(8, 25), std::tuple(true, 8, 40));
  log.snapshots.erase(7);
  EXPECT_EQ(rewound(9, 25), std::tuple(false, 8, 30));
}

}  // namespace
}  // namespace firn::refresh
