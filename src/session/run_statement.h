#pragma once

#include "session/statement_context.h"
#include "sql/ast/statement.h"

namespace firn::session {

// Runs a statement on behalf of the one that `outer` belongs to, whose transaction it discards. It
// is a statement of the session like any other: it has an id, a result in the history and a commit.
Result RunNested(const sql::Statement& statement, Bindings bindings, StatementContext& outer);

// Runs a statement as a part of the one that `context` belongs to, which has begun a batch.
Result RunInBatch(const sql::Statement& statement, StatementContext& context);

}  // namespace firn::session
