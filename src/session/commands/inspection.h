#pragma once

#include "session/commands/command.h"

// The commands that only look.
namespace firn::session {

Result Inspect(const ReadStatus& command, Session& session);
Result Inspect(const ReadLineage& command, Session& session);
Result Inspect(const ListToVerify& command, Session& session);
Result Inspect(const VerifyTable& command, Session& session);

}  // namespace firn::session
