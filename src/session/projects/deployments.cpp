#include "session/projects/deployments.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/build.h"
#include "store/store.h"
#include "store/system_table.h"

namespace firn::session {
namespace {

using catalog::ObjectId;

// The last columns are those of DeploymentFiles.
constexpr size_t kFileColumns = 3;

const store::SystemTable& DeploymentTable() {
  static const store::SystemTable table = {"deployments",
                                           {{"project_id", Type::Counter()},
                                            {"number", Type::Counter()},
                                            {"created_on", Type::TimestampLtz(3)},
                                            {"alias", Type::Varchar()},
                                            {"command", Type::Varchar()},
                                            {"source_path", Type::Varchar()},
                                            {"git_commit", Type::Varchar()},
                                            {"user_name", Type::Varchar()},
                                            {"role_name", Type::Varchar()},
                                            {"query_id", Type::Varchar()},
                                            {"error", Type::Varchar()},
                                            {"sources", Type::Varchar()},
                                            {"rendered", Type::Varchar()},
                                            {"result", Type::Varchar()}}};
  return table;
}

// The rows that start with these values.
plan::PlanPtr DeploymentRows(const std::vector<int64_t>& key) {
  const plan::PlanPtr all = DeploymentTable().Scan();
  plan::Exprs conditions;
  for (size_t i = 0; i < key.size(); ++i) {
    conditions.push_back(
        plan::Compare(plan::op::kEqual, plan::Ref(all->columns[i]), plan::Counter(key[i])));
  }
  return plan::MakeFilter(all, plan::And(conditions));
}

}  // namespace

void CreateDeploymentHistory(store::Store& store) {
  DeploymentTable().CreateIfMissing(store.engine());
}

std::vector<Deployment> DeploymentsOf(ObjectId project, StatementContext& context) {
  const plan::PlanPtr rows = DeploymentRows({project});
  const plan::Columns facts(rows->columns.begin() + 1, rows->columns.end() - kFileColumns);
  std::vector<Deployment> deployments;
  context.transaction().Query(plan::MakeSelect(rows, facts), [&](const Row& row) {
    deployments.push_back({row[0].int64(), row[1].int64(), row[2].text(), row[3].text(),
                           row[4].text(), row[5].text(), row[6].text(), row[7].text(),
                           row[8].text(), row[9].text()});
  });
  std::ranges::sort(deployments, std::greater(), &Deployment::number);
  return deployments;
}

const Deployment* FindDeployment(const sql::DeploymentName& name,
                                 const std::vector<Deployment>& deployments) {
  auto found = std::ranges::find_if(deployments, [&](const Deployment& deployment) {
    return !name.name || EqualsIgnoringCase(deployment.name(), *name.name);
  });
  if (found == deployments.end() && name.name && !name.name->empty())
    found = std::ranges::find(deployments, *name.name, &Deployment::alias);
  return found != deployments.end() ? &*found : nullptr;
}

Deployment ResolveDeployment(const sql::DeploymentName& name, const catalog::Object& project,
                             StatementContext& context) {
  const std::vector<Deployment> deployments = DeploymentsOf(project.id, context);
  if (const Deployment* found = FindDeployment(name, deployments)) return *found;
  throw Error(
      ErrorCode::kNotFound,
      fmt::format("the project {} has no deployment{}", context.catalog().QualifiedName(project),
                  name.name ? " " + Quoted(*name.name, '\'') : ""),
      name.position);
}

DeploymentFiles FilesOf(ObjectId project, const Deployment& deployment, StatementContext& context) {
  const plan::PlanPtr rows = DeploymentRows({project, deployment.number});
  const plan::Columns files(rows->columns.end() - kFileColumns, rows->columns.end());
  const Row row = context.transaction().Rows(plan::MakeSelect(rows, files)).at(0);
  return {row[0].text(), row[1].text(), row[2].text()};
}

void RecordDeployment(ObjectId project, const Deployment& deployment, const DeploymentFiles& files,
                      StatementContext& context) {
  context.transaction().Log(
      DeploymentTable(),
      {project, deployment.number, deployment.created_on, deployment.alias, deployment.command,
       deployment.source_path, deployment.git_commit, deployment.user, deployment.role,
       deployment.query_id, deployment.error, files.sources, files.rendered, files.result});
}

void ForgetDeployment(ObjectId project, const Deployment& deployment, StatementContext& context) {
  context.transaction().channel().connection().Delete(DeploymentRows({project, deployment.number}));
}

void ForgetDroppedProjects(StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  const plan::PlanPtr all = DeploymentTable().Scan();
  for (const Row& row : transaction.Rows(plan::MakeAggregate(all, {all->columns.front()}))) {
    // One in a dropped schema comes back with UNDROP.
    const catalog::Object* project = transaction.catalog().Find(row[0].int64());
    if (project == nullptr || project->dropped_on)
      transaction.channel().connection().Delete(DeploymentRows({row[0].int64()}));
  }
}

}  // namespace firn::session
