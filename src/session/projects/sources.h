#pragma once

#include <string>
#include <vector>

#include "project/jinja/rendered_file.h"
#include "project/source/files.h"
#include "session/statement_context.h"
#include "sql/ast/project.h"

// From what EXECUTE DCM PROJECT names to rendered files.
namespace firn::session {

struct ProjectSources {
  project::Files files;
  std::vector<project::RenderedFile> rendered;
  std::string path;
  std::string git_commit;
  std::vector<std::string> warnings;
};

// These read with the caller's rights. Only the first renders nothing yet.
ProjectSources ReadProjectFiles(const sql::ProjectFiles& files, StatementContext& context);
ProjectSources ReadDeployment(const sql::DeploymentName& name, const sql::ObjectName& project,
                              StatementContext& context);

void RenderProject(const sql::ProjectFiles& settings, StatementContext& context,
                   ProjectSources& sources);

// An object of texts by path.
std::string RenderedJson(const std::vector<project::RenderedFile>& rendered);
// As they may be shown.
std::vector<project::RenderedFile> Redacted(std::vector<project::RenderedFile> rendered);

// Replaces plan_result.json and rendered/ in that folder of a stage.
void WritePlanOutput(const sql::StageLocation& folder, const std::string& document,
                     const std::vector<project::RenderedFile>& rendered, StatementContext& context);

}  // namespace firn::session
