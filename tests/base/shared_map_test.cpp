#include "base/shared_map.h"

#include <gtest/gtest.h>

#include <map>
#include <vector>

namespace firn {
namespace {

TEST(SharedMap, EachCopyKeepsWhatAnOrdinaryMapWould) {
  using Entries = std::vector<std::pair<int, int>>;
  std::mt19937 random(1);
  std::vector<std::pair<SharedMap<int, int>, std::map<int, int>>> copies(1);
  for (int step = 0; step < 500; ++step) {
    auto [map, model] = copies.back();
    const int key = static_cast<int>(random() % 60);
    if (random() % 3 == 0) {
      map.Erase(key);
      model.erase(key);
    } else {
      map.Set(key, model[key] = step);
    }
    copies.emplace_back(map, model);
  }
  for (const auto& [map, model] : copies) {
    Entries seen;
    const auto collect = [&](int key, int value) { seen.emplace_back(key, value); };
    map.ForEach(collect);
    ASSERT_EQ(std::exchange(seen, {}), Entries(model.begin(), model.end()));
    map.ForEachBetween(20, 40, collect);
    ASSERT_EQ(seen, Entries(model.lower_bound(20), model.lower_bound(40)));
    const int* found = map.Find(30);
    ASSERT_EQ(found != nullptr ? *found : -1, model.contains(30) ? model.at(30) : -1);
  }
}

}  // namespace
}  // namespace firn
