#include "session/dynamic/imported_rows.h"

#include <algorithm>
#include <sstream>

#include "base/value_text.h"
#include "plan/build.h"
#include "refresh/compile.h"
#include "refresh/frozen/frozen_rows.h"
#include "refresh/frozen/region.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/object_lookup.h"
#include "session/frozen/audit.h"
#include "session/frozen/region_change.h"
#include "session/iceberg/tables.h"
#include "sql/option_value.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

constexpr std::string_view kRowsFrom = "ROWS_FROM";

// One in the future would close periods early, and draw the data timestamps of others after it.
Instant PastInstant(std::string_view text, const sql::Option& option, StatementContext& context) {
  Instant instant = 0;
  try {
    instant = ParseInstant(text, TimeZone::Named("UTC"));
  } catch (const Error& error) {
    throw error.At(option.value_position);
  }
  if (instant > context.now()) sql::FailOptionValue(option, "a time that is not in the future");
  return instant;
}

// The query may have stopped working before the export, and the rows are kept all the same.
std::string CheckImportedQuery(const catalog::Object& table, store::RefreshProgress& progress,
                               Position position, StatementContext& context) {
  std::optional<refresh::Compiled> compiled;
  try {
    compiled = refresh::Compile(table, context.catalog(), context.transaction());
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kCancelled) throw;
    return " Warning: its refreshes will fail: " + error.cause() + ".";
  }
  progress.full_reason = compiled->full_reason;
  return CheckRegion(*compiled, position, context);
}

store::RegionState RegionAsOf(const std::vector<Instant>& instants, const catalog::Object& table,
                              store::Transaction& transaction) {
  const plan::FrozenPredicate predicate = refresh::FrozenPredicateOf(table, transaction);
  store::RegionState region = refresh::StartRegion(predicate, instants.front(), transaction);
  for (const Instant instant : instants)
    refresh::AdvanceRegion(predicate, instant, region, transaction);
  return region;
}

std::vector<size_t> PlacesOfColumns(const sql::Option& option, const catalog::Table& table) {
  std::vector<size_t> places;
  for (const std::string& name : sql::ParseNameList(option.value)) {
    const auto found = std::ranges::find(table.columns, name, &catalog::TableColumn::name);
    const auto place = static_cast<size_t>(found - table.columns.begin());
    if (found == table.columns.end() || std::ranges::count(places, place) > 0)
      sql::FailOptionValue(option, "a list of different columns of the table in ROWS_FROM");
    places.push_back(place);
  }
  return places;
}

// The late ones get the last fields, as if they had been added one by one.
void CopyColumns(const ImportedRows& rows, catalog::Table& table) {
  for (const catalog::TableColumn& column : rows.source.table().columns) {
    const bool is_late = std::ranges::count(rows.late_columns, table.columns.size()) > 0;
    table.columns.push_back({.field = is_late ? 0 : table.next_field++,
                             .name = column.name,
                             .type = column.type,
                             .comment = column.comment});
  }
  for (const size_t place : rows.late_columns) table.columns[place].field = table.next_field++;
}

// Oldest first. A row counts as older than each late column from which on it has only NULLs.
std::vector<store::LateFields> CopyRows(const ImportedRows& rows, const catalog::Object& table,
                                        store::Transaction& transaction) {
  std::vector<store::LateFields> late;
  for (size_t had = 0; had <= rows.late_columns.size(); ++had) {
    const plan::PlanPtr all = store::MakeScan(rows.source.id, store::FieldsOf(rows.source.table()));
    const auto value = [&](size_t age) { return plan::Ref(all->columns[rows.late_columns[age]]); };
    plan::Exprs tests;
    for (size_t age = had; age < rows.late_columns.size(); ++age)
      tests.push_back(plan::IsNull(value(age)));
    if (had > 0) {
      tests.push_back(plan::IsNotNull(value(had - 1)));
      late.push_back({table.table().columns[rows.late_columns[had - 1]].field,
                      transaction.channel().store().engine().next_row_id()});
    }
    transaction.Insert(table.id, store::IdsOf(store::FieldsOf(table.table())),
                       plan::MakeFilter(all, plan::And(tests)));
  }
  return late;
}

}  // namespace

bool ImportsRows(const sql::Options& options) {
  return std::ranges::any_of(
      options, [](const sql::Option& option) { return option.name.name == kRowsFrom; });
}

ImportedRows TakeImportedRows(sql::Options& options, StatementContext& context) {
  const sql::Option from = TakeOption(kRowsFrom, options).value();
  const sql::ObjectName name{.parts = sql::ParseName(from.value), .position = from.value_position};
  ImportedRows rows{
      context.Resolve(catalog::NameSpace::kRelation, name, catalog::privilege::kSelect)};
  RequireKind(rows.source, sql::ObjectKind::kTable, name.position);
  if (const auto option = TakeOption("DATA_TIMESTAMP", options))
    rows.data_timestamp = PastInstant(option->value, *option, context);
  if (const auto option = TakeOption("FROZEN_AS_OF", options)) {
    std::istringstream list(option->value);
    for (std::string text; std::getline(list, text, ',');)
      rows.frozen_as_of.push_back(PastInstant(text, *option, context));
  } else if (rows.data_timestamp) {
    rows.frozen_as_of = {*rows.data_timestamp};
  }
  if (const auto option = TakeOption("LATE_COLUMNS", options))
    rows.late_columns = PlacesOfColumns(*option, rows.source.table());
  return rows;
}

std::string ImportRows(const ImportedRows& rows, const sql::ClusterBy& cluster_by,
                       catalog::Object& table, Position position, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  catalog::Table& details = table.table();
  CopyColumns(rows, details);
  SetClusterKeys(cluster_by, details, context);
  transaction.Put(table);
  transaction.CreateTable(table.id, store::FieldsOf(details));
  std::vector<store::LateFields> late = CopyRows(rows, table, transaction);

  store::RefreshProgress progress{.data_timestamp = rows.data_timestamp,
                                  .last_field = details.next_field - 1};
  std::string status = CheckImportedQuery(table, progress, position, context);
  const std::string& predicate = details.dynamic->frozen_where;
  if (!predicate.empty() && !rows.frozen_as_of.empty()) {
    progress.region = RegionAsOf(rows.frozen_as_of, table, transaction);
    progress.region->late_fields = std::move(late);
  }
  transaction.PutProgress(table.id, progress);
  status += ChangeRegion(nullptr, table, context);
  if (!progress.region) return status;
  const int64_t frozen = refresh::CountRows(refresh::FrozenRows(table, transaction), transaction);
  RecordFrozenEvent(table.id, context.catalog().QualifiedName(table),
                    {.action = "BACKFILL", .new_predicate = predicate, .rows = frozen}, context);
  return status;
}

}  // namespace firn::session
