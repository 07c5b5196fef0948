#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "plan/build.h"
#include "store/rewrite.h"
#include "support/test_store.h"

namespace firn::store {
namespace {

using plan::Slice;

// Each write gives a row a value that no row has had, so a set of values stands for the rows.
using ValueSet = std::set<int64_t>;

ValueSet Minus(ValueSet values, const ValueSet& others) {
  std::erase_if(values, [&](int64_t value) { return others.contains(value); });
  return values;
}

class Versions : public testing::TestWithParam<int> {
 protected:
  static constexpr TableId kTable = 1'000'000;
  static constexpr Field kValue = {1, Type::Number()};

  void Reopen() {
    channel_.reset();
    store_.emplace(StoreOptions{.folder = folder_.path()});
    channel_.emplace(*store_);
  }

  // Now and then one that does not fit a narrow field.
  int64_t NewValue() {
    constexpr int64_t kNineteenDigits = 1'000'000'000'000'000'000;
    return ++last_value_ + (random_() % 30 == 0 ? kNineteenDigits : 0);
  }

  plan::PlanPtr NewRows(ValueSet& rows, ValueSet& inserted) {
    std::vector<Row> values;
    for (uint64_t count = random_() % 5; count > 0; --count) {
      const int64_t value = NewValue();
      values.push_back({value});
      rows.insert(value);
      inserted.insert(value);
    }
    return plan::MakeConstantRows({kValue.type}, values);
  }

  void RemoveSome(bool put_back, ValueSet& rows, Transaction& transaction) {
    std::vector<Row> ids;
    std::vector<Row> updated;
    for (const Row& row : transaction.Rows(MakeScan(kTable, {kValue, kRowId}))) {
      if (random_() % 3 != 0) continue;
      rows.erase(row[0].int64());
      ids.push_back({row[1]});
      if (!put_back) continue;
      const int64_t value = NewValue();
      rows.insert(value);
      updated.push_back({value, row[1]});
    }
    transaction.Remove(kTable, plan::MakeConstantRows({kRowId.type}, ids));
    transaction.Insert(kTable, {kValue.id, kRowId.id},
                       plan::MakeConstantRows({kValue.type, kRowId.type}, updated));
  }

  void Step() {
    Transaction transaction(*channel_);
    ValueSet rows = rows_at_.rbegin()->second;
    ValueSet inserted;
    const uint64_t choice = random_() % 8;
    if (choice < 3) {
      transaction.Insert(kTable, {kValue.id}, NewRows(rows, inserted));
    } else if (choice < 6) {
      RemoveSome(choice > 3, rows, transaction);
    } else if (choice == 6) {
      // With another set of fields, an overwrite starts a generation.
      rows.clear();
      plan::PlanPtr fresh = NewRows(rows, inserted);
      const bool wide = random_() % 2 == 0;
      if (wide) fresh = plan::MakeExtend(fresh, {plan::Assign(plan::Constant(kValue.type, 0))});
      transaction.Overwrite(kTable, wide ? Fields{kValue, {2, kValue.type}} : Fields{kValue},
                            fresh);
    } else {
      Rewrite(kTable, {}, transaction);
    }
    if (random_() % 6 == 0) return;
    transaction.Commit();
    const Mark head = transaction.snapshot().Table(kTable).head;
    EXPECT_EQ(head.rows(), std::ssize(rows));
    rows_at_[head.version] = rows;
    inserted_in_[head.version].merge(inserted);
  }

  void ExpectSlice(Slice slice, const ValueSet& expected) {
    Transaction transaction(*channel_);
    std::multiset<int64_t> values;
    for (const Row& row : transaction.Rows(MakeScan(kTable, {kValue}, slice)))
      values.insert(row[0].int64());
    EXPECT_EQ(values, std::multiset(expected.begin(), expected.end()))
        << "kind " << static_cast<int>(slice.kind) << " from " << slice.from << " to " << slice.to;
  }

  void CheckSomeSpan() {
    const auto to = static_cast<Version>(random_() % rows_at_.size());
    const auto from = static_cast<Version>(random_() % (to + 1));
    ValueSet inserted;
    for (Version version = from + 1; version <= to; ++version)
      inserted.merge(ValueSet(inserted_in_[version]));
    ExpectSlice({Slice::Kind::kAsOf, 0, to}, rows_at_[to]);
    ExpectSlice({Slice::Kind::kAdded, from, to}, Minus(rows_at_[to], rows_at_[from]));
    ExpectSlice({Slice::Kind::kRemoved, from, to}, Minus(rows_at_[from], rows_at_[to]));
    ExpectSlice({Slice::Kind::kInserted, from, to}, inserted);
  }

  TemporaryFolder folder_;
  std::optional<Store> store_;
  std::optional<Channel> channel_;
  std::mt19937_64 random_{static_cast<uint64_t>(GetParam())};
  int64_t last_value_ = 0;
  std::map<Version, ValueSet> rows_at_ = {{0, {}}};
  std::map<Version, ValueSet> inserted_in_;
};

TEST_P(Versions, MatchAModelThroughRollbacksRewritesWideningAndRestarts) {
  Reopen();
  {
    Transaction transaction(*channel_);
    transaction.CreateTable(kTable, {kValue});
    transaction.Commit();
  }
  for (int step = 1; step <= 45; ++step) {
    Step();
    if (step % 20 == 0) Reopen();
    CheckSomeSpan();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Versions, testing::Values(1, 2, 3, 4));

}  // namespace
}  // namespace firn::store
