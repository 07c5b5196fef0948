#include "session/ddl/clone_container.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/query_id.h"
#include "catalog/grants.h"
#include "session/access/grant_records.h"
#include "session/access/ownership.h"
#include "session/ddl/options.h"
#include "session/ddl/sequences.h"
#include "session/dynamic/clone.h"
#include "session/frozen/region_change.h"
#include "session/history/time_travel.h"
#include "session/quality/rights.h"
#include "sql/parse.h"
#include "store/layout.h"
#include "store/store.h"
#include "store/versions.h"

namespace firn::session {
namespace {

using catalog::Object;
using catalog::ObjectId;

// The instant by which an object must have been created, and not yet dropped.
Instant InstantOf(const plan::TimePoint& point, StatementContext& context) {
  if (const auto* instant = std::get_if<Instant>(&point.moment))
    return *instant - (point.before ? 1 : 0);
  const auto* statement = std::get_if<plan::TimePoint::Statement>(&point.moment);
  if (!statement) throw Unsupported("cloning a database or schema AT a stream", point.position);
  const std::vector<store::CommitStamp> commits =
      store::CommitsOf(statement->id, context.transaction());
  if (!point.before && !commits.empty()) return commits.back().time;
  if (commits.empty() && !RanInSession(statement->id, context.state().history)) {
    throw Error(ErrorCode::kTimeTravel, fmt::format("statement '{}' was not found", statement->id),
                point.position);
  }
  return StartOfQuery(statement->id) - 1;
}

class ContainerCloner {
 public:
  ContainerCloner(const Object& source, const Object& clone,
                  const std::optional<plan::TimePoint>& at, StatementContext& context)
      : source_(source), clone_(clone), at_(at), context_(context), before_(context.catalog()) {
    if (at) time_ = InstantOf(*at, context);
  }

  void Run() {
    if (time_ && (*time_ < source_.created_on || *time_ > context_.now() ||
                  *time_ < context_.now() - RetentionDays(source_, before_) * kDay)) {
      throw Error(ErrorCode::kTimeTravel,
                  fmt::format("time travel data is not available for {} '{}' at the requested time",
                              source_.kind_name(), before_.QualifiedName(source_)),
                  at_->position);
    }
    new_ids_[source_.id] = clone_.id;
    std::vector<const Object*> contents = {&source_};
    const std::vector<const Object*> all = before_.All();
    for (size_t i = 0; i < contents.size(); ++i) {
      if (!contents[i]->As<catalog::Database>() && !contents[i]->As<catalog::Schema>()) continue;
      for (const Object* object : all) {
        if (object->parent != contents[i]->id || !IsIncluded(*object)) continue;
        contents.push_back(object);
        new_ids_[object->id] = context_.store().NewId();
      }
    }
    // A stream starts at the version that its table has once it is filled.
    std::stable_partition(contents.begin(), contents.end(),
                          [](const Object* object) { return !object->As<catalog::Stream>(); });
    for (const Object* object : std::span(contents).subspan(1)) Copy(*object);
    for (const Object* object : std::span(contents).subspan(1)) CopyGrants(*object);
    PassOnRetention(clone_, context_.transaction());
  }

 private:
  bool IsIncluded(const Object& object) const {
    if (object.session != 0 || object.As<catalog::Grants>() || object.As<catalog::Project>() ||
        !MayCopy(object))
      return false;
    if (!time_) return !object.dropped_on;
    return object.created_on <= *time_ && (!object.dropped_on || *object.dropped_on > *time_);
  }

  // Whether the copy has the original's owner. If not it is the session's, since whoever owns the
  // clone decides what the names in a copied view or procedure stand for.
  bool KeepsOwner(const Object& object) const {
    if (object.owned_by_database_role && source_.As<catalog::Schema>() &&
        source_.parent != clone_.parent) {
      return false;
    }
    return object.owner.empty() || access_.Owns(object) ||
           access_.AllowsOnAccount(catalog::privilege::kManageGrants);
  }

  bool MayCopy(const Object& object) const {
    using namespace catalog::privilege;
    if (object.As<catalog::Role>()) return true;
    if (!access_.SeesDefinitionOf(object) && !KeepsOwner(object)) return false;
    if (object.As<catalog::Table>() && !KeepsOwner(object)) return access_.Allows(kSelect, object);
    return access_.Sees(object);
  }

  void CopyGrants(const Object& original) {
    const catalog::Catalog& catalog = context_.catalog();
    std::vector<catalog::Grant> grants = CopiedGrants(original.id, new_ids_, before_);
    // A database role has nothing outside its database.
    std::erase_if(grants, [&](const catalog::Grant& grant) {
      if (!IsInForce(grant, catalog)) return true;
      const ObjectId database = catalog.Get(grant.grantee).parent;
      return database != catalog::kAccount && database != DatabaseOf(clone_, catalog);
    });
    PutGrants(new_ids_.at(original.id), std::move(grants), context_.transaction());
  }

