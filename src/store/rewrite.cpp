#include "store/rewrite.h"

#include <algorithm>

#include "plan/build.h"
#include "plan/walk.h"
#include "sql/parse.h"
#include "store/layout.h"
#include "store/store.h"

namespace firn::store {
namespace {

using namespace plan;

// What `conversion` makes of a generation's live or removed rows, and then their hidden fields.
PlanPtr ConvertedRows(const Plan& conversion, const Fields& hidden, const Generation& generation,
                      bool removed) {
  Plan scan = *conversion.input();
  Assignments values = AssignmentsOf(conversion);
  for (const Field& field : hidden) {
    std::get<Scan>(scan.node).fields.push_back(field.id);
    values.push_back(Assign(Ref(scan.columns.emplace_back(NewColumn(field.type)))));
  }
  return MakeProject(ReadWhole(scan, generation, removed), values);
}

// Those that `conversion` passes on as they are.
std::vector<FieldId> StillNarrow(const Fields& fields, const Plan& conversion,
                                 const Generation& generation) {
  const Plan& scan = *conversion.input();
  std::vector<FieldId> narrow;
  for (size_t i = 0; i < fields.size(); ++i) {
    const auto* ref = conversion.As<Project>()->exprs[i]->As<ColumnRef>();
    if (ref == nullptr) continue;
    const auto place = std::ranges::find(scan.columns, ref->id, &Column::id) - scan.columns.begin();
    if (std::ranges::count(generation.narrow, scan.As<Scan>()->fields[place]) > 0)
      narrow.push_back(fields[i].id);
  }
  return narrow;
}

}  // namespace

ExprPtr BindClusterKey(const sql::Expr& key, const catalog::Table& table,
                       const BindContext& context) {
  std::vector<NamedColumn> columns;
  for (const catalog::TableColumn& column : table.columns)
    columns.push_back({column.name, {-column.field, column.type}});
  return BindScalar(key, columns, context);
}

SortKeys ClusterOrder(const catalog::Table& table, const BindContext& context) {
  SortKeys order;
  for (const std::string& key : table.cluster_by)
    order.push_back({BindClusterKey(*sql::ParseExpression(key), table, context)});
  return order;
}

PlanPtr InOrder(const PlanPtr& rows, const std::vector<FieldId>& fields, const SortKeys& order) {
  if (order.empty()) return rows;
  Substitution columns;
  for (size_t i = 0; i < fields.size(); ++i) columns[-fields[i]] = Ref(rows->columns[i]);
  SortKeys keys = order;
  for (SortKey& key : keys) key.expr = Substitute(key.expr, columns);
  return MakeSort(rows, {keys});
}

bool IsWorn(const TableState& state, Effort effort) {
  constexpr int64_t kFewDeadRows = 100'000;
  if (state.iceberg) return false;
  const int64_t dead = state.head.total_removed - state.current().removed_before;
  const int64_t rows = state.head.rows();
  return dead > (effort == Effort::kThorough ? rows / 100 : std::max(kFewDeadRows, rows / 4));
}

void Rewrite(TableId table, const SortKeys& order, Transaction& transaction) {
  TableState state = transaction.snapshot().Table(table);
  Generation& generation = state.generations.back();
  const Generation old = generation;
  generation.sealed.clear();
  ++generation.rewrites;
  generation.removed_before = state.head.total_removed;

  engine::Connection& connection = transaction.channel().connection();
  const Fields fields = StoredFields(generation);
  const SortKeys as_inserted = {{Ref({-kRowId.id, kRowId.type})}};
  CreateLiveTable(connection, generation, engine::Lifetime::kDurable);
  connection.Insert(LiveTable(generation), FieldNames(IdsOf(fields)),
                    InOrder(ReadWhole(*MakeScan(table, fields), old, false), IdsOf(fields),
                            order.empty() ? as_inserted : order));
  DropLiveTables(connection, old);
  transaction.PutState(table, std::move(state));
}

void Convert(const Fields& fields, const PlanPtr& rows, Transaction& transaction) {
  const TableId table = rows->input()->As<Scan>()->table;
  engine::Connection& connection = transaction.channel().connection();
  TableState state = transaction.snapshot().Table(table);
  for (Generation& generation : state.generations) {
    const Generation copy = {.id = transaction.channel().store().NewId(),
                             .first_version = generation.first_version,
                             .fields = fields,
                             .removed_before = state.head.total_removed,
                             .narrow = StillNarrow(fields, *rows, generation)};
    CreateTables(connection, copy, engine::Lifetime::kDurable);
    for (const bool removed : {false, true}) {
      const Fields hidden =
          removed ? Fields{kRowId, kVersion, kRemovedIn} : Fields{kRowId, kVersion};
      connection.Insert(removed ? RemovedTable(copy) : LiveTable(copy),
                        FieldNames(IdsOf(Concat(fields, hidden))),
                        ConvertedRows(*rows, hidden, generation, removed));
    }
    DropTables(connection, generation);
    generation = copy;
  }
  transaction.PutState(table, std::move(state));
}

void Accommodate(TableId table, const Fields& fields, Transaction& transaction) {
  for (const Field& field : fields) {
    const Fields& stored = transaction.snapshot().Table(table).current().fields;
    if (std::ranges::count(stored, field.id, &Field::id) == 0) transaction.AddField(table, field);
  }
  const Fields stored = transaction.snapshot().Table(table).current().fields;
  Fields wanted = stored;
  for (const Field& field : fields) *std::ranges::find(wanted, field.id, &Field::id) = field;
  if (wanted == stored) return;
  const PlanPtr rows = MakeScan(table, stored);
  Assignments values;
  for (size_t i = 0; i < wanted.size(); ++i)
    values.push_back(Assign(Widen(Ref(rows->columns[i]), wanted[i].type)));
  Convert(wanted, MakeProject(rows, values), transaction);
}

}  // namespace firn::store
