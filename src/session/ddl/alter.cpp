#include <fmt/core.h>

#include <algorithm>

#include "session/access/ownership.h"
#include "session/current_objects.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/cycles.h"
#include "session/ddl/ddl.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "session/ddl/sequences.h"
#include "session/ddl/table_edits.h"
#include "session/ddl/table_rows.h"
#include "session/iceberg/warehouses.h"
#include "session/quality/references.h"

namespace firn::session {
namespace {

using catalog::Object;

bool HasColumn(const catalog::Table& table, const sql::Identifier& name) {
  return std::ranges::count(table.columns, name.name, &catalog::TableColumn::name) > 0;
}

// Of a view or dynamic table, whose columns are otherwise its query's to decide.
void CommentOnDerivedColumn(const sql::ColumnChange& change, Object& object,
                            StatementContext& context) {
  if (!change.comment) {
    throw Error(ErrorCode::kWrongObjectKind,
                fmt::format("only the comment of a {}'s column can be altered", object.kind_name()),
                change.column.position);
  }
  const size_t index = IndexOfColumn(change.column, ColumnsOf(object, context));
  if (auto* view = std::get_if<catalog::View>(&object.details)) {
    view->column_comments[change.column.name] = *change.comment;
    return;
  }
  object.table().columns[index].comment = *change.comment;
  for (catalog::DeclaredColumn& declared : object.table().dynamic->declared_columns) {
    if (declared.name == change.column.name) declared.comment = *change.comment;
  }
}

// Each of these applies one action to `object`, a copy that the caller then puts.

void Apply(const sql::Rename& rename, Object& object, StatementContext& context) {
  const Object before = object;
  const Position position = rename.to.position;
  RefuseRenameIfHoldsTables(object, position, context.catalog());
  // A database role's new name needs no database.
  if (!object.As<catalog::Role>() || context.NameOf(rename.to).size() > 1) {
    object.parent = ParentForNewName(object.name_space(), rename.to, context);
  }
  object.name = context.NameOf(rename.to).back();
  if (object.parent != before.parent && object.session == 0) {
    context.access().RequireCreate(GrantKindOf(object), object.parent, position);
  }
  RequireFreeName(object, context.catalog(), position);
  PrepareToRename(before, object, context, position);
}

void Apply(const sql::Swap& swap, Object& object, StatementContext& context) {
  Object other =
      *FindObject(KindOf(object), swap.with, false, catalog::privilege::kOwnership, context);
  if (other.id == object.id) {
    throw Error(ErrorCode::kCompilation,
                fmt::format("A {} cannot be swapped with itself", object.kind_name()),
                swap.with.position);
  }
  if (other.session != object.session) {
    throw Error(ErrorCode::kCompilation, "a temporary table cannot be swapped with one that is not",
                swap.with.position);
  }
  // No two objects may have one name, even between two puts.
  Object nameless = object;
  nameless.dropped_on = context.now();
  context.transaction().Put(std::move(nameless));
  const Object before = object;
  const Object other_before = other;
  std::swap(object.name, other.name);
  std::swap(object.parent, other.parent);
  PrepareToRename(before, object, context, swap.with.position);
  PrepareToRename(other_before, other, context, swap.with.position);
  context.transaction().Put(std::move(other));
}

void Apply(const sql::SetOptions& set, Object& object, StatementContext& /*context*/) {
  (object.As<catalog::Sequence>() ? SetSequenceOptions : ApplyOptions)(set.options, object);
}

void Apply(const sql::UnsetOptions& unset, Object& object, StatementContext& context) {
  ResetOptions(unset.names, object, context.catalog());
}

void Apply(const sql::ClusterBy& cluster_by, Object& object, StatementContext& context) {
  ChangeClusterKeys(cluster_by, object, context);
}

void Apply(const sql::AddColumns& add, Object& object, StatementContext& context) {
  for (const sql::ColumnDefinition& column : add.columns) {
    if (add.if_not_exists && HasColumn(object.table(), column.name)) continue;
    AddColumn(column, object.table(), context);
  }
  for (const sql::KeyConstraint& key : add.keys) AddKey(key, object.table(), context);
}

void Apply(const sql::DropConstraint& drop, Object& object, StatementContext& /*context*/) {
  DropKey(drop, object.table());
}

void Apply(const sql::RenameConstraint& rename, Object& object, StatementContext& /*context*/) {
  RenameKey(rename, object.table());
}

void Apply(const sql::DropColumns& drop, Object& object, StatementContext& context) {
  for (const sql::Identifier& name : drop.names) {
    if (drop.if_exists && !HasColumn(object.table(), name)) continue;
    DropColumn(name, object.table(), context);
  }
}

void Apply(const sql::RenameColumn& rename, Object& object, StatementContext& context) {
  RenameColumn(rename, object.table(), context);
}

void Apply(const sql::AlterColumns& alter, Object& object, StatementContext& context) {
  for (const sql::ColumnChange& change : alter.changes) {
    if (KindOf(object) == sql::ObjectKind::kTable) {
      ChangeColumn(change, object.table(), context);
    } else {
      CommentOnDerivedColumn(change, object, context);
    }
  }
}

// Makes the changes to other objects and to rows that follow from the change to this one.
void PutAltered(const Object& before, const Object& after, StatementContext& context) {
  if (KindOf(after) == sql::ObjectKind::kTable &&
      (after.table().columns != before.table().columns ||
       after.table().keys.size() > before.table().keys.size())) {
    MigrateRows(before, after.table(), context);
  }
  context.transaction().Put(after);
  PassOnRetention(after, context.transaction());
}

// Warehouses, databases and schemas let others than their owners change their settings.
catalog::Privilege PrivilegeFor(const sql::Alter& alter) {
  using enum sql::ObjectKind;
  const auto* set = std::get_if<sql::SetOptions>(&alter.action);
  const auto sets = [&](std::string_view name) {
    return set != nullptr && std::ranges::any_of(set->options, [&](const sql::Option& option) {
             return option.name.name == name;
           });
  };
  const bool of_settings =
      set != nullptr || std::holds_alternative<sql::UnsetOptions>(alter.action);
  const bool is_container =
      alter.kind == kWarehouse || alter.kind == kDatabase || alter.kind == kSchema;
  if (!is_container || !of_settings || sets("MANAGED_ACCESS"))
    return catalog::privilege::kOwnership;
  const bool only_state = alter.kind == kWarehouse && sets("STATE") && set->options.size() == 1;
  return only_state ? catalog::privilege::kOperate : catalog::privilege::kModify;
}

std::vector<sql::ObjectName> NamesToLock(const sql::Alter& alter) {
  if (const auto* swap = std::get_if<sql::Swap>(&alter.action)) return {alter.name, swap->with};
  return {alter.name};
}

sql::Alter OnCurrentWarehouse(sql::Alter alter, const SessionState& state) {
  if (state.warehouse.empty()) {
    throw Error(ErrorCode::kNoCurrentContext, "this session has no current warehouse",
                alter.name.position);
  }
  alter.name.parts = {state.warehouse};
  return alter;
}

sql::ObjectKind KindOfRelation(const sql::ObjectName& name, StatementContext& context) {
  const Object* found = context.TryResolve(catalog::NameSpace::kRelation, name);
  return found != nullptr ? KindOf(*found) : sql::ObjectKind::kTable;
}

// ALTER TABLE also does to a view or dynamic table what is the same for all three.
sql::ObjectKind KindMeantBy(const sql::Alter& alter, StatementContext& context) {
  using enum sql::ObjectKind;
  if (alter.kind != kTable) return alter.kind;
  const sql::ObjectKind found = KindOfRelation(alter.name, context);
  const bool is_shared = std::holds_alternative<sql::Rename>(alter.action) ||
                         std::holds_alternative<sql::AlterColumns>(alter.action) ||
                         std::holds_alternative<sql::SetOptions>(alter.action) ||
                         std::holds_alternative<sql::UnsetOptions>(alter.action);
  const bool clusters = std::holds_alternative<sql::ClusterBy>(alter.action);
  if (found == kDynamicTable && (is_shared || clusters)) return found;
  return found == kView && is_shared ? found : kTable;
}

// COMMENT ON COLUMN, as the ALTER that does the same.
sql::Alter ColumnComment(const sql::Comment& comment, StatementContext& context) {
  sql::ObjectName relation{.parts = context.NameOf(comment.name),
                           .position = comment.name.position};
  if (relation.parts.size() < 2) {
    throw Error(ErrorCode::kSyntax, "name the column as table.column", relation.position);
  }
  const sql::ColumnChange change{.column = {relation.parts.back(), relation.position},
                                 .comment = comment.text};
  relation.parts.pop_back();
  return {KindOfRelation(relation, context), relation, comment.if_exists,
          sql::AlterColumns{{change}}};
}

}  // namespace

Result Execute(const sql::Alter& alter, StatementContext& context) {
  if (alter.name.parts.empty() && !alter.name.indirect) {
    return Execute(OnCurrentWarehouse(alter, context.state()), context);
  }
  BeginDdlOn(alter.kind, NamesToLock(alter), context);
  const Object* found = FindObject(KindMeantBy(alter, context), alter.name, alter.if_exists,
                                   PrivilegeFor(alter), context);
  if (found == nullptr) return StatusResult(kExecuted);

  const catalog::Catalog before = context.catalog();
  Object object = *found;
  std::visit([&](const auto& action) { Apply(action, object, context); }, alter.action);
  const Object& old = before.Get(object.id);
  CheckClusterOptions(&old, object, alter.name.position, context);
  PutAltered(old, object, context);
  if (const auto* rename = std::get_if<sql::RenameColumn>(&alter.action))
    FollowColumnRename(object.id, *rename, context);
  if (object.name != old.name || object.parent != old.parent) {
    FollowRenames(before, context);
    RefuseCyclesIn(object, context.catalog(), alter.name.position);
    if (const Object* swapped = context.catalog().Find(old.parent, old.name_space(), old.name)) {
      RefuseCyclesIn(*swapped, context.catalog(), alter.name.position);
    }
  }
  CommitAndFollow(before, context);
  return StatusResult(kExecuted);
}

Result Execute(const sql::Comment& comment, StatementContext& context) {
  if (!comment.kind) return Execute(ColumnComment(comment, context), context);
  const sql::SetOptions set{{sql::Option{.name = {"COMMENT"}, .value = comment.text}}};
  // TABLE stands for any relation.
  const sql::ObjectKind kind = comment.kind == sql::ObjectKind::kTable
                                   ? KindOfRelation(comment.name, context)
                                   : *comment.kind;
  return Execute(sql::Alter{kind, comment.name, comment.if_exists, set}, context);
}

}  // namespace firn::session
