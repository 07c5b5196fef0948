#include "session/dml/target.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "plan/binder/expressions.h"
#include "plan/binder/from.h"
#include "plan/binder/tables.h"
#include "plan/column_rules.h"
#include "session/ddl/cluster_keys.h"
#include "sql/parse.h"
#include "store/iceberg/cluster_session.h"
#include "store/rewrite.h"

namespace firn::session::dml {
namespace {

using plan::binder::Scope;
using plan::binder::Source;

Error NamedTwice(const sql::Identifier& column) {
  return {ErrorCode::kDuplicateColumn, fmt::format("duplicate column name '{}'", column.name),
          column.position};
}

}  // namespace

Operation Inserting(bool overwrite) {
  Operation operation{"INSERT", {catalog::privilege::kInsert}};
  if (overwrite) operation.privileges.push_back(catalog::privilege::kDelete);
  return operation;
}

Target::Target(const catalog::Object& object, const Operation& operation, Position position,
               StatementContext& context)
    : context_(context),
      object_(object),
      bind_context_(context.bind_context()),
      binder_(bind_context_) {
  if (object.dynamic() && !object.dynamic()->frozen_where.empty()) {
    context.Require(catalog::privilege::kOwnership, object, position);
    frozen_edit_ = FrozenEdit::Begin(object, position, context);
  } else if (!object.As<catalog::Table>() || object.dynamic()) {
    throw Error(object.dynamic() ? ErrorCode::kDmlOnDynamicTable : ErrorCode::kWrongObjectKind,
                fmt::format("{} cannot change {}: it is a {}, whose rows come from its {}",
                            operation.verb, context.catalog().QualifiedName(object),
                            object.kind_name(), object.As<catalog::Stream>() ? "table" : "query"),
                position);
  }
  for (const catalog::Privilege privilege : operation.privileges) {
    context.Require(privilege, object, position);
  }
  if (object.iceberg() != nullptr && context.state().transaction) {
    throw Error(ErrorCode::kUnsupported,
                fmt::format("{} on an Iceberg table commits on its own, so it cannot be part of a "
                            "transaction; COMMIT first, with AUTOCOMMIT on",
                            operation.verb),
                position);
  }
  defaults_.resize(columns().size());
}

Source Target::Scan(const std::optional<sql::Identifier>& alias) const {
  const bool has_ids = object_.iceberg() == nullptr;
  Source source =
      plan::binder::WithFrozenFlag(plan::binder::ScanTable(object_, context_.catalog(), has_ids),
                                   object_, context_.environment());
  if (!has_ids) {
    source.plan = plan::MakeExtend(
        source.plan, {plan::Assign(plan::MakeCall(plan::op::kRowToken, Type::Varchar(), {}))});
  }
  if (alias) {
    for (plan::binder::ScopeColumn& column : source.columns) column.table = {alias->name};
  }
  return source;
}

plan::Columns Target::HandleOf(const plan::Plan& scan) const {
  plan::Columns handle = scan.columns;
  handle.resize(object_.iceberg() != nullptr ? columns().size() : 0);
  handle.push_back(scan.columns.back());
  return handle;
}

Scope Target::ScopeOf(const plan::binder::ScopeColumns& visible, std::string_view clause) {
  return {.query = query_context(), .columns = visible, .clause = clause};
}

std::vector<size_t> Target::ColumnsFor(const std::vector<sql::Identifier>& names,
                                       size_t value_count, Position position) const {
  std::vector<size_t> indexes(names.empty() ? columns().size() : 0);
  std::iota(indexes.begin(), indexes.end(), 0);
  for (const sql::Identifier& name : names) {
    const size_t index = FindColumn(name);
    if (std::ranges::count(indexes, index) > 0) throw NamedTwice(name);
    indexes.push_back(index);
  }
  if (indexes.size() != value_count) {
    throw Error(ErrorCode::kColumnCount,
                fmt::format("insert value list does not match column list: expecting {} but got {}",
                            indexes.size(), value_count),
                position);
  }
  return indexes;
}

size_t Target::FindColumn(const sql::Identifier& name) const {
  const auto found = std::ranges::find(columns(), name.name, &catalog::TableColumn::name);
  if (found != columns().end()) return found - columns().begin();
  const Source table = Scan(std::nullopt);
  throw plan::binder::InvalidIdentifier({name.name}, {.columns = table.columns}, name.position);
}

plan::ExprPtr Target::Convert(size_t column, const plan::ExprPtr& value, Position position) const {
  const catalog::TableColumn& into = columns()[column];
  try {
    return binder_.Convert(value, into.type, position);
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("{}, for column {}", error.cause(), catalog::QuoteIfNeeded(into.name)),
                position);
  }
}

