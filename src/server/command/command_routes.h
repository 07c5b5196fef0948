#pragma once

#include "server/router.h"

namespace firn::server {

// Those that messages.h describes.
void AddCommandRoutes(Router& router);

}  // namespace firn::server
