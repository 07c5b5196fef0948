#pragma once

#include "session/commands/command.h"

// The commands that copy a whole store into a folder of the client's.
namespace firn::session {

Result Keep(const MakeBackup& command, Session& session);
Result Keep(const MakeExport& command, Session& session);

}  // namespace firn::session
