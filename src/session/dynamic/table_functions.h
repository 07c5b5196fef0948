#pragma once

#include <string>
#include <utility>
#include <vector>

#include "session/statement_context.h"

// The DYNAMIC_TABLE functions of INFORMATION_SCHEMA.
namespace firn::session {

plan::Relation DynamicTablesFunction(const plan::ConstantArguments& written,
                                     StatementContext& context);
plan::Relation RefreshHistory(const plan::ConstantArguments& written, StatementContext& context);
plan::Relation GraphHistory(const plan::ConstantArguments& written, StatementContext& context);
plan::Relation PipelineStatus(const plan::ConstantArguments& written, StatementContext& context);

// Throws unless the name, or else the session, puts the function in an INFORMATION_SCHEMA.
void RequireInformationSchema(const catalog::Name& function, Position position,
                              StatementContext& context);

using NamedExprs = std::vector<std::pair<std::string, plan::ExprPtr>>;
plan::Relation ProjectNamed(const plan::PlanPtr& rows, const NamedExprs& columns);

// TARGET_LAG_SEC, rounded up, from a COUNTER of nanoseconds.
plan::ExprPtr WholeSeconds(const plan::ExprPtr& duration);

}  // namespace firn::session
