#pragma once

#include "cli/client/client.h"
#include "cli/output/reply_writer.h"

namespace firn::cli {

// Runs what is typed at the terminal until the user leaves. Needs a live Interrupts.
void RunShell(Client& client, ReplyWriter& writer);

}  // namespace firn::cli
