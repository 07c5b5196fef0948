#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/access.h"
#include "plan/bind.h"
#include "session/bindings.h"
#include "session/result.h"
#include "session/session_state.h"
#include "store/transaction.h"

namespace firn::refresh {
class Pipelines;
}

namespace firn::session {

class RowSink;

// What a handler works with. A handler is an overload
//
//   Result Execute(const sql::SomeStatement&, StatementContext&);
//
// One that changes something starts with BeginDdl or BeginWrite; one that only reads needs neither.
// The session commits when the handler returns, and rolls back if it throws.
//
// A handler gets each object from Resolve, which checks the privilege that it is asked for. Commit
// refuses changes to the catalog that no check has covered, unless the session owns the object.
class StatementContext {
 public:
  // The locks that a statement needs if the catalog is as given.
  using LockChoice = std::function<std::vector<catalog::ObjectId>(const catalog::Catalog&)>;

  StatementContext(SessionState& state, refresh::Pipelines& pipelines, store::Channel& channel,
                   std::string query_id);
  ~StatementContext();

  SessionState& state() const { return state_; }
  refresh::Pipelines& pipelines() const { return pipelines_; }
  store::Channel& channel() const { return channel_; }
  store::Store& store() const { return channel_.store(); }
  Instant now() const { return now_; }
  const std::string& query_id() const { return query_id_; }
  // As it was written.
  const std::string& text() const { return text_; }
  void SetText(std::string text) { text_ = std::move(text); }
  catalog::SearchPath path() const {
    return {state_.path.database, state_.path.schema, state_.id, state_.actor()};
  }
  std::string time_zone() const { return state_.parameters.time_zone(); }
  Conventions conventions() const { return state_.parameters.conventions(); }
  const Bindings& bindings() const { return bindings_; }
  void SetBindings(Bindings bindings) { bindings_ = std::move(bindings); }
  plan::Environment& environment() const { return *environment_; }

  // Both wait for their locks and then open the transaction, starting over if the names have come
  // to mean other objects meanwhile. Both discard a transaction that was opened for reading.
  //
  // Commits the user's open transaction, and takes kNamesLock besides the chosen locks.
  void BeginDdl(const LockChoice& choose = nullptr);
  // Joins the user's open transaction, if any, and locks the table of that name, if any.
  void BeginWrite(const sql::ObjectName& relation);
  void BeginWrites(const std::vector<sql::ObjectName>& relations);

  // The locks that last until this statement's changes commit. Null before either of those.
  store::LockSet* write_locks() const { return write_locks_; }

  // Opened on first use if need be, and then it sees the user's uncommitted writes.
  store::Transaction& transaction();
  const catalog::Catalog& catalog() { return transaction().catalog(); }
  // For a handler with more to do afterwards. Ends the transaction, if any, and frees its locks.
  void Commit();
  // Has Commit do this first, in the transaction that is open now.
  void BeforeCommit(std::function<void()> step) { last_steps_.push_back(std::move(step)); }
  // The same, but undoing its work.
  void Discard();
  // From now on Commit does nothing, and leaves the transaction open to be looked at.
  void BeginRehearsal() { rehearsing_ = true; }
  bool rehearsing() const { return rehearsing_; }
  // Between these two, handlers share the transaction of the last BeginDdl, which must have all
  // their locks: BeginDdl and Commit do nothing. They leave out the checks that hold only for the
  // whole of a batch, and the first refresh of a dynamic table.
  void BeginBatch() { batching_ = true; }
  void EndBatch() { batching_ = false; }
  bool batching() const { return batching_; }
  // BEGIN, COMMIT and ROLLBACK. Each does nothing if there is nothing to do.
  void BeginUserTransaction();
  void CommitUserTransaction();
  void RollBackUserTransaction();

  // Needs no transaction.
  catalog::Name NameOf(const sql::ObjectName& name) const;
  // In the transaction's catalog, among what the session may see. Resolve throws where TryResolve
  // gives null, and without the privilege.
  const catalog::Object& Resolve(catalog::NameSpace space, const sql::ObjectName& name,
                                 catalog::Privilege privilege);
  const catalog::Object* TryResolve(catalog::NameSpace space, const sql::ObjectName& name);

  // The session's rights, in the transaction's catalog.
  catalog::Access access() { return {catalog(), state_.actor()}; }
  // Throws without the privilege. One that allows changes also permits them.
  void Require(catalog::Privilege privilege, const catalog::Object& object, Position position = {});
  // Tells Commit that the statement has the authority to change the object and what it contains.
  enum class Change { kAny, kGrants };
  void Permit(catalog::ObjectId id, Change change = Change::kAny) {
    permitted_.emplace(id, change);
  }
  bool IsPermitted(catalog::ObjectId id, Change change) const {
    return permitted_.contains({id, change});
  }

  // For the transaction's catalog and the session's search path.
  plan::BindContext bind_context();
  // For learning the columns and sources of a definition; the plan must not be run.
  plan::BindContext describe_context(catalog::SearchPath path);
  // Sets the plan's clock to the statement's time.
  plan::PlanPtr AtNow(const plan::PlanPtr& plan) const;
  // Binds the clock and fetches all rows.
  Result Run(const plan::Relation& relation);
  // The same for a query that is the whole statement. The two calls below leave it without rows.
  Result Answer(const plan::Relation& relation);
  void StreamTo(RowSink& sink) { sink_ = &sink; }
  void OmitRows() { omit_rows_ = true; }
  // Whether Answer has given the columns and rows to the sink.
  bool streamed() const { return streamed_; }

  // From now on a further BeginWrite of the same tables goes on in the open transaction.
  void BeginRepeating() { repeating_ = true; }

 private:
  void Open(const LockChoice& choose);
  void Fetch(const std::function<void()>& read_rows);

  SessionState& state_;
  refresh::Pipelines& pipelines_;
  store::Channel& channel_;
  Instant now_;
  std::string query_id_;
  Bindings bindings_;
  std::string text_;
  std::unique_ptr<plan::Environment> environment_;
  std::unique_ptr<plan::Environment> describe_environment_;
  std::vector<std::function<void()>> last_steps_;
  std::set<std::pair<catalog::ObjectId, Change>> permitted_;
  bool rehearsing_ = false;
  bool batching_ = false;
  bool defining_ = false;  // the open transaction is that of BeginDdl
  RowSink* sink_ = nullptr;
  bool omit_rows_ = false;
  bool streamed_ = false;
  bool repeating_ = false;
  std::vector<catalog::Name> written_;  // by the last BeginWrites
  std::optional<store::LockSet> locks_;
  store::LockSet* write_locks_ = nullptr;
  std::optional<store::Transaction> transaction_;
};

}  // namespace firn::session
