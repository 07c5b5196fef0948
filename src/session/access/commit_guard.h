#pragma once

#include "session/statement_context.h"

namespace firn::session {

// The last line of defence, for a handler that has forgotten its check. Throws if the transaction
// creates, changes or drops an object that the statement was not permitted to, and that the session
// does not own; or changes the grants on one.
void GuardChanges(StatementContext& context);

}  // namespace firn::session
