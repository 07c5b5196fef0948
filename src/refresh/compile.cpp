#include "refresh/compile.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "delta/maintain.h"
#include "engine/cluster.h"
#include "plan/bind.h"
#include "plan/build.h"
#include "plan/functions/conversion.h"
#include "plan/op.h"
#include "plan/output_columns.h"
#include "plan/rewrite/rewrites.h"
#include "plan/rewrite/settle_python_calls.h"
#include "plan/walk.h"
#include "refresh/graph.h"
#include "sql/parse.h"
#include "store/rewrite.h"

namespace firn::refresh {
namespace {

using catalog::TableColumn;
using namespace plan;

// A refresh belongs to no session, so a query may depend on none.
class RefreshEnvironment : public Environment {
 public:
  RefreshEnvironment(const catalog::Object& table, const catalog::Catalog& catalog,
                     const catalog::SearchPath& path, Staging& staging)
      : table_(table),
        catalog_(catalog),
        staging_(staging),
        facts_{
            {"CURRENT_DATABASE", path.database},
            {"CURRENT_SCHEMA", path.schema},
            {"CURRENT_ACCOUNT", catalog::kAccountName},
            {"CURRENT_ACCOUNT_NAME", catalog::kAccountName},
            {"CURRENT_REGION", catalog::kRegionName},
            {"CURRENT_ROLE", table.owner},
            {"CURRENT_WAREHOUSE", table.dynamic() != nullptr ? table.dynamic()->warehouse : ""}} {}

  Value Evaluate(const ExprPtr& constant) override {
    if (const auto* literal = constant->As<Literal>()) return literal->value;
    if (Contains<Subquery>(constant) || IsVolatile(constant))
      Refuse("a value that can change here");
    return staging_.Rows(MakeProject(MakeSingleRow(), {Assign(constant)}))[0][0];
  }

  std::optional<TypedValue> Variable(const std::string& name) override {
    Refuse("the session variable $" + name);
  }

  bool HasContextFunction(const std::string& name) override {
    return facts_.contains(name) || name == "CURRENT_USER" || name == "CURRENT_SESSION" ||
           name == "LAST_QUERY_ID" || name == "GETVARIABLE" || name == "CURRENT_SCHEMAS" ||
           name == "CURRENT_SECONDARY_ROLES" || name == "CURRENT_VERSION" ||
           name == "CURRENT_AVAILABLE_ROLES";
  }

  TypedValue CallContextFunction(const std::string& name,
                                 const ConstantArguments& arguments) override {
    if (!facts_.contains(name)) Refuse(name, arguments.position);
    return {Type::Varchar(), facts_.at(name)};
  }

  std::optional<Relation> CallTableFunction(const catalog::Name& name,
                                            const ConstantArguments& arguments) override {
    Refuse("the table function " + name.back(), arguments.position);
  }

  std::optional<Relation> InformationSchemaView(const catalog::Object& /*database*/,
                                                const std::string& name) override {
    Refuse("INFORMATION_SCHEMA." + name);
  }

  void CheckReadable(const catalog::Object& /*table*/, Position /*position*/) override {}

  void NoteSecret() override {
    reads_secrets_ = true;
    staging_.WithholdValues();
  }
  bool reads_secrets() const { return reads_secrets_; }

  History& HistoryFor(const std::string& feature, Position position) override {
    Refuse(feature, position);
  }

  // The clock stands for the region only where the two tables share their data timestamps.
  ExprPtr IsFrozen(const catalog::Object& source, const FrozenPredicate& predicate,
                   const Columns& row) override {
    const Graph graph(catalog_);
    const auto may_trail = [&](ObjectId id) {
      return catalog_.Get(id).dynamic() != nullptr &&
             graph.Prerequisites(id) != graph.Upstreams(id);
    };
    if (predicate.cutoffs().empty() ||
        std::ranges::none_of(graph.Lineage({table_.id}), may_trail)) {
      return Environment::IsFrozen(source, predicate, row);
    }
    return Fail(Type::Boolean(), ErrorCode::kUnsupported,
                Text("METADATA$IS_FROZEN of a moving region is not supported in a dynamic table "
                     "across SCHEDULER = DISABLE or a refresh boundary"));
  }

 private:
  [[noreturn]] static void Refuse(const std::string& what, Position position = {}) {
    throw Error(ErrorCode::kCompilation, "a dynamic table cannot read " + what, position);
  }

