#include "plan/binder/tables.h"

#include <fmt/core.h>

#include "plan/barrier.h"
#include "plan/binder/ctes.h"
#include "plan/binder/query.h"
#include "plan/binder/roles.h"
#include "plan/binder/time_travel.h"
#include "plan/build.h"
#include "plan/frozen_predicate.h"
#include "sql/parse.h"

namespace firn::plan::binder {
namespace {

using catalog::NameSpace;

constexpr std::string_view kInformationSchema = "INFORMATION_SCHEMA";

catalog::Name FullName(const catalog::Object& relation, const catalog::Catalog& catalog) {
  const catalog::SearchPath path = catalog.PathOf(relation);
  return {path.database, path.schema, relation.name};
}

std::optional<Source> ReadInformationSchema(const catalog::Name& name, Position position,
                                            const QueryContext& context) {
  const catalog::SearchPath& path = context.path();
  const std::string& schema = name.size() > 1 ? name[name.size() - 2] : path.schema;
  const std::string& database = name.size() > 2 ? name.front() : path.database;
  if (schema != kInformationSchema || database.empty() || name.size() > 3) return std::nullopt;
  const Binder& binder = *context.binder;
  std::optional<Relation> view;
  try {
    const catalog::Object& described =
        binder.catalog().Resolve(NameSpace::kDatabase, {database}, path, position);
    context.access().Require(catalog::privilege::kUsage, described, position);
    view = binder.environment().InformationSchemaView(described, name.back());
  } catch (const Error& refusal) {
    throw refusal.At(position);
  }
  const catalog::Name full_name = {database, schema, name.back()};
  if (!view) throw Unsupported(fmt::format("the view {}", SpellName(full_name)), position);
  return SourceOf(*view, full_name);
}

Relation BindViewQuery(const OpenView& open, Binder& binder) {
  const auto& view = *open.view.As<catalog::View>();
  Relation relation = BindQuery(*sql::ParseQuery(view.query), {.binder = &binder, .view = &open});
  const auto& declared = view.declared_columns;
  if (declared.empty()) return relation;
  if (declared.size() != relation.names.size()) {
    throw Error(ErrorCode::kColumnCount, fmt::format("it declares {} columns, but its query has {}",
                                                     declared.size(), relation.names.size()));
  }
  std::vector<Type> types;
  for (size_t i = 0; i < declared.size(); ++i) {
    relation.names[i] = declared[i].name;
    types.push_back(declared[i].type.value_or(relation.plan->columns[i].type));
  }
  relation.plan = ConvertColumns(relation.plan, types, {}, binder);
  return relation;
}

Source ExpandView(const catalog::Object& view, const std::optional<TimePoint>& at,
                  Position position, const QueryContext& context) {
  const catalog::Catalog& catalog = context.binder->catalog();
  CheckMayOpen(view, context.view, catalog, position);
  const catalog::SearchPath path = context.binder->PathOf(view);
  const bool secret = NoteIfSecret(view, context);
  try {
    Relation rows = BindViewQuery({view, path, context.view, at ? &*at : nullptr}, *context.binder);
    if (secret) rows.plan = MakeBarrier(rows.plan);
    return SourceOf(rows, FullName(view, catalog));
  } catch (const Error& raised) {
    const Error error = secret ? InSecureObject(raised) : raised;
    // A place in a view's text would mislead, so point at the name in the statement.
    if (context.view) throw Error(error);
    throw Error(error.code(),
                fmt::format("failure during expansion of view {}: {}", catalog.QualifiedName(view),
                            error.cause()),
                position);
  }
}

bool IsDual(const catalog::Name& name, const QueryContext& context) {
  return name == catalog::Name{"DUAL"} &&
         !context.binder->catalog().TryResolve(NameSpace::kRelation, name, context.path());
}

void RequireQualityViewer(const catalog::Name& view, Position position,
                          const QueryContext& context) {
  const catalog::Access access = context.access();
  if (access.HasBuiltinRole("DATA_QUALITY_MONITORING_VIEWER") ||
      access.HasBuiltinRole("DATA_QUALITY_MONITORING_ADMIN")) {
    return;
  }
  throw Error(ErrorCode::kNotAuthorized,
              fmt::format("not authorized to read {} without the application role "
                          "SNOWFLAKE.DATA_QUALITY_MONITORING_VIEWER",
                          SpellName(view)),
              position);
}

// What is not an object of the catalog.
std::optional<Source> ReadUnstored(const catalog::Name& name, Position position,
                                   const QueryContext& context) {
  if (name.size() == 1) {
    if (const auto cte = ReadCte(name.front(), context)) return SourceOf(*cte, name);
  }
  if (IsDual(name, context)) {
    return SourceOf({MakeProject(MakeSingleRow(), {Assign(Null(Type::Varchar()))}), {"COLUMN1"}},
                    name);
  }
  if (name.size() == 3 && name[0] == "SNOWFLAKE" &&
      (name[1] == "ACCOUNT_USAGE" || name[1] == "LOCAL") &&
      !context.binder->catalog().TryResolve(NameSpace::kRelation, name, context.path())) {
    if (const auto view = context.binder->environment().SnowflakeView(name, position)) {
      if (name[2].starts_with("DATA_QUALITY_")) RequireQualityViewer(name, position, context);
      return SourceOf(*view, name);
    }
    throw Unsupported("the view " + SpellName(name), position);
  }
  return ReadInformationSchema(name, position, context);
}

// A stream gives away its table's rows, so it takes SELECT on both.
void RequireReadable(const catalog::Object& object, Position position,
                     const QueryContext& context) {
  const catalog::Access access = context.access();
  access.Require(catalog::privilege::kSelect, object, position);
  const auto* stream = object.As<catalog::Stream>();
  const catalog::Object* table = stream ? context.binder->catalog().Find(stream->table) : nullptr;
  if (table != nullptr) access.Require(catalog::privilege::kSelect, *table, position);
}

Source ReadObject(const catalog::Object& object, const sql::NamedTable& table,
                  const QueryContext& context) {
  const Binder& binder = *context.binder;
  const Position position = table.name.position;
  if (table.changes)
    return SourceOf(BindChanges(object, table, context), FullName(object, binder.catalog()));
  const std::optional<TimePoint> at = PointOf(table, context);
  if (object.As<catalog::View>()) return ExpandView(object, at, position, context);
  if (object.As<catalog::Stream>()) {
    if (at) throw Unsupported("time travel on a stream", at->position);
    return SourceOf(BindStream(object, position, context), FullName(object, binder.catalog()));
  }
  binder.environment().CheckReadable(object, position);
  Slice slice;
  if (at) {
    History& history = binder.environment().HistoryFor("the past", at->position);
    slice = {.kind = Slice::Kind::kAsOf, .to = history.VersionAt(object, *at)};
  }
  return WithFrozenFlag(ScanTable(object, binder.catalog(), false, slice), object,
                        binder.environment());
}

}  // namespace

Source BindNamedTable(const sql::NamedTable& table, const QueryContext& context) {
  Binder& binder = *context.binder;
  const Position position = table.name.position;
  const catalog::Name name = ResolveName(table.name, binder.environment());
  if (std::optional<Source> source = ReadUnstored(name, position, context)) {
    if (!table.at && !table.changes) return *std::move(source);
    throw Error(ErrorCode::kTimeTravel,
                fmt::format("{} is not a stored table or view, so it has no time travel or CHANGES",
                            SpellName(name)),
                position);
  }
  const catalog::Object& object =
      binder.catalog().Resolve(NameSpace::kRelation, name, context.path(), position);
  RequireReadable(object, position, context);
  binder.NoteSource(object.id, context.view == nullptr);
  return ReadObject(object, table, context);
}

Source WithFrozenFlag(Source scan, const catalog::Object& table, Environment& environment) {
  const catalog::DynamicDefinition* definition = table.dynamic();
  if (definition == nullptr) return scan;
  const std::vector<catalog::TableColumn>& columns = table.table().columns;
  ExprPtr value = Bool(false);
  if (!definition->frozen_where.empty()) {
    const FrozenPredicate predicate(definition->frozen_where, columns, definition->conventions(),
                                    environment);
    value = environment.IsFrozen(table, predicate, scan.plan->columns);
  }
  const Assignment flag = Assign(value);
  Assignments values = Keep(scan.plan->columns);
  values.insert(values.begin() + std::ssize(columns), flag);
  scan.plan = MakeProject(scan.plan, values);
  const catalog::Name name = scan.columns.front().table;
  for (const char* spelling : {"METADATA$IS_FROZEN", "METADATA$IS_IMMUTABLE"}) {
    if (std::ranges::count(columns, spelling, &catalog::TableColumn::name) > 0) continue;
    scan.columns.push_back({spelling, flag.column, name, ScopeColumn::Visibility::kHidden});
  }
  return scan;
}

Source ScanTable(const catalog::Object& table, const catalog::Catalog& catalog, bool row_id,
                 Slice slice) {
  Scan scan{.table = table.id, .slice = slice};
  Columns columns;
  std::vector<std::string> names;
  for (const catalog::TableColumn& column : table.table().columns) {
    scan.fields.push_back(column.field);
    columns.push_back(NewColumn(column.type));
    names.push_back(column.name);
  }
  if (row_id) {
    scan.fields.push_back(kRowIdField);
    columns.push_back(NewColumn(Type::Counter()));
  }
  return SourceOf({MakePlan({std::move(scan), {}, std::move(columns)}), std::move(names)},
                  FullName(table, catalog));
}

}  // namespace firn::plan::binder
