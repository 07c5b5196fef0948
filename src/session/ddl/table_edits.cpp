#include "session/ddl/table_edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/build.h"
#include "plan/column_rules.h"
#include "plan/functions/conversion.h"
#include "plan/walk.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/relation_columns.h"
#include "session/ddl/sequences.h"

namespace firn::session {
namespace {

using catalog::Key;
using catalog::Table;
using catalog::TableColumn;

[[noreturn]] void FailOnColumn(std::string_view verb, const sql::Identifier& column,
                               std::string_view reason) {
  throw Error(
      ErrorCode::kCompilation,
      fmt::format("cannot {} column '{}': {}", verb, catalog::QuoteIfNeeded(column.name), reason),
      column.position);
}

Type TypeOf(const sql::ColumnDefinition& definition) {
  if (!definition.type) FailOnColumn("define", definition.name, "it has no data type");
  return *definition.type;
}

// The text to store: it names each sequence in full, since any session may insert.
std::string CheckedDefault(const sql::WrittenExpr& written, const sql::Identifier& column,
                           Type type, StatementContext& context) {
  const Position position = written.expr->position;
  const plan::ExprPtr value = plan::BindScalar(*written.expr, {}, context.bind_context());
  if (plan::Contains<plan::Subquery>(value))
    FailOnColumn("define", column, "a DEFAULT cannot hold a subquery");
  const plan::ExprPtr stored =
      plan::Cast(value, type, plan::CastMode::kImplicit, context.conventions(), position);
  try {
    if (!plan::IsVolatile(stored)) context.environment().Evaluate(stored);
  } catch (const Error& error) {
    throw error.At(position);
  }
  return RenameSequences(written, [&](const sql::ObjectName& name) {
    const catalog::Object& sequence =
        context.Resolve(catalog::NameSpace::kSequence, name, catalog::privilege::kUsage);
    const catalog::SearchPath path = context.catalog().PathOf(sequence);
    return catalog::Name{path.database, path.schema, sequence.name};
  });
}

// A column that had a sequence keeps its place in it.
void SetIdentity(const sql::ColumnDefinition& definition, TableColumn& column,
                 StatementContext& context) {
  const std::optional<catalog::Sequence> before = std::exchange(column.identity, std::nullopt);
  if (!definition.identity) return;
  if (!column.type.IsNumeric())
    FailOnColumn("define", definition.name, "AUTOINCREMENT needs a number");
  if (definition.default_value)
    FailOnColumn("define", definition.name, "it has both AUTOINCREMENT and a DEFAULT");
  column.identity = NewSequence(*definition.identity, context);
  if (before) column.identity->counter = before->counter;
}

std::vector<catalog::FieldId> FieldsOfCheck(const sql::Expr& written, const Table& table,
                                            StatementContext& context) {
  plan::Columns values;
  for (const TableColumn& column : table.columns) values.push_back(plan::NewColumn(column.type));
  const plan::ExprPtr condition = plan::BindCheck(written, table, values, context.bind_context());
  if (plan::Contains<plan::Subquery>(condition) || plan::Contains<plan::ClockRead>(condition) ||
      plan::IsVolatile(condition)) {
    throw Error(ErrorCode::kCompilation, "a CHECK constraint must depend on nothing but its row",
                written.position);
  }
  std::vector<catalog::FieldId> fields;
  for (const plan::Column& read : plan::FreeColumns(condition)) {
    fields.push_back(table.columns[std::ranges::find(values, read) - values.begin()].field);
  }
  return fields;
}

void RefuseCheckedColumn(std::string_view verb, const sql::Identifier& name, const Table& table) {
  const catalog::FieldId field = table.columns[IndexOfColumn(name, table.columns)].field;
  for (const Key& key : table.keys) {
    if (key.kind != Key::Kind::kCheck || std::ranges::count(key.fields, field) == 0) continue;
    FailOnColumn(verb, name, plan::DescribeCheck(key) + " reads it");
  }
}

void RequireNewKeyName(const sql::Identifier& name, const Table& table) {
  if (name.name.empty() || std::ranges::count(table.keys, name.name, &Key::name) == 0) return;
  throw Error(ErrorCode::kAlreadyExists, fmt::format("constraint '{}' already exists", name.name),
              name.position);
}

// Empty if the change is allowed.
std::string_view FaultOfTypeChange(Type from, Type to) {
  if (from.kind != to.kind) return "only its length or precision can change";
  if (from.scale != to.scale) return "its scale cannot change";
  const bool shorter = to.precision < from.precision && !from.Is(TypeKind::kNumber);
  return shorter ? "its length cannot be reduced" : "";
}

void ChangeType(const sql::Identifier& name, Type type, TableColumn& column) {
  const std::string_view fault = FaultOfTypeChange(column.type, type);
  if (!fault.empty()) {
    FailOnColumn("change", name,
                 fmt::format("from {} to {}, as {}", ToString(column.type), ToString(type), fault));
  }
  column.type = type;
}

Key::Kind KindOf(const sql::KeyConstraint& constraint) {
  using Written = sql::KeyConstraint::Kind;
  if (constraint.kind == Written::kPrimary) return Key::Kind::kPrimary;
  if (constraint.kind == Written::kCheck) return Key::Kind::kCheck;
  return constraint.kind == Written::kUnique ? Key::Kind::kUnique : Key::Kind::kForeign;
}

}  // namespace

void AddColumn(const sql::ColumnDefinition& definition, Table& table, StatementContext& context) {
  plan::RequireNewColumn(definition.name, table.columns);
  TableColumn column{table.next_field++, definition.name.name, TypeOf(definition)};
  SetAttributes(definition, column, context);
  table.columns.push_back(std::move(column));
}

void DropColumn(const sql::Identifier& name, Table& table, StatementContext& context) {
  const catalog::FieldId field = table.columns[IndexOfColumn(name, table.columns)].field;
  if (table.columns.size() == 1) FailOnColumn("drop", name, "it is the table's only column");
  RefuseCheckedColumn("drop", name, table);
  if (IsClusteredBy(table, name.name, context)) {
    FailOnColumn("drop", name, "it belongs to a clustering key");
  }
  std::erase_if(table.columns, [&](const TableColumn& column) { return column.field == field; });
  std::erase_if(table.keys, [&](const Key& key) { return std::ranges::count(key.fields, field); });
}

void RenameColumn(const sql::RenameColumn& rename, Table& table, StatementContext& context) {
  TableColumn& column = table.columns[IndexOfColumn(rename.from, table.columns)];
  plan::RequireNewColumn(rename.to, table.columns);
  RefuseCheckedColumn("rename", rename.from, table);
  if (IsClusteredBy(table, column.name, context)) {
    FailOnColumn("rename", rename.from, "it belongs to a clustering key");
  }
  column.name = rename.to.name;
}

void ChangeColumn(const sql::ColumnChange& change, Table& table, StatementContext& context) {
  TableColumn& column = table.columns[IndexOfColumn(change.column, table.columns)];
  if (change.type) ChangeType(change.column, *change.type, column);
  if (change.not_null) column.nullable = !*change.not_null;
  if (change.comment) column.comment = *change.comment;
  if (!change.drop_default && !change.default_value) return;
  column.identity.reset();
  column.default_sql = change.default_value ? CheckedDefault(*change.default_value, change.column,
                                                             column.type, context)
                                            : "";
}

void SetAttributes(const sql::ColumnDefinition& definition, TableColumn& column,
                   StatementContext& context) {
  SetIdentity(definition, column, context);
  column.nullable = !definition.not_null;
  column.default_sql =
      definition.default_value
          ? CheckedDefault(*definition.default_value, definition.name, column.type, context)
          : "";
  column.comment = definition.comment;
}

void AddKey(const sql::KeyConstraint& constraint, Table& table, StatementContext& context) {
  RequireNewKeyName({constraint.name}, table);
  Key key{.kind = KindOf(constraint), .name = constraint.name, .references = constraint.references};
  const bool primary = key.kind == Key::Kind::kPrimary;
  if (primary && std::ranges::count(table.keys, key.kind, &Key::kind) > 0) {
    throw Error(ErrorCode::kCompilation, "a table can have only one primary key",
                constraint.columns.front().position);
  }
  for (const sql::Identifier& name : constraint.columns) {
    TableColumn& column = table.columns[IndexOfColumn(name, table.columns)];
    if (primary) column.nullable = false;
    key.fields.push_back(column.field);
  }
  if (key.kind == Key::Kind::kCheck) {
    key.condition = constraint.condition.text;
    key.fields = FieldsOfCheck(*constraint.condition.expr, table, context);
  }
  table.keys.push_back(std::move(key));
}

void DropKey(const sql::DropConstraint& drop, Table& table) {
  std::vector<catalog::FieldId> fields;
  for (const sql::Identifier& name : drop.key.columns) {
    fields.push_back(table.columns[IndexOfColumn(name, table.columns)].field);
  }
  const auto is_meant = [&](const Key& key) {
    if (!drop.key.name.empty()) return key.name == drop.key.name;
    return key.kind == KindOf(drop.key) && (fields.empty() || key.fields == fields);
  };
  if (std::erase_if(table.keys, is_meant) == 0) {
    throw Error(ErrorCode::kNotFound, "the table has no such constraint", drop.position);
  }
}

void RenameKey(const sql::RenameConstraint& rename, Table& table) {
  const auto key = std::ranges::find(table.keys, rename.from.name, &Key::name);
  if (key == table.keys.end()) {
    throw Error(ErrorCode::kNotFound, "the table has no such constraint", rename.from.position);
  }
  RequireNewKeyName(rename.to, table);
  key->name = rename.to.name;
}

void Reshape(const sql::CreateTable& target, Table& table, StatementContext& context) {
  const std::vector<TableColumn> old_columns = std::exchange(table.columns, {});
  auto earliest = old_columns.begin();  // of those that can still come without reordering
  for (const sql::ColumnDefinition& definition : target.columns) {
    const auto old = std::ranges::find(old_columns, definition.name.name, &TableColumn::name);
    if (old == old_columns.end()) {
      AddColumn(definition, table, context);
      earliest = old;
      continue;
    }
    plan::RequireNewColumn(definition.name, table.columns);
    if (old < earliest) {
      FailOnColumn("move", definition.name, "columns keep their order, and new ones come last");
    }
    earliest = old;
    TableColumn& column = table.columns.emplace_back(*old);
    ChangeType(definition.name, TypeOf(definition), column);
    SetAttributes(definition, column, context);
  }
  table.keys.clear();
  for (const sql::KeyConstraint& key : target.keys) AddKey(key, table, context);
}

}  // namespace firn::session
