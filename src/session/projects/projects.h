#pragma once

#include "session/statement_context.h"
#include "sql/ast/project.h"

// The statements about DCM projects.
namespace firn::session {

Result Execute(const sql::ProjectStatement& statement, StatementContext& context);

Result Execute(const sql::CreateProject& create, StatementContext& context);
Result Execute(const sql::ExecuteProject& execute, StatementContext& context);
Result Execute(const sql::DropDeployment& drop, StatementContext& context);
Result Execute(const sql::UnmanageGrant& unmanage, StatementContext& context);
Result Execute(const sql::UnmanageObject& unmanage, StatementContext& context);
Result Execute(const sql::ShowProjects& show, StatementContext& context);
Result Execute(const sql::ShowInProject& show, StatementContext& context);

}  // namespace firn::session
