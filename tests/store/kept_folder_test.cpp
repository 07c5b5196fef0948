#include <gtest/gtest.h>

#include <set>

#include "store/store.h"

namespace firn::store {
namespace {

// A new kind needs a place in tests/keeping/format1, whose other tests show that it goes on
// working.
TEST(KeptFolder, HoldsEveryKindOfObject) {
  const Store kept({.folder = KEPT_FOLDER, .scratch = true});
  std::set<size_t> details;
  std::set<std::string_view> kinds;
  for (const catalog::Object* object : kept.Latest()->catalog.All()) {
    details.insert(object->details.index());
    kinds.insert(object->kind_name());
  }
  for (size_t i = 0; i < std::variant_size_v<decltype(catalog::Object::details)>; ++i)
    EXPECT_TRUE(details.contains(i)) << "it lacks alternative " << i << " of Object::details";
  for (const char* kind : {"table", "dynamic table", "function", "procedure", "database role"})
    EXPECT_TRUE(kinds.contains(kind)) << "it lacks a " << kind;
}

}  // namespace
}  // namespace firn::store
