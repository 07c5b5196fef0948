#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/statement_context.h"
#include "sql/ast/project.h"

// The history of each project's deployments, failed ones too. Texts that do not apply are empty.
namespace firn::session {

struct Deployment {
  int64_t number = 0;
  Instant created_on = 0;
  std::string alias;
  std::string command;  // DEPLOY or PURGE
  std::string source_path;
  std::string git_commit;
  std::string user;
  std::string role;
  std::string query_id;
  std::string error;

  std::string name() const { return "DEPLOYMENT$" + std::to_string(number); }
};

// What is large, and read for one deployment at a time. Each is JSON.
struct DeploymentFiles {
  std::string sources;   // an object of texts by path
  std::string rendered;  // the same
  std::string result;
};

void CreateDeploymentHistory(store::Store& store);

// Newest first.
std::vector<Deployment> DeploymentsOf(catalog::ObjectId project, StatementContext& context);
// Null if there is none. A name goes before an alias.
const Deployment* FindDeployment(const sql::DeploymentName& name,
                                 const std::vector<Deployment>& deployments);
// Throws if there is none.
Deployment ResolveDeployment(const sql::DeploymentName& name, const catalog::Object& project,
                             StatementContext& context);
DeploymentFiles FilesOf(catalog::ObjectId project, const Deployment& deployment,
                        StatementContext& context);

// These need kNamesLock.
void RecordDeployment(catalog::ObjectId project, const Deployment& deployment,
                      const DeploymentFiles& files, StatementContext& context);
void ForgetDeployment(catalog::ObjectId project, const Deployment& deployment,
                      StatementContext& context);
// Erases the history of the projects that were dropped or replaced.
void ForgetDroppedProjects(StatementContext& context);

}  // namespace firn::session
