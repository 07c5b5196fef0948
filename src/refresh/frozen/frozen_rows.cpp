#include "refresh/frozen/frozen_rows.h"

#include <algorithm>
#include <limits>

#include "delta/maintain.h"
#include "plan/build.h"
#include "plan/op.h"
#include "plan/walk.h"

namespace firn::refresh {
namespace {

using namespace plan;

// The rows of each side that have no partner on the other, when compared in some columns only.
std::pair<PlanPtr, PlanPtr> Unmatched(const PlanPtr& stored, const PlanPtr& given,
                                      const std::vector<size_t>& places, Staging& staging) {
  const auto numbered = [&](const PlanPtr& rows, Columns& key) {
    for (const size_t place : places) key.push_back(rows->columns[place]);
    const PlanPtr copies = delta::NumberCopies(rows, key);
    key.push_back(copies->columns.back());
    return copies;
  };
  Columns stored_key;
  Columns given_key;
  const PlanPtr left = numbered(stored, stored_key);
  const PlanPtr right = numbered(given, given_key);
  const ExprPtr only_stored = IsNull(Ref(given_key.back()));
  const ExprPtr only_given = IsNull(Ref(stored_key.back()));
  const PlanPtr pairs =
      MakeJoin(Join::Kind::kFull, left, right, AllPairs(op::kSame, stored_key, given_key));
  const PlanPtr alone = staging.Stage(MakeFilter(pairs, Or({only_stored, only_given}))).plan;
  return {MakeSelect(MakeFilter(alone, only_stored), stored->columns),
          MakeSelect(MakeFilter(alone, only_given), given->columns)};
}

// The rows that were computed with the same columns, the newest first.
struct Vintage {
  int64_t first_row_id = 0;
  int64_t end_row_id = std::numeric_limits<int64_t>::max();
  std::vector<size_t> places;
};

std::vector<Vintage> VintagesOf(const catalog::Table& table,
                                const store::RefreshProgress& progress) {
  std::vector<store::LateFields> late =
      progress.region ? progress.region->late_fields : std::vector<store::LateFields>();
  late.insert(late.begin(), store::LateFields());
  std::vector<Vintage> vintages;
  store::LateFields next = {progress.last_field + 1, std::numeric_limits<int64_t>::max()};
  for (auto fields = late.rbegin(); fields != late.rend(); next = *fields++) {
    Vintage& vintage = vintages.emplace_back(Vintage{fields->first_row_id, next.first_row_id});
    for (size_t i = 0; i < table.columns.size(); ++i) {
      if (table.columns[i].field < next.first_field) vintage.places.push_back(i);
    }
  }
  return vintages;
}

// Whether a stored row is of `vintages[index]`. An Iceberg table has no row ids, so there a row
// counts as of the oldest vintage that has all its values.
ExprPtr IsOfVintage(const catalog::Object& table, const Columns& row,
                    const std::vector<Vintage>& vintages, size_t index) {
  if (table.iceberg() == nullptr) {
    const ExprPtr id = Ref(row.back());
    return And({Compare(op::kGreaterOrEqual, id, Counter(vintages[index].first_row_id)),
                Compare(op::kLess, id, Counter(vintages[index].end_row_id))});
  }
  const auto fits = [&](const Vintage& vintage) {
    Exprs absent;
    for (size_t place = 0; place + 1 < row.size(); ++place) {
      if (std::ranges::count(vintage.places, place) == 0) absent.push_back(IsNull(Ref(row[place])));
    }
    return And(absent);
  };
  if (index + 1 == vintages.size()) return fits(vintages[index]);
  return And({fits(vintages[index]), Not(fits(vintages[index + 1]))});
}

// The query's rows in the columns of the table, which may lack some that its sources have gained.
PlanPtr InTableColumns(const catalog::Table& table, const Compiled& compiled) {
  Assignments values;
  for (const catalog::TableColumn& column : table.columns) {
    const auto found =
        std::ranges::find(compiled.columns, column.field, &catalog::TableColumn::field);
    if (found == compiled.columns.end()) {
      throw Error(ErrorCode::kFrozen,
                  "the query no longer gives the column " + catalog::QuoteIfNeeded(column.name));
    }
    values.push_back(Assign(Ref(compiled.query->columns[found - compiled.columns.begin()])));
  }
  return MakeProject(compiled.query, values);
}

PlanPtr WithAction(const PlanPtr& rows, const Columns& result, const char* action) {
  Assignments values;
  for (size_t i = 0; i + 1 < result.size(); ++i)
    values.push_back(Assign(Widen(Ref(rows->columns[i]), result[i].type)));
  values.push_back(Assign(Constant(result.back().type, action)));
  return MakeProject(rows, values);
}

}  // namespace

ExprPtr FrozenCondition(const catalog::Object& table, const Columns& row,
                        store::Transaction& transaction) {
  const std::optional<store::RegionState>& region =
      transaction.snapshot().Progress(table.id).region;
  return region ? FrozenPredicateOf(table, transaction).At(region->times(), row) : Bool(false);
}

PlanPtr FrozenRows(const catalog::Object& table, store::Transaction& transaction) {
  const store::Fields fields = store::FieldsOf(table.table());
  const PlanPtr rows = table.iceberg() != nullptr
                           ? MakeExtend(store::MakeScan(table.id, fields), {Assign(Counter(0))})
                           : store::MakeScan(table.id, Concat(fields, {store::kRowId}));
  return MakeFilter(rows, FrozenCondition(table, rows->columns, transaction));
}

int64_t CountRows(const PlanPtr& rows, Staging& staging) {
  return staging
      .Rows(MakeAggregate(rows, {}, {Assign(MakeAggregateCall(op::kCount, Type::Counter()))}))[0][0]
      .int64();
}

PlanPtr FrozenDrift(const catalog::Object& table, const Compiled& compiled, Instant now,
                    store::Transaction& transaction) {
  const PlanPtr stored = FrozenRows(table, transaction);
  PlanPtr given = BindClock(InTableColumns(table.table(), compiled), now);
  given = MakeFilter(given, FrozenCondition(table, given->columns, transaction));

  const Columns result = Concat(NewColumnsLike(given->columns), {NewColumn(Type::Varchar())});
  std::vector<PlanPtr> parts;
  const std::vector<Vintage> vintages =
      VintagesOf(table.table(), transaction.snapshot().Progress(table.id));
  for (size_t i = 0; i < vintages.size(); ++i) {
    const ExprPtr within = IsOfVintage(table, stored->columns, vintages, i);
    const auto [lost, left] =
        Unmatched(MakeFilter(stored, within), given, vintages[i].places, transaction);
    parts.push_back(WithAction(lost, result, "DELETE"));
    given = left;
  }
  parts.push_back(WithAction(given, result, "INSERT"));
  return MakeUnionAll(std::move(parts), result);
}

}  // namespace firn::refresh
