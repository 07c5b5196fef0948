#include "session/iceberg/tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/secret.h"
#include "base/text.h"
#include "plan/build.h"
#include "plan/walk.h"
#include "sql/option_value.h"
#include "store/iceberg/cluster_session.h"
#include "store/iceberg/placement.h"

namespace firn::session {
namespace {

using catalog::TableColumn;

// What every Iceberg catalog takes as a name.
std::string PlainName(const std::string& name) {
  constexpr size_t kLongest = 64;
  std::string plain = AsciiLower(name).substr(0, kLongest);
  std::ranges::replace_if(
      plain, [](char c) { return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); }, '_');
  return plain;
}

// In Trino, a name with a $ is that of a table of metadata.
catalog::IcebergName GivenName(const sql::Option& option, const std::string& usual_schema) {
  const std::string text = AsciiLower(option.value);
  const size_t dot = text.rfind('.');
  catalog::IcebergName name = {dot != std::string::npos ? text.substr(0, dot) : usual_schema,
                               text.substr(dot + 1)};
  const auto is_barred = [](unsigned char c) { return c < ' ' || c == '$' || c == '/'; };
  if (name.schema.empty() || name.table.empty() || name.schema.starts_with('.') ||
      std::ranges::any_of(text, is_barred))
    sql::FailOptionValue(option, "'schema.table' or 'table', without $ or /");
  return name;
}

bool HasCluster(const std::string& warehouse, const catalog::Catalog& catalog) {
  const auto* object = catalog.Find(catalog::kAccount, catalog::NameSpace::kWarehouse, warehouse);
  return object != nullptr && object->As<catalog::Warehouse>()->cluster();
}

}  // namespace

std::optional<sql::Option> TakeOption(std::string_view name, sql::Options& options) {
  const auto found = std::ranges::find_if(
      options, [&](const sql::Option& option) { return option.name.name == name; });
  if (found == options.end()) return std::nullopt;
  sql::Option option = *found;
  options.erase(found);
  return option;
}

std::string WarehouseOption(const std::optional<sql::Option>& option, StatementContext& context) {
  if (!option) return "";
  sql::ObjectName name{.parts = {option->value}, .position = option->value_position};
  if (context.TryResolve(catalog::NameSpace::kWarehouse, name) == nullptr)
    name.parts = {AsciiUpper(option->value)};
  return context.Resolve(catalog::NameSpace::kWarehouse, name, catalog::privilege::kUsage).name;
}

void PlaceTable(const sql::CreateHead& head, const std::string& warehouse,
                const std::optional<sql::Option>& name, const Creation& creation,
                catalog::Object& table, StatementContext& context) {
  const Position position = head.name.position;
  const catalog::IcebergLocation* before =
      creation.alters() ? creation.existing()->iceberg() : nullptr;
  if (creation.alters() && head.iceberg != (before != nullptr)) {
    throw Error(ErrorCode::kCompilation,
                "CREATE OR ALTER cannot change whether a table is an ICEBERG table", position);
  }
  if (!head.iceberg) return;
  if (warehouse.empty()) throw Error(ErrorCode::kCompilation, "missing option WAREHOUSE", position);
  // A name of Firn's own choice is new each time, so a table that is replaced can be undropped.
  constexpr size_t kTagDigits = 8;
  const std::string tag = AsciiLower(NewSecret()).substr(0, kTagDigits);
  const std::string schema = PlainName(context.catalog().Get(table.parent).name);
  catalog::IcebergLocation location = {
      warehouse,
      name ? GivenName(*name, schema)
           : catalog::IcebergName{schema, PlainName(table.name) + "_" + tag},
      !name, tag};
  if (before != nullptr && name && location.name != before->name) {
    throw Error(ErrorCode::kCompilation, "CREATE OR ALTER cannot change CATALOG_TABLE_NAME",
                name->value_position);
  }
  table.table().iceberg = before != nullptr ? *before : location;
  RequireFittingWarehouse(table, warehouse, position, context.catalog());
}

void RequireFittingWarehouse(const catalog::Object& table, const std::string& warehouse,
                             Position position, const catalog::Catalog& catalog) {
  const catalog::IcebergLocation* location = table.iceberg();
  std::string fault;
  if (location == nullptr && HasCluster(warehouse, catalog)) {
    fault = fmt::format(
        "the warehouse {} is a cluster, which refreshes only a DYNAMIC ICEBERG TABLE", warehouse);
  } else if (location != nullptr && !HasCluster(warehouse, catalog)) {
    fault = fmt::format("an Iceberg table needs a warehouse with ENGINE = 'TRINO', and {} has none",
                        warehouse);
  } else if (location != nullptr && location->warehouse != warehouse) {
    fault = fmt::format("an Iceberg table stays on its warehouse, {}", location->warehouse);
  }
  if (!fault.empty()) throw Error(ErrorCode::kCompilation, fault, position);
}

std::string AdoptIcebergColumns(catalog::Object& object, StatementContext& context) {
  catalog::Table& table = object.table();
  store::Transaction& transaction = context.transaction();
  transaction.PutIcebergStorage(object.id, {*table.iceberg});
  const std::vector<TableColumn> known = std::exchange(table.columns, {});
  std::vector<std::string> left_out;
  for (const auto& column :
       transaction.ClusterOf(object.id).reader().Describe(table.iceberg->name)) {
    const auto old = std::ranges::find(known, column.name, &TableColumn::name);
    if (column.type.Is(TypeKind::kNull)) {
      left_out.push_back(catalog::QuoteIfNeeded(column.name));
    } else if (old != known.end() && Widens(old->type, column.type)) {
      table.columns.emplace_back(*old).type = column.type;
    } else {
      table.columns.push_back({table.next_field++, column.name, column.type});
    }
  }
  if (table.columns.empty()) throw Unsupported("an Iceberg table with only nested or UUID columns");
  transaction.PutIcebergStorage(object.id, {*table.iceberg, table.columns});
  if (left_out.empty()) return "";
  return fmt::format(
      " Warning: Firn cannot read the types of these columns, and leaves them out: {}.",
      JoinText(left_out, ", "));
}

void CreateIcebergStorage(const catalog::Object& table, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  transaction.PutIcebergStorage(table.id, {*table.iceberg(), table.table().columns});
  if (!context.rehearsing()) transaction.ClusterOf(table.id).Create();
}

void RequireClusterCanRefresh(const refresh::Compiled& compiled, Position position,
                              StatementContext& context) {
  if (!compiled.on_cluster) return;
  plan::PlanPtr rows = compiled.query;
  if (compiled.frozen) rows = plan::MakeFilter(rows, compiled.frozen->AtClock(rows->columns));
  try {
    store::RequireRunsOnCluster(plan::BindClock(rows, context.now()), context.transaction());
  } catch (const Error& error) {
    throw error.At(position);
  }
}

}  // namespace firn::session
