#pragma once

#include <optional>

#include "session/environment.h"
#include "session/statement_context.h"

namespace firn::session {

// Each gives nothing for another name.

// QUERY_HISTORY and its _BY_SESSION, _BY_USER and _BY_WAREHOUSE, of INFORMATION_SCHEMA.
std::optional<plan::Relation> CallQueryHistory(const catalog::Name& name,
                                               const plan::ConstantArguments& written,
                                               BindPurpose purpose, StatementContext& context);
// SNOWFLAKE.ACCOUNT_USAGE.QUERY_HISTORY.
std::optional<plan::Relation> ReadQueryHistoryView(const catalog::Name& name, Position position,
                                                   BindPurpose purpose, StatementContext& context);

}  // namespace firn::session
