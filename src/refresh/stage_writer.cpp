#include "refresh/stage_writer.h"

#include <algorithm>
#include <utility>

#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "store/rewrite.h"

namespace firn::refresh {
namespace {

using plan::Concat;
using plan::PlanPtr;

// Above any field that a column will have.
constexpr plan::FieldId kFirstHiddenField = 1'000'000'000;
// Up to here a difference is always worth passing on row by row.
constexpr int64_t kSmallDifference = 10'000;

// The rules pass on every column that might be wanted, and an engine pays for each when it plans.
class PruningStaging : public plan::Staging {
 public:
  explicit PruningStaging(plan::Staging& inner) : inner_(inner) {}

  plan::Staged Stage(const PlanPtr& rows) override { return inner_.Stage(plan::Prune(rows)); }
  std::vector<Row> Rows(const PlanPtr& rows) override { return inner_.Rows(plan::Prune(rows)); }
  void WithholdValues() override { inner_.WithholdValues(); }

 private:
  plan::Staging& inner_;
};

}  // namespace

store::Fields FieldsOfStage(const Compiled& compiled, size_t index) {
  const bool last = index + 1 == compiled.stages.size();
  store::Fields fields;
  for (const plan::Column& column : compiled.stages[index].plan->columns) {
    const auto place = static_cast<plan::FieldId>(fields.size());
    plan::FieldId id = last ? kFirstHiddenField + place : place + 1;
    if (last && fields.size() < compiled.columns.size()) id = compiled.columns[place].field;
    fields.push_back({id, column.type});
  }
  return fields;
}

delta::TableChange ChangeBetween(plan::TableId table, store::Mark from, store::Mark to) {
  return {table, from.scanned(), to.scanned(), to.total_added - from.total_added,
          to.total_removed - from.total_removed};
}

StageWriter::StageWriter(const Compiled& compiled, const std::optional<store::RegionState>& region,
                         std::vector<plan::TableId> tables, delta::Interval interval,
                         store::Transaction& transaction)
    : compiled_(compiled),
      region_(region),
      active_{compiled.stages},
      tables_(std::move(tables)),
      interval_(std::move(interval)),
      transaction_(transaction) {
  if (region_)
    active_ =
        delta::KeepActiveRows(compiled.stages, IsActive(compiled.stages.back().plan->columns));
}

RowCounts StageWriter::ApplyChanges() {
  RowCounts counts;
  PruningStaging staging(transaction_);
  for (size_t i = 0; i < tables_.size(); ++i) {
    const store::Mark before = transaction_.snapshot().Table(tables_[i]).head;
    counts =
        Apply(i, delta::Maintain(active_.stages[i], Stored(i), before.rows(), interval_, staging));
    PassOn(i, before);
  }
  return counts;
}

RowCounts StageWriter::Rebuild() {
  RowCounts counts;
  for (size_t i = 0; i < tables_.size(); ++i) {
    counts = Replace(i, delta::Recompute(active_.stages[i], interval_));
    PassOn(i, {});
  }
  return counts;
}

RowCounts StageWriter::RewriteDifferences() {
  const plan::Staged fresh = transaction_.Stage(delta::Recompute(active_.stages[0], interval_));
  const int64_t stored = transaction_.snapshot().Table(tables_[0]).head.rows();
  const int64_t limit = std::max(kSmallDifference, (stored + fresh.rows) / 2);
  const auto change = delta::DiffByValue(Stored(0), fresh.plan, limit, transaction_);
  return change ? Apply(0, *change) : Replace(0, fresh.plan);
}

std::optional<int64_t> StageWriter::CountHeldBack(bool instead) const {
  if (!region_) return 0;
  std::vector<delta::Stream> ignored = active_.ignored;
  if (instead) {
    if (delta::FindObstacle(compiled_.query)) return std::nullopt;
    const delta::Stages stages = delta::CutIntoStages(compiled_.query);
    if (stages.size() > 1) return std::nullopt;
    ignored = delta::KeepActiveRows(stages, IsActive(stages[0].plan->columns)).ignored;
  }
  if (!ignored.back().plan) return std::nullopt;
  int64_t count = 0;
  for (const delta::Stream& rows : ignored) {
    if (rows.plan) count += delta::CountChanges(rows, interval_, transaction_);
  }
  return count;
}

plan::ExprPtr StageWriter::IsActive(const plan::Columns& row) const {
  return plan::IsNotTrue(compiled_.frozen->At(region_->times(), row));
}

// A table that keeps its frozen rows through a change of plan keeps the old plan's hidden fields.
// Frozen rows have no use for them, so the new plan takes any of the right type.
store::Fields StageWriter::StoredFields(size_t index) const {
  store::Fields fields = FieldsOfStage(compiled_, index);
  if (!IsLast(index)) return fields;
  store::Fields spare = transaction_.snapshot().Table(tables_[index]).current().fields;
  std::erase_if(spare, [](const store::Field& field) { return field.id < kFirstHiddenField; });
  plan::FieldId next = spare.empty() ? kFirstHiddenField : spare.back().id + 1;
  for (size_t i = compiled_.columns.size(); i < fields.size(); ++i) {
    const auto found = std::ranges::find(spare, fields[i].type, &store::Field::type);
    fields[i].id = found != spare.end() ? found->id : next++;
    if (found != spare.end()) spare.erase(found);
  }
  return fields;
}

PlanPtr StageWriter::Stored(size_t index) const {
  const PlanPtr rows = store::MakeScan(
      tables_[index], Concat(StoredFields(index), {store::kRowId, store::kVersion}));
  return region_ && IsLast(index) ? plan::MakeFilter(rows, IsActive(rows->columns)) : rows;
}

RowCounts StageWriter::ReplaceActive(const PlanPtr& rows) {
  const size_t last = tables_.size() - 1;
  store::Accommodate(tables_[last], StoredFields(last), transaction_);
  const PlanPtr all =
      store::MakeScan(tables_[last], Concat(StoredFields(last), {store::kRowId, store::kVersion}));
  const int64_t deleted = transaction_.RemoveMatching(
      plan::MakePlan({plan::Filter{IsActive(all->columns)}, {all}, all->columns}));
  return {transaction_.Insert(tables_[last], store::IdsOf(StoredFields(last)),
                              InStorageOrder(last, rows)),
          deleted};
}

PlanPtr StageWriter::InStorageOrder(size_t index, const PlanPtr& rows) const {
  const bool clustered = IsLast(index) && !compiled_.cluster_keys.empty();
  return clustered ? plan::MakeSort(rows, {compiled_.cluster_keys}) : rows;
}

RowCounts StageWriter::Replace(size_t index, const PlanPtr& rows) {
  if (region_ && IsLast(index)) return ReplaceActive(rows);
  const plan::TableId table = tables_[index];
  const store::Fields fields = FieldsOfStage(compiled_, index);
  if (const store::TableState* state = transaction_.snapshot().FindTable(table)) {
    const int64_t deleted = state->head.rows();
    return {transaction_.Overwrite(table, fields, InStorageOrder(index, rows)), deleted};
  }
  transaction_.CreateTable(table, fields);
  return {transaction_.Insert(table, store::IdsOf(fields), InStorageOrder(index, rows)), 0};
}

RowCounts StageWriter::Apply(size_t index, const delta::StageChange& change) {
  auto fields = Concat(store::IdsOf(StoredFields(index)), {plan::kRowIdField});
  RowCounts counts = {-change.hidden_updates, -change.hidden_updates};
  if (change.removed) {
    counts.deleted += transaction_.RemoveRows(tables_[index], Concat(fields, {plan::kVersionField}),
                                              change.removed);
  }
  if (change.added) {
    fields.resize(change.added->columns.size());
    counts.inserted += transaction_.Insert(tables_[index], fields,
                                           InStorageOrder(index, plan::Prune(change.added)));
  }
  return counts;
}

void StageWriter::PassOn(size_t index, store::Mark before) {
  const plan::TableId table = tables_[index];
  interval_.tables[delta::InnerTable(index)] =
      ChangeBetween(table, before, transaction_.snapshot().Table(table).head);
}

}  // namespace firn::refresh