  const catalog::Object& table_;
  const catalog::Catalog& catalog_;
  Staging& staging_;
  std::map<std::string, std::string> facts_;
  bool reads_secrets_ = false;
};

// A column whose query now gives it a narrower type stays as it is. A new one in its place would be
// NULL in the table's past, and so in the deleted rows that its streams show.
void KeepWiderTypes(std::vector<TableColumn>& columns, const catalog::Table& table) {
  const std::vector<catalog::DeclaredColumn>& declared = table.dynamic->declared_columns;
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto known = std::ranges::find(table.columns, columns[i].name, &TableColumn::name);
    if (known == table.columns.end() || (!declared.empty() && declared[i].type)) continue;
    if (Widens(columns[i].type, known->type)) columns[i].type = known->type;
  }
}

void AssignFields(std::vector<TableColumn>& columns, const catalog::Table& table) {
  catalog::FieldId next = table.next_field;
  for (TableColumn& column : columns) {
    const auto known = std::ranges::find(table.columns, column.name, &TableColumn::name);
    const bool kept = known != table.columns.end() && Widens(known->type, column.type);
    column.field = kept ? known->field : next++;
    if (kept && column.comment.empty()) column.comment = known->comment;
  }
}

PlanPtr Converted(const PlanPtr& query, const std::vector<TableColumn>& columns,
                  const Conventions& conventions) {
  Assignments values;
  for (size_t i = 0; i < columns.size(); ++i) {
    values.push_back(
        Assign(Cast(Ref(query->columns[i]), columns[i].type, CastMode::kImplicit, conventions)));
  }
  return MakeProject(query, values);
}

// Throws if a dynamic Iceberg table reads what its cluster does not have. For a local table, gives
// the first source whose changes it cannot read.
std::optional<delta::Obstacle> CheckSources(const catalog::Object& table,
                                            const std::vector<TableId>& sources,
                                            const catalog::Catalog& catalog) {
  const catalog::IcebergLocation* own = table.iceberg();
  for (const TableId id : sources) {
    const catalog::Object& source = catalog.Get(id);
    const catalog::IcebergLocation* location = source.iceberg();
    if (own == nullptr && location != nullptr)
      return delta::Obstacle{"the Iceberg table " + catalog.QualifiedName(source)};
    if (own == nullptr || (location != nullptr && location->warehouse == own->warehouse)) continue;
    throw Error(ErrorCode::kCompilation,
                fmt::format("a dynamic Iceberg table reads only Iceberg tables of its warehouse, "
                            "{}, and {} is not one",
                            own->warehouse, catalog.QualifiedName(source)),
                table.dynamic()->query_position);
  }
  return std::nullopt;
}

std::string WhyFull(const PlanPtr& query, catalog::RefreshMode mode,
                    std::optional<delta::Obstacle> obstacle) {
  if (mode == catalog::RefreshMode::kFull) return "REFRESH_MODE = FULL was asked for";
  if (!obstacle) obstacle = delta::FindObstacle(query);
  if (!obstacle) return "";
  if (mode != catalog::RefreshMode::kAuto) {
    throw Error(ErrorCode::kNotIncremental,
                fmt::format("this query cannot be refreshed incrementally because of {}; use "
                            "REFRESH_MODE = AUTO or FULL",
                            obstacle->construct),
                obstacle->position);
  }
  const auto [line, column] = obstacle->position;
  return "the query uses " + obstacle->construct +
         (line > 0 ? fmt::format(" at line {}, column {}", line, column) : "");
}

SortKeys BindClusterKeys(const catalog::Table& table, const Compiled& compiled,
                         const BindContext& context) {
  std::vector<NamedColumn> columns;
  for (size_t i = 0; i < compiled.columns.size(); ++i) {
    columns.push_back({compiled.columns[i].name, compiled.stages.back().plan->columns[i]});
  }
  SortKeys keys;
  for (const std::string& key : table.cluster_by) {
    try {
      keys.push_back({BindScalar(*sql::ParseExpression(key), columns, context)});
    } catch (const Error& error) {
      throw Error(error.code(), fmt::format("in the clustering key {}: {}", key, error.cause()));
    }
  }
  return keys;
}

FrozenPredicate BindFrozen(const catalog::DynamicDefinition& definition,
                           const std::vector<TableColumn>& columns, Environment& environment) {
  try {
    return {definition.frozen_where, columns, definition.conventions(), environment};
  } catch (const Error& error) {
    throw Error(ErrorCode::kFrozen,
                fmt::format("in FROZEN WHERE ({}): {}", definition.frozen_where, error.cause()));
  }
}

std::vector<TableId> ScannedTables(const PlanPtr& query) {
  std::set<TableId> tables;
  VisitPlans(query, [&](const Plan& plan) {
    if (const auto* scan = plan.As<Scan>()) tables.insert(scan->table);
  });
  return {tables.begin(), tables.end()};
}

}  // namespace

