#include <fmt/core.h>

#include <algorithm>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/value_text.h"
#include "project/source/files_json.h"
#include "refresh/compile.h"
#include "refresh/run.h"
#include "refresh/table_refresh.h"
#include "session/frozen/region_change.h"
#include "session/projects/actions.h"
#include "session/projects/application.h"
#include "session/projects/data_effects.h"
#include "session/projects/deployments.h"
#include "session/projects/entities.h"
#include "sql/printer.h"
#include "store/store.h"

namespace firn::session {
namespace {

using catalog::ObjectId;

// What applying the definitions has come to.
struct Review {
  project::ChangeSet changes;
  std::vector<DataEffect> effects;
};

Review ReviewOf(const Application& application, StatementContext& context) {
  Review review{project::ChangesBetween(context.transaction().base().catalog, context.catalog(),
                                        application.touched, context.state().role)};
  review.effects = DataEffectsOf(review.changes, context);
  return review;
}

json::ObjectBuilder MetadataOf(const ProjectRun& run, std::string_view command,
                               StatementContext& context) {
  json::ObjectBuilder metadata;
  return metadata.Add("timestamp", IsoTimeText(context.now()))
      .Add("query_id", context.query_id())
      .Add("project_name", sql::PrintQualifiedName(run.name))
      .Add("user", context.state().user)
      .Add("role_name", context.state().role)
      .Add("command", command);
}

// Without the rendered files, which history keeps apart.
json::ObjectBuilder DocumentOf(const ProjectSources& sources, const Application& application,
                               const Review& review, const json::ObjectBuilder& metadata,
                               const catalog::Catalog& after) {
  std::vector<std::string> warnings = sources.warnings;
  warnings.insert(warnings.end(), application.warnings.begin(), application.warnings.end());
  json::ObjectBuilder document;
  return document.Add("version", 2)
      .AddJson("metadata", metadata.Build())
      .AddJson("changeset", project::ChangeSetJson(review.changes, after))
      .AddJson("data_effects", DataEffectsJson(review.effects, after))
      .AddJson("data_loss",
               std::ranges::any_of(review.effects, &DataEffect::destroys) ? "true" : "false")
      .AddJson("warnings", json::FromTexts({warnings.begin(), warnings.end()}));
}

// The new dynamic tables that are filled on creation and their prerequisites, upstream first.
refresh::Ids TablesToInitialize(const Application& application, StatementContext& context) {
  refresh::Ids tables;
  for (const auto& [id, definition] : application.definitions) {
    const catalog::DynamicDefinition* dynamic = context.catalog().Get(id).dynamic();
    if (dynamic != nullptr && !dynamic->initialize_on_schedule &&
        !context.transaction().base().catalog.IsLive(id))
      tables.push_back(id);
  }
  return context.pipelines().GraphOf(context.catalog())->WithPrerequisites(tables);
}

// A deploy that fails cannot take back a commit on a cluster, and no refresh mends frozen rows.
void RefuseRiskToFrozenRows(const refresh::Ids& to_initialize, StatementContext& context) {
  const store::Snapshot& before = context.transaction().base();
  for (const ObjectId id : to_initialize) {
    const catalog::Object& table = context.catalog().Get(id);
    if (table.iceberg() == nullptr || !before.Progress(id).region) continue;
    const catalog::Object& old = before.catalog.Get(id);
    if (old.dynamic()->frozen_where == table.dynamic()->frozen_where &&
        before.Progress(id).fingerprint ==
            refresh::Compile(table, context.catalog(), context.transaction()).fingerprint)
      continue;
    throw Error(ErrorCode::kFrozen,
                fmt::format("the Iceberg table {} has frozen rows and a new definition, so this "
                            "deploy cannot refresh it for a new table that reads it: give that one "
                            "INITIALIZE = ON_SCHEDULE",
                            context.catalog().QualifiedName(table)));
  }
}

class Deployer {
 public:
  Deployer(const ProjectRun& run, StatementContext& context)
      : run_(run), statement_(run.statement), context_(context) {}

