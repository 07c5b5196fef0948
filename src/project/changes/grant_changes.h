#pragma once

#include <map>

#include "project/changes/attributes.h"

namespace firn::project {

struct GrantChanges {
  Collection before;
  Collection after;
};

// For each role or user whose grants differ, those on the objects concerned. Grants that go with a
// dropped object are left out, and so is the ownership of what its creator still owns.
std::map<catalog::ObjectId, GrantChanges> GrantChangesBetween(const catalog::Catalog& before,
                                                              const catalog::Catalog& after,
                                                              const std::string& creator);

}  // namespace firn::project