Compiled Compile(const catalog::Object& table, const catalog::Catalog& catalog, Staging& staging) {
  const catalog::DynamicDefinition& definition = *table.dynamic();
  const catalog::SearchPath path = catalog.PathOf(table);
  RefreshEnvironment environment(table, catalog, path, staging);
  const BindContext context = {catalog, path, definition.conventions(), environment};
  const BoundQuery bound =
      BindQuery(*sql::ParseQuery(definition.query, definition.query_position), context);

  Compiled compiled;
  compiled.columns = OutputColumns(bound, definition.declared_columns, definition.query_position);
  compiled.reads_secrets = environment.reads_secrets();
  compiled.on_cluster = table.iceberg() != nullptr;
  if (compiled.on_cluster) UseIcebergTypes(compiled.columns, definition.query_position);
  KeepWiderTypes(compiled.columns, table.table());
  AssignFields(compiled.columns, table.table());
  compiled.query = BreakTies(Prune(Converted(bound.plan, compiled.columns, context.conventions)));
  if (definition.configured_mode == catalog::RefreshMode::kIncremental ||
      definition.configured_mode == catalog::RefreshMode::kAdaptive) {
    compiled.query = SettleSelectedPythonCalls(compiled.query);
  }
  compiled.sources = ScannedTables(compiled.query);
  const std::optional<delta::Obstacle> remote = CheckSources(table, compiled.sources, catalog);
  compiled.reads_iceberg = compiled.on_cluster || remote;
  compiled.full_reason = WhyFull(compiled.query, definition.configured_mode, remote);
  const auto identity = compiled.on_cluster ? delta::Identity::kValues : delta::Identity::kRowIds;
  compiled.stages = compiled.incremental() ? delta::CutIntoStages(compiled.query, identity)
                                           : delta::Stages{delta::FullStage(compiled.query)};
  compiled.cluster_keys = BindClusterKeys(table.table(), compiled, context);
  compiled.fingerprint = FingerprintOf(compiled);
  compiled.clock_readings = delta::ClockReadings(compiled.query);
  if (!definition.frozen_where.empty())
    compiled.frozen = BindFrozen(definition, compiled.columns, environment);
  return compiled;
}

void UseIcebergTypes(std::vector<TableColumn>& columns, Position position) {
  for (TableColumn& column : columns) {
    const std::optional<Type> type = engine::IcebergType(column.type);
    if (!type) {
      throw Unsupported(fmt::format("in an Iceberg table, the type {} of the column {}",
                                    ToString(column.type), catalog::QuoteIfNeeded(column.name)),
                        position);
    }
    column.type = *type;
  }
}

std::string FingerprintOf(const Compiled& compiled) {
  std::vector<PlanPtr> parts;
  for (const delta::Stage& stage : compiled.stages) parts.push_back(stage.plan);
  Row fields = {compiled.incremental()};
  for (const TableColumn& column : compiled.columns) fields.emplace_back(column.field);
  std::vector<Type> types(fields.size(), Type::Counter());
  parts.push_back(MakeConstantRows(types, {fields}));
  return Fingerprint(MakePlan({UnionAll{}, std::move(parts), {}}));
}

FrozenPredicate FrozenPredicateOf(const catalog::Object& table, Staging& staging) {
  const catalog::Catalog nothing;
  RefreshEnvironment environment(table, nothing, {}, staging);
  return BindFrozen(*table.dynamic(), table.table().columns, environment);
}

SortKeys StorageOrder(const catalog::Object& table, const catalog::Catalog& catalog,
                      Staging& staging) {
  const catalog::SearchPath path = catalog.PathOf(table);
  RefreshEnvironment environment(table, catalog, path, staging);
  const std::string time_zone = table.dynamic() != nullptr ? table.dynamic()->time_zone : "UTC";
  return store::ClusterOrder(table.table(), {catalog, path, time_zone, environment});
}

}  // namespace firn::refresh
