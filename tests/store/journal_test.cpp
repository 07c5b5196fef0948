#include "store/journal.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "support/test_store.h"

namespace firn::store {
namespace {

std::string DatabaseBytes(const TemporaryFolder& folder) {
  std::ifstream file(folder.path() + "/firn.duckdb", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void ExpectRefusal(int kind, const std::string& body, const std::string& words) {
  const TemporaryFolder folder;
  {
    TestStore db(folder);
    JournalTable().Append(*db.store.engine().Connect(), {{1000, 0, "", kind, 1, body}});
  }
  const std::string before = DatabaseBytes(folder);
  EXPECT_THAT([&] { const Store store({.folder = folder.path()}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
  EXPECT_TRUE(DatabaseBytes(folder) == before);
}

TEST(Journal, ADamagedRecordIsRefused) {
  ExpectRefusal(static_cast<int>(RecordKind::kObject), R"({"id": 1, "na)", "damaged");
  ExpectRefusal(static_cast<int>(RecordKind::kTableState), R"({"head": "x"})", "damaged");
}

TEST(Journal, ARecordOfANewerFirnIsRefused) {
  ExpectRefusal(static_cast<int>(RecordKind::kObject), R"({"pipe": {}})", "use a newer Firn");
  ExpectRefusal(99, "7", "use a newer Firn");
}

}  // namespace
}  // namespace firn::store