plan::ExprPtr Target::BindValue(size_t column, const sql::Expr& value, const Scope& scope) {
  if (value.As<sql::DefaultValue>()) return DefaultOf(column);
  return Convert(column, plan::binder::BindExpr(value, scope), value.position);
}

plan::ExprPtr Target::DefaultOf(size_t column) {
  const catalog::TableColumn& of = columns()[column];
  plan::ExprPtr& known = defaults_[column];
  if (!known) known = Convert(column, plan::BindDefault(of, bind_context_), {});
  return known;
}

RowValues Target::BindSet(const std::vector<sql::SetClause>& set, const Scope& scope) {
  RowValues values(columns().size());
  for (const auto& [name, value] : set) {
    const size_t column = FindColumn(name);
    if (values[column]) throw NamedTwice(name);
    values[column] = BindValue(column, *value, scope);
  }
  return values;
}

RowValues Target::WithDefaults(RowValues values) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i]) values[i] = DefaultOf(i);
  }
  return values;
}

store::ClusterSession* Target::cluster() const {
  return object_.iceberg() != nullptr ? &context_.transaction().ClusterOf(object_.id) : nullptr;
}

plan::Staging& Target::staging() const {
  if (store::ClusterSession* session = cluster()) return *session;
  return context_.transaction();
}

plan::Staged Target::Stage(const plan::PlanPtr& rows) const {
  return staging().Stage(context_.AtNow(rows));
}

Row Target::OnlyRow(const plan::PlanPtr& plan) const { return staging().Rows(plan).front(); }

plan::PlanPtr Target::RefuseNulls(const plan::PlanPtr& rows) const {
  if (std::ranges::all_of(columns(), &catalog::TableColumn::nullable)) return rows;
  plan::Assignments checked = plan::Keep(rows->columns);
  for (size_t i = 0; i < columns().size(); ++i) {
    if (columns()[i].nullable) continue;
    const plan::ExprPtr value = checked[i].expr;
    const plan::ExprPtr message = plan::Text(fmt::format(
        "NULL result in a non-nullable column {}", catalog::QuoteIfNeeded(columns()[i].name)));
    checked[i] = plan::Assign(plan::If(
        plan::IsNull(value), plan::Fail(value->type, ErrorCode::kNullInColumn, message), value));
  }
  return plan::MakeProject(rows, checked);
}

plan::PlanPtr Target::EnforceChecks(const plan::PlanPtr& rows) const {
  plan::Assignments checked = plan::Keep(rows->columns);
  plan::ExprPtr& value = checked.front().expr;
  for (const catalog::Key& key : object_.table().keys) {
    if (key.kind != catalog::Key::Kind::kCheck) continue;
    const plan::ExprPtr message = plan::Text("a row violates " + plan::DescribeCheck(key));
    value = plan::If(plan::Breaks(key, object_.table(), rows->columns, bind_context_),
                     plan::Fail(value->type, ErrorCode::kExecution, message), value);
  }
  if (value->As<plan::ColumnRef>()) return rows;
  checked.front().column = plan::NewColumn(value->type);
  return plan::MakeProject(rows, checked);
}

plan::PlanPtr Target::ToStore(const plan::PlanPtr& rows) const {
  const catalog::Table& table = object_.table();
  return store::InOrder(context_.AtNow(EnforceChecks(RefuseNulls(rows))),
                        store::IdsOf(store::FieldsOf(table)), ClusterOrder(table, context_));
}

plan::PlanPtr Target::Confined(const plan::PlanPtr& rows) const {
  return frozen_edit_ ? frozen_edit_->Confine(rows) : rows;
}

