#include "session/statement_context.h"

#include "engine/engine.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"
#include "refresh/graph_history.h"
#include "session/access/commit_guard.h"
#include "session/environment.h"
#include "session/frozen/audit.h"
#include "session/request.h"
#include "sql/ast/expression.h"
#include "store/store.h"

namespace firn::session {

using catalog::ObjectId;

namespace {

// Nobody else may lock a table, as a lock outlasts a failed statement of a transaction.
bool MayWrite(const catalog::Object& table, const catalog::Access& access) {
  using namespace catalog::privilege;
  return access.Allows(kInsert, table) || access.Allows(kUpdate, table) ||
         access.Allows(kDelete, table) || access.Allows(kTruncate, table);
}

Result WithoutRows(const plan::Relation& relation) {
  Result result;
  for (size_t i = 0; i < relation.names.size(); ++i) {
    result.columns.push_back({relation.names[i], relation.plan->columns[i].type});
  }
  return result;
}

}  // namespace

StatementContext::StatementContext(SessionState& state, refresh::Pipelines& pipelines,
                                   store::Channel& channel, std::string query_id)
    : state_(state),
      pipelines_(pipelines),
      channel_(channel),
      now_(channel.store().clock().Now()),
      query_id_(std::move(query_id)),
      environment_(MakeEnvironment(*this, BindPurpose::kRun)),
      describe_environment_(MakeEnvironment(*this, BindPurpose::kDescribe)) {}

StatementContext::~StatementContext() = default;

void StatementContext::BeginDdl(const LockChoice& choose) {
  if (batching_) return;
  CommitUserTransaction();
  const auto with_names = [&](const catalog::Catalog& catalog) {
    std::vector<ObjectId> ids = choose ? choose(catalog) : std::vector<ObjectId>();
    ids.push_back(store::kNamesLock);
    return ids;
  };
  Open(with_names);
  defining_ = true;
}

void StatementContext::BeginWrite(const sql::ObjectName& relation) { BeginWrites({relation}); }

void StatementContext::BeginWrites(const std::vector<sql::ObjectName>& relations) {
  std::vector<catalog::Name> names;
  for (const sql::ObjectName& relation : relations) names.push_back(NameOf(relation));
  const auto choose = [&](const catalog::Catalog& catalog) {
    std::vector<ObjectId> ids;
    for (const catalog::Name& name : names) {
      const auto* object = catalog.TryResolve(catalog::NameSpace::kRelation, name, path());
      const bool writable = object && object->As<catalog::Table>() &&
                            (!object->dynamic() || !object->dynamic()->frozen_where.empty());
      if (writable && MayWrite(*object, {catalog, state_.actor()})) ids.push_back(object->id);
    }
    return ids;
  };
  if (repeating_ && write_locks_ != nullptr) {
    if (names == written_) return;
    throw Unsupported("binding an array of different table names");
  }
  if (!state_.parameters.autocommit()) BeginUserTransaction();
  Open(choose);
  written_ = names;
}

void StatementContext::Open(const LockChoice& choose) {
  std::vector<ObjectId> wanted = choose(store().Latest()->catalog);
  while (true) {
    transaction_.reset();
    // A statement on its own gives up the locks of its last try, so that it cannot deadlock.
    store::LockSet& locks =
        state_.transaction ? state_.transaction->locks() : locks_.emplace(store().locks());
    write_locks_ = &locks;
    locks.Acquire(wanted, channel_);
    std::vector<ObjectId> needed = choose(catalog());
    if (needed == wanted) return;
    wanted = std::move(needed);
  }
}

store::Transaction& StatementContext::transaction() {
  if (!transaction_) transaction_.emplace(channel_, state_.transaction.get());
  return *transaction_;
}

void StatementContext::Commit() {
  if (batching_) return;
  if (transaction_) GuardChanges(*this);
  if (defining_) AuditFrozenTables(*this);
  if (rehearsing_) return;
  for (const auto& step : last_steps_) step();
  if (defining_ && refresh::RecordGraphChanges(now_, pipelines_, transaction())) {
    refresh::ForgetOldGraphVersions(now_, transaction());
  }
  if (transaction_) transaction_->Commit();
  Discard();
}

void StatementContext::Discard() {
  FIRN_CHECK(!batching_);
  defining_ = false;
  last_steps_.clear();
  transaction_.reset();
  write_locks_ = nullptr;
  locks_.reset();
}

void StatementContext::BeginUserTransaction() {
  transaction_.reset();
  if (!state_.transaction) state_.transaction = std::make_unique<store::PendingWrites>(channel_);
}

void StatementContext::CommitUserTransaction() {
  transaction_.reset();
  if (const auto pending = std::move(state_.transaction)) pending->Commit();
}

void StatementContext::RollBackUserTransaction() {
  transaction_.reset();
  state_.transaction.reset();
}

catalog::Name StatementContext::NameOf(const sql::ObjectName& name) const {
  return plan::ResolveName(name, *environment_);
}

const catalog::Object& StatementContext::Resolve(catalog::NameSpace space,
                                                 const sql::ObjectName& name,
                                                 catalog::Privilege privilege) {
  const catalog::Object& object =
      name.signature ? catalog().ResolveRoutine(space, NameOf(name), *name.signature, path(),
                                                name.position, name.table_widths)
                     : catalog().Resolve(space, NameOf(name), path(), name.position);
  Require(privilege, object, name.position);
  return object;
}

void StatementContext::Require(catalog::Privilege privilege, const catalog::Object& object,
                               Position position) {
  using namespace catalog::privilege;
  access().Require(privilege, object, position);
  if (privilege == kOwnership || privilege == kModify || privilege == kOperate) Permit(object.id);
}

const catalog::Object* StatementContext::TryResolve(catalog::NameSpace space,
                                                    const sql::ObjectName& name) {
  if (name.signature)
    return catalog().TryResolveRoutine(space, NameOf(name), *name.signature, path(),
                                       name.table_widths);
  return catalog().TryResolve(space, NameOf(name), path());
}

plan::BindContext StatementContext::bind_context() {
  return {catalog(), path(), conventions(), *environment_, now_};
}

plan::BindContext StatementContext::describe_context(catalog::SearchPath path) {
  path.session = state_.id;
  return {catalog(), std::move(path), conventions(), *describe_environment_, now_};
}

plan::PlanPtr StatementContext::AtNow(const plan::PlanPtr& plan) const {
  return plan::BindClock(plan::PutOffDefaultLimits(plan), now_);
}

Result StatementContext::Run(const plan::Relation& relation) {
  Result result = WithoutRows(relation);
  Fetch([&] { result.rows = transaction().Rows(AtNow(relation.plan)); });
  return result;
}

Result StatementContext::Answer(const plan::Relation& relation) {
  if (omit_rows_) return WithoutRows(relation);
  if (sink_ == nullptr) return Run(relation);
  Result result = WithoutRows(relation);
  sink_->Begin(result.columns);
  streamed_ = true;
  Fetch([&] {
    transaction().Stream(AtNow(relation.plan), [&](const Row& row) { sink_->Add(row); });
  });
  return result;
}

// A number that the user has seen must not come again after a restart.
void StatementContext::Fetch(const std::function<void()>& read_rows) {
  const int64_t draws = store().engine().sequences().draws();
  read_rows();
  if (store().engine().sequences().draws() != draws) transaction().SaveCounters();
}

}  // namespace firn::session
