#include "session/projects/application.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/scoped_change.h"
#include "base/text.h"
#include "catalog/access.h"
#include "catalog/grants.h"
#include "project/changes/ordering.h"
#include "refresh/compile.h"
#include "refresh/pipelines.h"
#include "refresh/warnings.h"
#include "session/access/ownership.h"
#include "session/ddl/cycles.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/relation_columns.h"
#include "session/projects/entities.h"
#include "session/projects/managed_attachments.h"
#include "session/projects/managed_grants.h"
#include "session/run_statement.h"
#include "session/tasks/task_graph.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;
using project::Definition;

constexpr std::string_view kWarning = "Warning: ";

// The object that has the definition's name, whatever its kind and whoever may see it.
const Object* HolderOfName(const Definition& definition, const catalog::Catalog& catalog) {
  if (!definition.kind) return nullptr;
  return catalog.TryResolve(NameSpaceOf(*definition.kind), project::KeyOf(definition.name), {});
}

// What an ATTACH or a GRANT OWNERSHIP changes, or the container of that.
const Object* AlteredBy(const Definition& definition, const catalog::Catalog& catalog) {
  if (definition.attach)
    return catalog.TryResolve(NameSpace::kRelation, project::PartsOf(definition.attach->name), {});
  const auto* grant = definition.statement.As<sql::Grant>();
  if (grant == nullptr || !project::TransfersOwnership(*grant)) return nullptr;
  const sql::GrantTarget& on = std::get<sql::GrantedPrivileges>(grant->what).on;
  return catalog.TryResolve(NameSpaceOf(*on.kind), project::KeyOf(on.name), {});
}

// What the project manages or is about to, with all that is inside, and what it attaches to.
std::set<ObjectId> LocksOfProject(const catalog::Name& name,
                                  const std::vector<Definition>& definitions,
                                  const catalog::Catalog& catalog) {
  std::set<ObjectId> ids;
  if (const Object* project = catalog.TryResolve(NameSpace::kProject, name, {})) {
    std::ranges::copy(EntitiesOf(*project, catalog), std::inserter(ids, ids.end()));
    for (const auto& attachment : ProjectOf(*project).attachments) ids.insert(attachment.relation);
    for (const catalog::Grant& grant : ProjectOf(*project).grants) {
      if (ChangesOwner(grant)) ids.insert(grant.on);
    }
  }
  for (const Definition& definition : definitions) {
    if (const Object* holder = HolderOfName(definition, catalog)) ids.insert(holder->id);
    if (const Object* target = AlteredBy(definition, catalog)) ids.insert(target->id);
  }
  for (const ObjectId id : std::set(ids)) {
    const Object* object = catalog.Find(id);
    if (object != nullptr)
      std::ranges::copy(ObjectsNaming(*object, catalog), std::inserter(ids, ids.end()));
  }
  // A database may be younger than a schema that was moved into it.
  for (int level = 0; level < 2; ++level) {
    for (const Object* object : catalog.All()) {
      if (!object->dropped_on && ids.contains(object->parent)) ids.insert(object->id);
    }
  }
  return ids;
}

bool HasQuery(const Object& object) {
  return object.dynamic() || object.As<catalog::View>() || object.As<catalog::Routine>();
}

class Batch {
 public:
  explicit Batch(StatementContext& context) : context_(context), text_(context.text()) {
    context_.BeginBatch();
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() {
    context_.EndBatch();
    context_.SetText(std::move(text_));
  }

 private:
  StatementContext& context_;
  std::string text_;
};

class Applier {
 public:
  Applier(const std::vector<Definition>& definitions, Application& application,
          StatementContext& context)
      : definitions_(definitions), result_(application), context_(context) {}

  void Run(const catalog::Name& name) {
    const Object project = FindOrCreateProject(name);
    result_.project = project.id;
    // It may have been replaced while this statement waited for its locks.
    context_.Require(catalog::privilege::kOwnership, project);
    catalog::Project managed = ProjectOf(project);
    RefuseShadows(project);
    CheckClaims(project);
    ManagedGrants grants(context_);
    ManagedAttachments attachments(managed.attachments, context_);
    attachments.DetachUndefined(definitions_);
    DropUndefined(project);
    TakeBack(managed.grants);
    for (const Definition& definition : definitions_)
      Locating(definition, [&] { Apply(definition, grants, attachments); });
    SetTaskStates();
    managed.attachments = attachments.Settle();
    managed.grants = grants.Settle(managed.grants);
    CheckWhole();

    for (const auto* each :
         {&ProjectOf(project).attachments, &std::as_const(managed.attachments)}) {
      for (const auto& [relation, key] : *each) result_.touched.push_back(relation);
    }
    managed.entities.clear();
    for (const ObjectId id : DefinedIds()) managed.entities[id] = NameOf(id);
    Object stored = catalog().Get(project.id);
    stored.details = std::move(managed);
    context_.transaction().Put(std::move(stored));
  }