int64_t Target::Insert(const plan::PlanPtr& rows) const {
  std::vector<plan::FieldId> fields;
  for (const catalog::TableColumn& column : columns()) fields.push_back(column.field);
  if (rows->columns.size() > fields.size()) fields.push_back(plan::kRowIdField);
  const plan::PlanPtr stored = ToStore(Confined(rows));
  const int64_t count = cluster() != nullptr
                            ? cluster()->Insert(stored)
                            : context_.transaction().Insert(object_.id, fields, stored);
  if (frozen_edit_) frozen_edit_->inserted += count;
  return count;
}

int64_t Target::Overwrite(const plan::PlanPtr& rows) const {
  if (frozen_edit_) frozen_edit_->RefuseOverwrite();
  if (store::ClusterSession* session = cluster()) {
    const plan::Staged staged = session->Stage(ToStore(rows));
    session->Change(
        {plan::binder::ScanTable(object_, context_.catalog(), false).plan, staged.plan});
    return staged.rows;
  }
  return context_.transaction().Overwrite(object_.id, store::FieldsOf(object_.table()),
                                          ToStore(rows));
}

void Target::Change(const plan::RowChange& change) const {
  if (cluster() != nullptr) return ChangeByValue(change);
  if (change.went) {
    if (frozen_edit_) frozen_edit_->CheckRemoval(change.went);
    const int64_t count = context_.transaction().Remove(object_.id, change.went);
    if (frozen_edit_) frozen_edit_->removed += count;
  }
  if (change.came) Insert(change.came);
}

void Target::ChangeByValue(const plan::RowChange& change) const {
  const auto values_of = [&](const plan::PlanPtr& rows) {
    plan::Columns values = rows->columns;
    values.pop_back();
    return Confined(plan::MakeSelect(rows, values));
  };
  const engine::ChangeSize size =
      cluster()->Change({change.went ? values_of(change.went) : nullptr,
                         change.came ? ToStore(values_of(change.came)) : nullptr});
  if (!frozen_edit_) return;
  frozen_edit_->inserted += size.added;
  frozen_edit_->removed += size.removed;
}

int64_t Target::RemoveAll() const {
  const plan::PlanPtr rows = plan::binder::ScanTable(object_, context_.catalog(), false).plan;
  const plan::Assignment count =
      plan::Assign(plan::MakeAggregateCall(plan::op::kCount, Type::Counter()));
  const int64_t removed = OnlyRow(plan::MakeAggregate(rows, {}, {count})).front().int64();
  if (removed == 0) return 0;
  if (cluster() != nullptr && !frozen_edit_) {
    cluster()->Clear(removed);
  } else {
    Overwrite(plan::MakeValues(rows->columns, {}));
  }
  return removed;
}

Target OpenTarget(const sql::ObjectName& name, const Operation& operation,
                  StatementContext& context) {
  context.BeginWrite(name);
  return {context.Resolve(catalog::NameSpace::kRelation, name, catalog::privilege::kAny), operation,
          name.position, context};
}

Result CountsResult(const std::vector<std::pair<std::string_view, int64_t>>& counts) {
  constexpr Type kCountType = Type::Number(19);
  Result result{.rows = {Row()}};
  for (const auto& [what, count] : counts) {
    result.columns.push_back({fmt::format("number of {}", what), kCountType});
    result.rows.front().emplace_back(count);
    if (what.starts_with("rows ")) result.affected_rows = result.affected_rows.value_or(0) + count;
  }
  return result;
}

Source MatchRows(const Source& rows, const sql::TableRefPtr& others, const sql::ExprPtr& where,
                 Target& target) {
  Source matches = rows;
  if (others) {
    const Source more = plan::binder::BindFrom(*others, {.query = target.query_context()});
    matches = {plan::MakeJoin(plan::Join::Kind::kInner, rows.plan, more.plan, plan::Bool(true)),
               plan::binder::JoinColumns(rows.columns, more.columns, others->position)};
  }
  if (where) {
    const Scope scope = target.ScopeOf(matches.columns, "the WHERE clause");
    matches.plan = plan::MakeFilter(matches.plan, plan::binder::BindCondition(*where, scope));
  }
  return matches;
}

}  // namespace firn::session::dml
