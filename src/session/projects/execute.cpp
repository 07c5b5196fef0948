#include "base/time/date_format.h"
#include "session/projects/actions.h"
#include "session/projects/project_role.h"
#include "session/projects/projects.h"
#include "session/projects/secret_mask.h"
#include "session/quality/references.h"
#include "store/store.h"

namespace firn::session {
namespace {

using Verb = sql::ExecuteProject::Action;

// PLAN, DEPLOY and PREVIEW do without a project, which the others need.
std::optional<catalog::Object> ProjectToExecute(const sql::ExecuteProject& execute,
                                                const catalog::Name& name,
                                                StatementContext& context) {
  constexpr catalog::NameSpace kSpace = catalog::NameSpace::kProject;
  const bool may_be_missing = std::holds_alternative<sql::ProjectFiles>(execute.source) &&
                              name.size() == 3 && !name[0].empty() && !name[1].empty() &&
                              !name[2].empty();
  if (may_be_missing && context.catalog().TryResolve(kSpace, name, {}) == nullptr)
    return std::nullopt;
  return context.Resolve(kSpace, execute.name, catalog::privilege::kOwnership);
}

Result DocumentResult(std::string document) {
  return {{{"result", Type::Varchar()}}, {{std::move(document)}}};
}

bool Deploys(const sql::ExecuteProject& execute) {
  return execute.action == Verb::kDeploy || execute.action == Verb::kPurge;
}

Result Perform(ProjectRun& run, const catalog::Object* project, const SecretMask& mask,
               StatementContext& context) {
  const sql::ExecuteProject& execute = run.statement;
  const auto render = [&] {
    if (const auto* files = std::get_if<sql::ProjectFiles>(&execute.source))
      RenderProject(*files, context, run.sources);
  };
  std::optional<ProjectRole> role(std::in_place, project, context);
  if (const auto* earlier = std::get_if<sql::DeploymentName>(&execute.source))
    run.sources = ReadDeployment(*earlier, execute.name, context);
  if (Deploys(execute)) return DocumentResult(mask.InDocument(DeployProject(run, render, context)));
  if (execute.action == Verb::kRefresh) return DocumentResult(RefreshProject(*project, context));
  if (execute.action == Verb::kTest) return DocumentResult(TestProject(*project, context));
  render();
  if (execute.action == Verb::kPreview) return PreviewProject(run, context);
  std::string document = mask.InDocument(PlanProject(run, context));
  role.reset();
  if (execute.output_path) {
    for (project::RenderedFile& file : run.sources.rendered) file.text = mask.InText(file.text);
    WritePlanOutput(*execute.output_path, document, Redacted(run.sources.rendered), context);
  }
  return DocumentResult(std::move(document));
}

}  // namespace

std::string IsoTimeText(Instant instant) {
  return DateFormat(R"(YYYY-MM-DD"T"HH24:MI:SS.FF3"Z")").Format({instant});
}

Result Execute(const sql::ProjectStatement& statement, StatementContext& context) {
  return std::visit([&](const auto& node) { return Execute(node, context); }, statement.node);
}

Result Execute(const sql::ExecuteProject& execute, StatementContext& context) {
  if (Deploys(execute)) context.CommitUserTransaction();
  if (context.state().transaction && execute.action != Verb::kTest) {
    throw Error(ErrorCode::kCompilation,
                "EXECUTE DCM PROJECT cannot do this inside a transaction; COMMIT first");
  }
  ProjectRun run{execute, CompleteName(context.NameOf(execute.name), context.path())};
  const std::optional<catalog::Object> project = ProjectToExecute(execute, run.name, context);
  const auto* files = std::get_if<sql::ProjectFiles>(&execute.source);
  if (files != nullptr) run.sources = ReadProjectFiles(*files, context);
  const SecretMask mask = files != nullptr ? SecretMask(run.sources.files, *files) : SecretMask();
  try {
    return Perform(run, project ? &*project : nullptr, mask, context);
  } catch (const Error& error) {
    throw mask.InError(error);
  }
}

}  // namespace firn::session