  void Copy(const Object& original) {
    Object copy = original;
    copy.id = new_ids_.at(original.id);
    copy.parent = new_ids_.at(original.parent);
    copy.created_on = context_.now();
    copy.dropped_on.reset();
    if (!KeepsOwner(original)) SetOwner(CreatingRole(context_), copy);
    if (context_.catalog().Find(copy.parent, copy.name_space(), copy.key())) {
      throw Unsupported(
          fmt::format("cloning from before '{}' gave its name to another object", original.name),
          at_->position);
    }
    std::visit([&](auto& details) { this->Adapt(details, original, copy.id); }, copy.details);
    copy.metrics = CopyOfMetrics(original, context_);
    for (catalog::AttachedMetric& metric : copy.metrics) {
      metric.call.function = NameInClone(metric.call.function);
      for (catalog::MetricTable& table : metric.call.tables) table.name = NameInClone(table.name);
    }
    context_.transaction().Put(copy);
    if (copy.dynamic()) ChangeRegion(nullptr, copy, context_);
  }

  // Each of these makes the details of `original` those of the object `id`.
  template <typename Details>
  void Adapt(Details& /*details*/, const Object& /*original*/, ObjectId /*id*/) {}

  void Adapt(catalog::Schema& schema, const Object& /*original*/, ObjectId /*id*/) {
    schema.transient |= IsTransient(clone_);
  }

  void Adapt(catalog::Sequence& sequence, const Object& /*original*/, ObjectId /*id*/) {
    Detach(sequence, true, context_);
  }

  void Adapt(catalog::Stage& stage, const Object& /*original*/, ObjectId /*id*/) {
    stage.format_name = NameInClone(stage.format_name);
  }

  void Adapt(catalog::Task& task, const Object& /*original*/, ObjectId /*id*/) {
    const auto follow = [&](ObjectId& other) {
      if (new_ids_.contains(other)) other = new_ids_.at(other);
    };
    std::ranges::for_each(task.after, follow);
    if (task.finalizes) follow(*task.finalizes);
    task.started = false;
  }

  void Adapt(catalog::Stream& stream, const Object& original, ObjectId id) {
    if (new_ids_.contains(stream.table)) stream.table = new_ids_.at(stream.table);
    const store::Snapshot& snapshot = context_.transaction().snapshot();
    const store::TableState* table = snapshot.FindTable(stream.table);
    context_.transaction().PutOffset(
        id, table ? store::StreamOffset{table->head.version, context_.now()}
                  : *snapshot.FindOffset(original.id));
  }

  void Adapt(catalog::Table& table, const Object& original, ObjectId id) {
    if (table.iceberg)
      throw Unsupported("CLONE of the Iceberg table " + before_.QualifiedName(original));
    table.transient |= IsTransient(clone_);
    if (table.dynamic) {
      if (at_)
        throw Unsupported("time travel in the clone of a container of dynamic tables",
                          at_->position);
      table.dynamic->is_clone = true;
      table.dynamic->frozen_lock = false;
      CopyDynamicContents(original.id, id, context_);
      return;
    }
    DetachIdentities(table, true, context_);
    for (catalog::TableColumn& column : table.columns) {
      if (column.default_sql.empty()) continue;
      column.default_sql =
          RenameSequences({sql::ParseExpression(column.default_sql), column.default_sql},
                          [&](const sql::ObjectName& name) { return NameInClone(name.parts); });
    }
    plan::Slice slice;
    if (at_)
      slice = {.kind = plan::Slice::Kind::kAsOf,
               .to = LocatePoint(original, *at_, context_).version};
    const store::Fields fields = store::FieldsOf(table);
    context_.transaction().CreateTable(id, fields);
    context_.transaction().Insert(id, store::IdsOf(fields),
                                  store::MakeScan(original.id, fields, slice));
  }

  // Of an object of a schema, given in full. One outside the source is shared with it.
  catalog::Name NameInClone(catalog::Name name) const {
    const auto prefix = [&](const Object& container) {
      return container.As<catalog::Schema>()
                 ? catalog::Name{before_.Get(container.parent).name, container.name}
                 : catalog::Name{container.name};
    };
    const catalog::Name from = prefix(source_);
    if (name.size() == 3 && std::equal(from.begin(), from.end(), name.begin())) {
      std::ranges::copy(prefix(clone_), name.begin());
    }
    return name;
  }

  const Object& source_;
  const Object& clone_;
  const std::optional<plan::TimePoint>& at_;
  StatementContext& context_;
  const catalog::Catalog before_;
  const catalog::Access access_{before_, context_.state().actor()};
  std::optional<Instant> time_;
  std::map<ObjectId, ObjectId> new_ids_;
};

}  // namespace

void CloneContents(const Object& source, const Object& clone,
                   const std::optional<plan::TimePoint>& at, StatementContext& context) {
  ContainerCloner(source, clone, at, context).Run();
}

}  // namespace firn::session