  void RequireFreeAlias() const {
    const catalog::Object* project = FindProject();
    if (project == nullptr || !statement_.alias) return;
    for (const Deployment& earlier : DeploymentsOf(project->id, context_)) {
      if (!earlier.error.empty() || earlier.alias != statement_.alias->name) continue;
      throw Error(
          ErrorCode::kAlreadyExists,
          fmt::format("the alias '{}' is already that of {}", earlier.alias, earlier.name()),
          statement_.alias->position);
    }
  }

  std::string Deploy() {
    const std::vector<project::Definition> definitions =
        project::ReadDefinitions(run_.sources.rendered);
    while (true) {
      const Application application = ApplyDefinitions(run_.name, definitions, locks_, context_);
      const Review review = ReviewOf(application, context_);
      if (!statement_.allow_data_loss) RefuseDataLoss(review.effects, context_.catalog());
      const refresh::Ids tables = TablesToInitialize(application, context_);
      RefuseRiskToFrozenRows(tables, context_);
      if (MustStartOver(application, tables)) continue;
      Initialize(tables, application);
      return Finish(application, review);
    }
  }

  // All is as it was, so a project that did not exist has no history either.
  void RecordFailure(const Error& failure) {
    try {
      context_.Discard();
      context_.channel().ThrowIfCancelled();
      context_.BeginDdl();
      const catalog::Object* project = FindProject();
      if (project == nullptr) return;
      Deployment deployment = NextDeployment(project->id);
      deployment.error = failure.what();
      Record(project->id, deployment, "");
    } catch (const Error&) {
      // The first failure is the one to report.
    }
  }

 private:
  const catalog::Object* FindProject() const {
    return context_.catalog().TryResolve(catalog::NameSpace::kProject, run_.name, {});
  }

  // Only a sound deployment shows which tables it reads, and which must first be brought up to date
  // as they are defined now. Those refreshes commit on their own, as scheduled ones would.
  bool MustStartOver(const Application& application, const refresh::Ids& to_initialize) {
    const store::Snapshot& before = context_.transaction().base();
    const size_t known_locks = locks_.size();
    refresh::Ids closing;
    for (const ObjectId id : to_initialize) {
      if (!before.catalog.IsLive(id)) continue;
      if (!application.locked.contains(id)) locks_.insert(id);
      if (refresh::IsDueToStep(before.Progress(id), context_.store().clock().Now()) &&
          caught_up_.insert(id).second)
        closing.push_back(id);
    }
    refresh::Ids freezing;
    for (const auto& [id, definition] : application.definitions) {
      const catalog::Object& after = context_.catalog().Get(id);
      if (after.dynamic() && before.catalog.IsLive(id) &&
          MustCatchUp(before.catalog.Get(id), after, context_) && caught_up_.insert(id).second)
        freezing.push_back(id);
    }
    if (locks_.size() == known_locks && closing.empty() && freezing.empty()) return false;
    context_.Discard();
    for (const ObjectId id : freezing) CatchUp(id, context_);
    if (!closing.empty())
      refresh::RefreshNow(closing, refresh::Trigger::kCreation, context_.pipelines(),
                          context_.channel());
    return true;
  }