 private:
  const catalog::Catalog& catalog() const { return context_.catalog(); }
  std::string NameOf(ObjectId id) const { return catalog().QualifiedName(catalog().Get(id)); }

  refresh::Ids DefinedIds() const {
    refresh::Ids ids;
    for (const auto& [id, definition] : result_.definitions) ids.push_back(id);
    return ids;
  }

  template <typename Step>
  static void Locating(const Definition& definition, const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kCancelled) throw;
      throw definition.AtSource(error);
    }
  }

  void RunNode(sql::Statement::Node node, std::string text) {
    RunInBatch({std::move(node), {}, std::move(text)}, context_);
  }

  Object FindOrCreateProject(const catalog::Name& name) {
    if (const Object* project = catalog().TryResolve(NameSpace::kProject, name, {}))
      return *project;
    catalog::Name container;
    for (const sql::ObjectKind kind : {sql::ObjectKind::kDatabase, sql::ObjectKind::kSchema}) {
      container.push_back(name[container.size()]);
      if (catalog().TryResolve(NameSpaceOf(kind), container, {})) continue;
      RunNode(sql::CreateContainer{kind, {{container}}}, context_.text());
      NoteMissing(KindTitle(kind), container);
    }
    RunNode(sql::ProjectStatement{sql::CreateProject{{{name}}}}, context_.text());
    NoteMissing("DCM project", name);
    return catalog().Resolve(NameSpace::kProject, name, {});
  }

  void NoteMissing(std::string_view kind, const catalog::Name& name) {
    result_.warnings.push_back(
        fmt::format("{} {} {}.", kind, sql::PrintQualifiedName(name),
                    context_.rehearsing() ? "does not exist; a deploy creates it" : "was created"));
  }

  // The statements that a deploy runs would act on the temporary object in place of the project's.
  void RefuseShadows(const Object& project) const {
    const auto refuse_at = [&](NameSpace space, const catalog::Name& name) {
      const Object* found = catalog().TryResolve(space, name, {.session = context_.path().session});
      if (found == nullptr || found->session == 0) return;
      throw Error(ErrorCode::kCompilation,
                  fmt::format("the temporary {} {} hides an object of the project; drop it, or "
                              "use another session",
                              found->kind_name(), NameOf(found->id)));
    };
    for (const ObjectId id : EntitiesOf(project, catalog())) {
      const Object& entity = catalog().Get(id);
      catalog::Name key = project::FullNameOf(entity, catalog());
      key.back() = entity.key();
      refuse_at(entity.name_space(), key);
    }
    for (const Definition& definition : definitions_) {
      if (definition.kind)
        refuse_at(NameSpaceOf(*definition.kind), project::KeyOf(definition.name));
    }
  }

  void CheckClaims(const Object& project) {
    const std::map<ObjectId, ObjectId> managers = Managers(catalog());
    for (const Definition& definition : definitions_) {
      const Object* holder = HolderOfName(definition, catalog());
      if (holder == nullptr) continue;
      const auto fail = [&](const std::string& why) {
        throw definition.AtSource(Error(
            ErrorCode::kCompilation, fmt::format("cannot define the {} {}: {}", holder->kind_name(),
                                                 NameOf(holder->id), why)));
      };
      if (holder->id == project.parent || holder->id == catalog().Get(project.parent).parent)
        fail("the project itself is in it");
      const auto manager = managers.find(holder->id);
      if (manager != managers.end() && manager->second != project.id) {
        fail(fmt::format("the project {} manages it; release it with ALTER ... UNSET DCM PROJECT",
                         NameOf(manager->second)));
      }
      if (KindOf(*holder) == definition.kind) kept_.insert(holder->id);
    }
  }

  // Names are freed first, and definitions bind against what will be left.
  void DropUndefined(const Object& project) {
    std::vector<ObjectId> doomed = EntitiesOf(project, catalog());
    std::erase_if(doomed, [&](ObjectId id) { return kept_.contains(id); });
    // Each goes before its container, the functions that it uses and the role that owns it.
    std::ranges::stable_sort(doomed, std::greater(), [&](ObjectId id) {
      const Object& object = catalog().Get(id);
      const bool is_role = object.As<catalog::Role>() != nullptr;
      return std::tuple(!is_role || object.parent != catalog::kAccount,
                        catalog::PartsOfName(object.name_space()),
                        !is_role && !object.As<catalog::Routine>(), id);
    });
    for (const ObjectId id : doomed) {
      result_.touched.push_back(id);
      RefuseDropAround(catalog().Get(id), project);
      WarnOfContents(catalog().Get(id));
      Drop(catalog().Get(id));
    }
  }

  void RefuseDropAround(const Object& container, const Object& project) const {
    if (!container.As<catalog::Database>() && !container.As<catalog::Schema>()) return;
    const catalog::Name prefix = project::FullNameOf(container, catalog());
    const auto inside = std::ranges::find_if(definitions_, [&](const Definition& definition) {
      return std::ranges::mismatch(prefix, definition.name.parts).in1 == prefix.end() &&
             definition.name.parts.size() > prefix.size();
    });
    const bool holds_project =
        container.id == project.parent || container.id == catalog().Get(project.parent).parent;
    if (inside == definitions_.end() && !holds_project) return;
    const Error error(
        ErrorCode::kCompilation,
        fmt::format("the {0} {1} is no longer defined and would be dropped with {2} in it; define "
                    "it again, or release it with ALTER {3} {1} UNSET DCM PROJECT",
                    container.kind_name(), NameOf(container.id),
                    holds_project ? "the project" : "this object",
                    container.As<catalog::Schema>() ? "SCHEMA" : "DATABASE"));
    throw holds_project ? error : inside->AtSource(error);
  }

  // The project's own objects have gone before, so what is left inside is somebody else's.
  void WarnOfContents(const Object& container) {
    if (!container.As<catalog::Database>() && !container.As<catalog::Schema>()) return;
    constexpr size_t kMostNamed = 10;
    size_t count = 0;
    std::vector<std::string> names;
    for (const Object* object : catalog().All()) {
      if (object->As<catalog::Grants>() || object->As<catalog::Schema>() || object->session != 0 ||
          !catalog().IsLive(object->id) || object->parent == catalog::kAccount)
        continue;
      if (object->parent != container.id && catalog().Get(object->parent).parent != container.id)
        continue;
      ++count;
      if (names.size() < kMostNamed && context_.access().Sees(*object))
        names.push_back(fmt::format("{} {}", object->kind_name(), NameOf(object->id)));
    }
    if (count == 0) return;
    if (names.size() < count) names.emplace_back("...");
    Warn(container.id,
         fmt::format("it is dropped with {} object(s) that the project does not manage: {}", count,
                     JoinText(names, ", ")));
  }

  // A query binds with its owner's rights, which are whole only after the last grant. Until then
  // the project's role holds what it gave away, as it did when it created it.
  void TakeBack(const std::vector<catalog::Grant>& grants) {
    for (const catalog::Grant& grant : grants) {
      if (!ChangesOwner(grant) || !kept_.contains(grant.on) || !IsInForce(grant, catalog()) ||
          !IsGranted(grant, catalog()))
        continue;
      const Object& object = catalog().Get(grant.on);
      if (HasQuery(object) && context_.access().Owns(object))
        TransferOwnership(object, Object(CreatingRole(context_)), context_);
    }
  }

  void Drop(const Object& object) {
    sql::ObjectName name{project::FullNameOf(object, catalog())};
    if (const auto* routine = object.As<catalog::Routine>()) {
      name.signature = catalog::TypesOf(routine->parameters);
      name.table_widths = routine->table_widths;
    }
    const std::string what = fmt::format("{} {}", object.kind_name(), NameOf(object.id));
    try {
      RunNode(sql::Drop{KindOf(object), std::move(name)}, "drop " + what);
    } catch (const Error& error) {
      throw Error(error.code(),
                  fmt::format("the {} is no longer defined, but cannot be dropped: {}", what,
                              error.cause()));
    }
  }

  void Apply(const Definition& definition, ManagedGrants& grants, ManagedAttachments& attachments) {
    context_.channel().ThrowIfCancelled();
    // A partial name in a definition is of an object beside it, whatever the session's schema.
    const catalog::Name& name = definition.name.parts;
    context_.state().path =
        name.size() == 3 ? catalog::SearchPath{name[0], name[1]} : catalog::SearchPath();
    if (const auto* grant = definition.statement.As<sql::Grant>()) {
      grants.Make(*grant);
    } else if (definition.attach) {
      attachments.Make(*definition.attach);
    } else {
      const Result result = RunInBatch(definition.statement, context_);
      const Object& object = *HolderOfName(definition, catalog());
      result_.definitions[object.id] = &definition;
      result_.touched.push_back(object.id);
      attachments.NoteOwn(definition, object);
      const std::string& status = result.rows.at(0).at(0).text();
      if (const size_t at = status.find(kWarning);
          at != std::string::npos && !kept_.contains(object.id))
        Warn(object.id, status.substr(at));
    }
  }

  // Of a dynamic table: what CREATE would warn of, and that it is no longer incremental.
  void AddRefreshWarnings(const Object& table, const catalog::Catalog& future) {
    store::Transaction& transaction = context_.transaction();
    const store::RefreshProgress* before = transaction.base().FindProgress(table.id);
    const std::string reason = transaction.snapshot().Progress(table.id).full_reason;
    if (!reason.empty() && (before == nullptr || before->full_reason.empty()) &&
        table.dynamic()->configured_mode == catalog::RefreshMode::kAuto)
      Warn(table.id, fmt::format("it is refreshed in full, because {}.", reason));
    if (before != nullptr) return;
    for (const std::string& warning :
         refresh::Warnings(table.id, future, context_.pipelines(), transaction))
      Warn(table.id, warning);
  }

  void Warn(ObjectId id, std::string_view text) {
    if (text.starts_with(kWarning)) text.remove_prefix(kWarning.size());
    result_.warnings.push_back(fmt::format("{}: {}", NameOf(id), text));
  }

  // Followers come after their roots in the definitions, and are resumed before them.
  void SetTaskStates() {
    for (size_t left = definitions_.size(); left > 0; --left) {
      const Definition& definition = definitions_[left - 1];
      const auto* task = definition.statement.As<sql::CreateTask>();
      if (task == nullptr || !task->started) continue;
      Locating(definition, [&] {
        RunNode(sql::AlterTask{definition.name, false, sql::AlterTask::SetState{*task->started}},
                definition.statement.text);
      });
    }
  }

  // What the handlers leave out in a batch, since it may not hold halfway.
  void CheckWhole() {
    const catalog::Catalog future = catalog();
    const auto graph = context_.pipelines().GraphOf(future);
    const refresh::Ids ids = DefinedIds();
    std::set<ObjectId> earlier;
    for (const ObjectId id : graph->Lineage(ids)) {
      for (const ObjectId input : graph->Inputs(id)) {
        if (!earlier.contains(input)) RefuseCycle(future.Get(input), future, {});
      }
      earlier.insert(id);
    }
    const bool has_other_owners = std::ranges::any_of(ids, [&](ObjectId id) {
      return HasQuery(future.Get(id)) && future.Get(id).owner != context_.state().role;
    });
    for (const auto& [id, definition] : result_.definitions) {
      const Object& object = future.Get(id);
      Locating(*definition, [&, id = id] {
        RequireStillOwned(object);
        if (has_other_owners) RequireOwnerMayRun(object, future);
        if (object.As<catalog::Task>() && IsStarted(object, future) && IsRootTask(object, future))
          RequireSingleRoot(object, future, {});
        if (object.dynamic()) refresh::CheckLags(id, *graph, {});
      });
      if (object.dynamic()) AddRefreshWarnings(object, future);
    }
  }

  void RequireOwnerMayRun(const Object& object, const catalog::Catalog& future) const {
    try {
      if (object.As<catalog::View>()) ColumnsOf(object, context_);
      if (!object.dynamic()) return;
      refresh::Compile(object, future, context_.transaction());
      catalog::Access(future, OwnersRights(object, future))
          .Require(catalog::privilege::kUsage,
                   future.Resolve(NameSpace::kWarehouse, {object.dynamic()->warehouse}, {}));
    } catch (const Error& error) {
      throw Error(error.code(),
                  fmt::format("the {} {} would not work for its owner {}: {}", object.kind_name(),
                              NameOf(object.id), object.owner, error.cause()));
    }
  }

  void RequireStillOwned(const Object& object) const {
    if (context_.access().Owns(object)) return;
    throw Error(
        ErrorCode::kCompilation,
        fmt::format("the project would lose the {} {}: its owner {} is not granted to the "
                    "project's role {}",
                    object.kind_name(), NameOf(object.id), object.owner, context_.state().role));
  }

  const std::vector<Definition>& definitions_;
  Application& result_;
  StatementContext& context_;
  std::set<ObjectId> kept_;  // the defined objects that were there before
};

}  // namespace

Application ApplyDefinitions(const catalog::Name& project,
                             const std::vector<Definition>& definitions,
                             const std::set<ObjectId>& further_locks, StatementContext& context) {
  Application application;
  context.BeginDdl([&](const catalog::Catalog& catalog) {
    application.locked = LocksOfProject(project, definitions, catalog);
    application.locked.insert(further_locks.begin(), further_locks.end());
    return std::vector(application.locked.begin(), application.locked.end());
  });
  if (context.rehearsing()) context.transaction().PutOffCreation();
  SessionState& state = context.state();
  const ScopedChange path(state.path, state.path);
  const ScopedChange warehouse(state.warehouse, state.warehouse);
  const Batch batch(context);
  Applier(definitions, application, context).Run(project);
  return application;
}

}  // namespace firn::session
