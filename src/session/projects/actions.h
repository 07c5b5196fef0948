#pragma once

#include <functional>
#include <string>

#include "session/projects/sources.h"
#include "session/statement_context.h"
#include "sql/ast/project.h"

// The actions of EXECUTE DCM PROJECT. The session has the project's role.
namespace firn::session {

struct ProjectRun {
  const sql::ExecuteProject& statement;
  catalog::Name name;  // in full; the project may not exist yet
  ProjectSources sources;
};

// These give their JSON documents.
std::string PlanProject(const ProjectRun& run, StatementContext& context);
// Also for PURGE. It commits, and so it does the record of a failure. `render` is its first step.
std::string DeployProject(const ProjectRun& run, const std::function<void()>& render,
                          StatementContext& context);
std::string RefreshProject(const catalog::Object& project, StatementContext& context);
std::string TestProject(const catalog::Object& project, StatementContext& context);

Result PreviewProject(const ProjectRun& run, StatementContext& context);

// For the documents: in UTC, as ISO 8601 has it.
std::string IsoTimeText(Instant instant);

}  // namespace firn::session