  void Initialize(const refresh::Ids& tables, const Application& application) {
    store::Transaction& transaction = context_.transaction();
    refresh::Pipelines& pipelines = context_.pipelines();
    refresh::Tick tick = refresh::TickWithin(transaction, refresh::Trigger::kCreation);
    for (const ObjectId id : tables) {
      if (const std::optional<Instant> last = pipelines.DataTimestamp(id, *tick.pinned))
        tick.data_timestamp = std::max(tick.data_timestamp, *last + kMillisecond);
    }
    for (const ObjectId id : tables) {
      try {
        refresh::Outcome outcome = refresh::BeginOutcome(id, tick, pipelines, *tick.pinned);
        refresh::RefreshTable(tick, 0, pipelines, transaction, outcome);
        tick.refreshed[id] = transaction.snapshot().Table(id).head;
      } catch (const Error& error) {
        const catalog::Catalog& catalog = tick.pinned->catalog;
        const Error failure(error.code(),
                            fmt::format("the refresh of {} failed: {}",
                                        catalog.QualifiedName(catalog.Get(id)), error.cause()));
        const auto defined = application.definitions.find(id);
        throw defined != application.definitions.end() ? defined->second->AtSource(failure)
                                                       : failure;
      }
    }
  }

  Deployment NextDeployment(ObjectId project) const {
    const bool purges = statement_.action == sql::ExecuteProject::Action::kPurge;
    const auto either = [](const std::string& a, const std::string& b) {
      return a.empty() ? b : a;
    };
    return {.number = ProjectOf(context_.catalog().Get(project)).deployments + 1,
            .created_on = context_.now(),
            .alias = statement_.alias ? statement_.alias->name : "",
            .command = purges ? "PURGE" : "DEPLOY",
            .source_path = either(statement_.source_path, run_.sources.path),
            .git_commit = either(statement_.git_commit, run_.sources.git_commit),
            .user = context_.state().user,
            .role = context_.state().role,
            .query_id = context_.query_id()};
  }

  std::string Finish(const Application& application, const Review& review) {
    RequireFreeAlias();
    const Deployment deployment = NextDeployment(application.project);
    json::ObjectBuilder metadata = MetadataOf(run_, deployment.command, context_);
    metadata.Add("deployment_name", deployment.name());
    if (statement_.alias) metadata.Add("deployment_alias", deployment.alias);
    json::ObjectBuilder document =
        DocumentOf(run_.sources, application, review, metadata, context_.catalog());
    Record(application.project, deployment, document.Build());
    return document.AddJson("rendered", RenderedJson(Redacted(run_.sources.rendered))).Build();
  }

  void Record(ObjectId id, const Deployment& deployment, const std::string& result) {
    catalog::Object project = context_.catalog().Get(id);
    ProjectOf(project).deployments = deployment.number;
    context_.transaction().Put(std::move(project));
    ForgetDroppedProjects(context_);
    RecordDeployment(
        id, deployment,
        {project::FilesToJson(run_.sources.files), RenderedJson(run_.sources.rendered), result},
        context_);
    context_.Commit();
  }

  const ProjectRun& run_;
  const sql::ExecuteProject& statement_;
  StatementContext& context_;
  std::set<ObjectId> locks_;  // beyond those of the project's own objects
  std::set<ObjectId> caught_up_;
};

}  // namespace

std::string PlanProject(const ProjectRun& run, StatementContext& context) {
  const std::vector<project::Definition> definitions =
      project::ReadDefinitions(run.sources.rendered);
  context.BeginRehearsal();
  const Application application = ApplyDefinitions(run.name, definitions, {}, context);
  context.Commit();
  RefuseRiskToFrozenRows(TablesToInitialize(application, context), context);
  const Review review = ReviewOf(application, context);
  json::ObjectBuilder document = DocumentOf(run.sources, application, review,
                                            MetadataOf(run, "PLAN", context), context.catalog());
  context.Discard();
  return document.AddJson("rendered", RenderedJson(Redacted(run.sources.rendered))).Build();
}

std::string DeployProject(const ProjectRun& run, const std::function<void()>& render,
                          StatementContext& context) {
  Deployer deployer(run, context);
  deployer.RequireFreeAlias();
  try {
    render();
    return deployer.Deploy();
  } catch (const Error& error) {
    // A refusal is a question to the user, and no attempt.
    if (error.code() != ErrorCode::kDataLoss) deployer.RecordFailure(error);
    throw;
  }
}

}  // namespace firn::session
