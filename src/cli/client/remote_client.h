#pragma once

#include <memory>

#include "cli/client/client.h"

namespace firn::cli {

// Logs in, or throws. It reads and writes only the files that the user's own command names,
// whatever the server answers.
std::unique_ptr<Client> OpenRemoteClient(const ServerAccess& access);

}  // namespace firn::cli
