#include "store/iceberg/cluster_session.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/letter_case.h"
#include "base/log/log.h"
#include "base/text.h"
#include "base/utf8.h"
#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"
#include "store/iceberg/placement.h"
#include "store/store.h"
#include "store/transaction.h"

namespace firn::store {
namespace {

using namespace plan;

catalog::ClusterAccess AccessOf(const std::string& warehouse, const catalog::Catalog& catalog) {
  const auto* object = catalog.Find(catalog::kAccount, catalog::NameSpace::kWarehouse, warehouse);
  const auto access =
      object != nullptr ? object->As<catalog::Warehouse>()->cluster() : std::nullopt;
  if (access) return *access;
  throw Error(ErrorCode::kNotFound,
              fmt::format("an Iceberg table needs the warehouse {}, which {}", warehouse,
                          object != nullptr ? "no longer has ENGINE = 'TRINO'" : "does not exist"));
}

std::u32string AsOnCluster(const std::string& name) {
  std::u32string letters = ToCodePoints(name);
  std::ranges::transform(letters, letters.begin(), ToLower);
  return letters;
}

bool GivesOneRow(const Plan& plan) {
  const auto* aggregate = plan.As<Aggregate>();
  return aggregate != nullptr ? aggregate->keys.empty()
                              : plan.As<Project>() != nullptr && GivesOneRow(*plan.input());
}

// Roughly, the length of the row in a statement.
size_t TextSize(const Row& row) {
  constexpr size_t kCellSize = 70;
  size_t size = kCellSize;
  for (const Value& value : row) {
    const auto* text = std::get_if<std::string>(&value.data());
    size += kCellSize + (text != nullptr ? 2 * text->size() : 0);
  }
  return size;
}

}  // namespace

ClusterSession::ClusterSession(TableId table, Transaction& transaction)
    : table_(table),
      transaction_(transaction),
      location_(storage().location),
      cluster_(engine::ConnectToCluster(
          {location_.warehouse, AccessOf(location_.warehouse, transaction.catalog()), location_.tag,
           [this] {
             if (!closing_) transaction_.channel().ThrowIfCancelled();
           },
           [this] { return transaction_.channel().connection().withholds_values; }})) {}

void ClusterSession::WithholdValues() { transaction_.WithholdValues(); }

// The next writer of the table takes over any work table that is left, as it uses the same names.
ClusterSession::~ClusterSession() {
  closing_ = true;
  try {
    for (const engine::IcebergName& table : work_tables_) cluster_->Drop(table);
    if (!undoes_creation_) return;
    DropHelpers();
    cluster_->Drop(location_.name);
  } catch (const std::exception& error) {
    if (undoes_creation_) LogFailure("the table " + location_.name.text() + " was left", error);
  }
}

const IcebergStorage& ClusterSession::storage() const {
  return transaction_.snapshot().Table(table_).iceberg.value();
}

engine::Cluster& ClusterSession::writer() {
  if (writing_) return *cluster_;
  if (transaction_.channel().store().is_scratch())
    throw Unsupported("writing to a cluster from a --scratch copy");
  cluster_->StopStrays();
  writing_ = true;
  return *cluster_;
}

PlanPtr ClusterSession::Prepare(const PlanPtr& plan) {
  const PlanPtr resolved =
      ResolveIcebergScans(Prune(WithOrderedLimits(plan)), location_.warehouse, transaction_);
  const PlanPtr sent = ReplaceTopmost(resolved, [&](const PlanPtr& part) -> PlanPtr {
    if (WarehousesIn(part).contains(location_.warehouse))
      return part->As<Recursion>() != nullptr ? part : nullptr;
    return FreeColumns(part).empty() ? Send(part) : nullptr;
  });
  return FoldConstants(sent, transaction_);
}

PlanPtr ClusterSession::Send(const PlanPtr& local) {
  // Trino takes statements of a million characters, and one may read the rows several times.
  constexpr size_t kInlineSize = 100'000;
  constexpr size_t kBatchSize = 800'000;
  if (const auto* values = local->As<Values>(); values != nullptr && values->rows.empty())
    return local;
  std::vector<Type> types;
  for (const Column& column : local->columns) types.push_back(column.type);
  std::vector<std::vector<Row>> batches(1);
  size_t size = 0;
  transaction_.Query(local, [&](Row row) {
    row.resize(types.size());
    size += TextSize(row);
    if (size > batches.size() * kBatchSize && !batches.back().empty()) batches.emplace_back();
    batches.back().push_back(std::move(row));
  });
  if (size <= kInlineSize || types.empty()) {
    std::vector<Row> all;
    for (const std::vector<Row>& batch : batches) all = Concat(std::move(all), batch);
    return MakeRename(MakeConstantRows(types, all), local->columns);
  }
  const engine::IcebergTable work = WorkTableFor(local->columns);
  writer().Replace(work, MakeConstantRows(types, batches[0]));
  for (size_t i = 1; i < batches.size(); ++i)
    writer().Insert(work, MakeConstantRows(types, batches[i]));
  return MakeRename(cluster_->Read(work, std::nullopt), local->columns);
}

engine::IcebergName ClusterSession::NewWorkTable() {
  writer();
  return work_tables_.emplace_back(
      HelperTableName(location_, fmt::format("work{}", work_tables_.size())));
}

engine::IcebergTable ClusterSession::WorkTableFor(const Columns& columns) {
  engine::IcebergTable table{NewWorkTable()};
  for (const Column& column : columns)
    table.columns.push_back({fmt::format("c{}", table.columns.size()), column.type});
  return table;
}

Staged ClusterSession::Stage(const PlanPtr& plan) {
  const PlanPtr rows = Prepare(plan);
  const engine::IcebergTable work = WorkTableFor(plan->columns);
  const int64_t count = writer().Replace(work, rows).rows;
  return {MakeRename(cluster_->Read(work, std::nullopt), plan->columns), count};
}

std::vector<Row> ClusterSession::Rows(const PlanPtr& plan) {
  std::vector<Row> rows;
  cluster_->Query(Prepare(plan), [&](Row row) { rows.push_back(std::move(row)); });
  if (rows.empty() && GivesOneRow(*plan)) {
    throw Error(
        ErrorCode::kStorage,
        fmt::format("the cluster of the warehouse {} answered a query of totals with no row",
                    location_.warehouse));
  }
  return rows;
}

engine::Difference ClusterSession::Subtract(const RowChange& change) {
  if (change.empty()) return {};
  const RowChange prepared = {change.went ? Prepare(change.went) : nullptr,
                              change.came ? Prepare(change.came) : nullptr};
  return writer().Subtract(prepared, NewWorkTable());
}

void ClusterSession::Create() {
  writer().Create(AsEngineTable(storage()));
  undoes_creation_ = true;
  transaction_.AfterCommit([this] { undoes_creation_ = false; });
}

int64_t ClusterSession::Insert(const PlanPtr& rows) {
  const PlanPtr prepared = Prepare(rows);
  const int64_t count = writer().Insert(AsEngineTable(storage()), prepared).rows;
  transaction_.NoteIcebergWrite(table_, {.added = count});
  return count;
}

engine::ChangeSize ClusterSession::Change(const RowChange& change) {
  if (change.went) RequireAllColumnsKnown();
  const engine::Difference difference = Subtract(change);
  if (difference.size.empty()) return {};
  writer().Apply(AsEngineTable(storage()), difference);
  transaction_.NoteIcebergWrite(table_, difference.size);
  return difference.size;
}

void ClusterSession::Clear(int64_t rows) {
  writer().Clear(location_.name);
  transaction_.NoteIcebergWrite(table_, {.removed = rows});
}

// Rows are told apart by their values, and an update writes whole rows.
void ClusterSession::RequireAllColumnsKnown() {
  for (const engine::PhysicalColumn& column : cluster_->Describe(location_.name)) {
    const auto is_it = [&](const catalog::TableColumn& known) {
      return AsOnCluster(known.name) == AsOnCluster(column.name);
    };
    if (std::ranges::any_of(storage().columns, is_it)) continue;
    throw Error(ErrorCode::kUnsupported,
                fmt::format("rows of {} cannot be updated or deleted through Firn, which does not "
                            "have its column {}",
                            location_.name.text(), column.name));
  }
}

void ClusterSession::DropHelpers() {
  const engine::IcebergName prefix = HelperTableName(location_, "");
  for (const std::string& table : cluster_->TablesIn(prefix.schema)) {
    if (table.starts_with(prefix.table)) cluster_->Drop({prefix.schema, table});
  }
}

void ClusterSession::Purge() {
  writer();
  DropHelpers();
  const auto uses_it_too = [&](const catalog::Object* other) {
    return other->id != table_ && other->iceberg() != nullptr &&
           other->iceberg()->name == location_.name;
  };
  if (location_.managed && std::ranges::none_of(transaction_.catalog().All(), uses_it_too))
    cluster_->Drop(location_.name);
}

engine::IcebergName HelperTableName(const catalog::IcebergLocation& location,
                                    const std::string& role) {
  return {location.name.schema, fmt::format("firn_{}_{}", location.tag, role)};
}

IcebergStorage WithOnly(const std::vector<FieldId>& fields, IcebergStorage storage) {
  std::erase_if(storage.columns, [&](const catalog::TableColumn& column) {
    return std::ranges::count(fields, column.field) == 0;
  });
  return storage;
}

engine::IcebergTable AsEngineTable(const IcebergStorage& storage) {
  engine::IcebergTable table{storage.location.name};
  for (const catalog::TableColumn& column : storage.columns)
    table.columns.push_back({column.name, column.type});
  return table;
}

}  // namespace firn::store
