#include "store/query_log.h"

#include <gmock/gmock.h>

#include <fstream>

#include "support/test_store.h"

namespace firn::store {
namespace {

void EndQuery(QueryLog& log, const std::string& id) {
  log.End({.id = id, .text = "select '\n\"\\é'", .started = 1, .ended = 2});
}

std::vector<std::string> LoggedIds(const QueryLog& log) {
  std::vector<std::string> ids;
  log.Read([&](const QueryRecord& record) {
    ids.push_back(record.id);
    return true;
  });
  return ids;
}

TEST(QueryLog, KeepsTheNewestWithinItsBound) {
  constexpr int kFileBytes = 1000;
  const TemporaryFolder folder;
  QueryLog log(folder.path(), kFileBytes);
  for (int i = 1; i <= 500; ++i) EndQuery(log, std::to_string(i));
  const std::vector<std::string> ids = LoggedIds(log);
  ASSERT_GE(ids.size(), 10);
  for (size_t i = 0; i < ids.size(); ++i) EXPECT_EQ(ids[i], std::to_string(500 - i));
  size_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path()))
    bytes += file.file_size();
  EXPECT_LT(bytes, 2 * kFileBytes + 200);
}

TEST(QueryLog, PassesOverWhatACrashLeftHalfWritten) {
  const TemporaryFolder folder;
  QueryLog before(folder.path());
  EndQuery(before, "a");
  std::ofstream(folder.path() + "/firn.queries", std::ios::app) << "\n[\"b\",\"sel\xC3";
  QueryLog after(folder.path());
  EndQuery(after, "c");
  after.Begin({.id = "d"});
  EXPECT_THAT(LoggedIds(after), testing::ElementsAre("d", "c", "a"));
}

}  // namespace
}  // namespace firn::store
