#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sql/ast/command.h"
#include "sql/ast/ddl.h"

// The syntax tree of the statements that only DCM projects have. DROP, SET and UNSET are those of
// any object, in ddl.h.
namespace firn::sql {

struct Statement;

struct CreateProject {
  CreateHead head;
  Options options;
};

// DEPLOYMENT$n or an alias.
struct DeploymentName {
  std::optional<std::string> name;  // empty for LAST and LATEST
  Position position;
};

struct ProjectFiles {
  // FROM FILES: a JSON object of each file's text by its path.
  struct Inline {
    std::string json;
  };
  std::optional<Identifier> configuration;
  std::vector<NamedArgument> variables;
  std::optional<std::string> environment;  // a JSON object
  std::variant<StageLocation, Inline> from;
};

struct ExecuteProject {
  enum class Action { kPlan, kDeploy, kPurge, kPreview, kRefresh, kTest };
  ObjectName name;
  Action action = Action::kPlan;
  std::variant<std::monostate, ProjectFiles, DeploymentName> source;
  std::optional<StageLocation> output_path;  // of PLAN

  // Of DEPLOY and PURGE.
  std::optional<Identifier> alias;
  bool allow_data_loss = true;
  std::string source_path;  // for history, as is the next
  std::string git_commit;

  // Of PREVIEW.
  ObjectName object;
  std::optional<int64_t> limit;
};

struct DropDeployment {
  ObjectName project;
  bool project_if_exists = false;
  DeploymentName deployment;
  bool if_exists = false;
};

struct UnmanageGrant {
  ObjectName project;
  bool project_if_exists = false;
  std::shared_ptr<const Statement> grant;
};

// ALTER ... UNSET DCM PROJECT.
struct UnmanageObject {
  ObjectKind kind = ObjectKind::kTable;
  ObjectName name;
  bool if_exists = false;
};

struct ShowProjects {
  bool terse = false;
  ShowFilter filter;
};

// SHOW ... IN DCM PROJECT, and DESCRIBE of a project or of one deployment.
struct ShowInProject {
  enum class Subject { kProject, kDeployment, kDeployments, kEntities, kGrants, kFutureGrants };
  Subject subject = Subject::kProject;
  ObjectName name;
  ShowFilter filter;
  DeploymentName deployment;
};

// One alternative of Statement for them all.
struct ProjectStatement {
  std::variant<CreateProject, ExecuteProject, DropDeployment, UnmanageGrant, UnmanageObject,
               ShowProjects, ShowInProject>
      node;
};

}  // namespace firn::sql
