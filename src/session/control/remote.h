#pragma once

#include <functional>

#include "session/host.h"
#include "session/request.h"
#include "session/statement_context.h"
#include "sql/ast/statement.h"

// What only the clients of a server ask of a session.
namespace firn::session {

using Dispatcher = std::function<Result(const sql::Statement&, StatementContext&)>;

// Runs or describes the statement, with the request's bind values.
Result AnswerRequest(const Request& request, const sql::Statement& statement,
                     StatementContext& context, const Dispatcher& dispatch);

// For RESULT_SCAN. When only `describing`, no row is read.
plan::Relation ScanKeptResult(const KeptResult& result, bool describing, StatementContext& context);

// SYSTEM$CANCEL_QUERY and SYSTEM$CANCEL_ALL_QUERIES.
Result CancelQuery(const sql::CallProcedure& call, StatementContext& context);
Result CancelAllQueries(const sql::CallProcedure& call, StatementContext& context);

}  // namespace firn::session
