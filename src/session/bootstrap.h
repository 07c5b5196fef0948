#pragma once

#include "store/channel.h"

namespace firn::session {

// Gives an empty catalog ADMIN, the system roles, COMPUTE_WH and MAIN.PUBLIC, and one that has no
// users yet ADMIN and the grants of the system roles.
void CreateStandardObjects(store::Channel& channel);

}  // namespace firn::session
