#pragma once

#include "catalog/catalog.h"
#include "store/channel.h"

namespace firn::session {

constexpr const char* kStandardWarehouse = "COMPUTE_WH";

// Whether it has the name of COMPUTE_WH, MAIN or MAIN.PUBLIC.
bool IsStandardObject(const catalog::Object& object, const catalog::Catalog& catalog);

// Gives an empty catalog ADMIN, the system roles, COMPUTE_WH and MAIN.PUBLIC, and one that has no
// users yet ADMIN and the grants of the system roles.
void CreateStandardObjects(store::Channel& channel);

}  // namespace firn::session
