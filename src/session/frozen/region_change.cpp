#include "session/frozen/region_change.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/time/moment.h"
#include "plan/build.h"
#include "plan/functions/conversion.h"
#include "plan/walk.h"
#include "refresh/frozen/frozen_rows.h"
#include "refresh/frozen/predicate_checks.h"
#include "refresh/frozen/region.h"
#include "refresh/pipelines.h"
#include "refresh/run.h"
#include "session/frozen/audit.h"
#include "sql/lexer.h"
#include "sql/table_names.h"
#include "store/iceberg/cluster_session.h"
#include "store/versions.h"

namespace firn::session {
namespace {

using catalog::Object;
using catalog::TableColumn;

const std::string& PredicateOf(const Object& table) { return table.dynamic()->frozen_where; }

void Audit(const Object& table, const FrozenEvent& event, StatementContext& context) {
  RecordFrozenEvent(table.id, context.catalog().QualifiedName(table), event, context);
}

// A row without a value there would count as active, and its replacement as late.
void RequireValuesInAllRows(const plan::FrozenPredicate& predicate, const Object& table,
                            const store::RefreshProgress& progress) {
  for (const size_t place : predicate.PlacesRead()) {
    const TableColumn& column = table.table().columns[place];
    if (column.field < progress.first_late_field()) continue;
    throw Error(
        ErrorCode::kFrozen,
        fmt::format(
            "a frozen predicate cannot read the column {} until it has been computed for every row",
            catalog::QuoteIfNeeded(column.name)));
  }
}

// The table's rows with the columns of both definitions, one for each field and type.
struct BothRows {
  plan::PlanPtr scan;
  plan::Columns before;
  plan::Columns after;
};

BothRows ScanForBoth(const Object& before, const Object& after) {
  const store::Fields old_fields = store::FieldsOf(before.table());
  const store::Fields fields = plan::Concat(store::FieldsOf(after.table()), old_fields);
  BothRows rows{store::MakeScan(after.id, fields)};
  for (const store::Field& field : old_fields)
    rows.before.push_back(rows.scan->columns[std::ranges::find(fields, field) - fields.begin()]);
  rows.after = rows.scan->columns;
  return rows;
}

std::optional<store::RegionState> NewRegion(const Object& table,
                                            const store::RefreshProgress& progress,
                                            store::Transaction& transaction) {
  if (PredicateOf(table).empty() || (!progress.data_timestamp && !progress.region))
    return std::nullopt;
  const plan::FrozenPredicate predicate = refresh::FrozenPredicateOf(table, transaction);
  RequireValuesInAllRows(predicate, table, progress);
  const Instant time = progress.data_timestamp
                           ? progress.inputs_as_of.value_or(*progress.data_timestamp)
                           : progress.region->reached;
  const store::RegionState start = refresh::StartRegion(predicate, time, transaction);
  store::RegionState region = progress.region.value_or(start);
  region.marks = start.marks;
  region.reached = start.reached;
  region.next_step = start.next_step;
  return region;
}

std::string ChangePredicate(const Object& before, const Object& after, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  const BothRows rows = ScanForBoth(before, after);
  const plan::ExprPtr was_frozen = refresh::FrozenCondition(before, rows.before, transaction);
  store::RefreshProgress progress = transaction.snapshot().Progress(after.id);
  progress.region = NewRegion(after, progress, transaction);
  transaction.PutProgress(after.id, progress);
  const plan::ExprPtr is_frozen = refresh::FrozenCondition(after, rows.after, transaction);
  const auto count = [&](const plan::ExprPtr& inside, const plan::ExprPtr& outside) {
    return refresh::CountRows(
        plan::MakeFilter(rows.scan, plan::And({inside, plan::IsNotTrue(outside)})), transaction);
  };

  FrozenEvent event{.old_predicate = PredicateOf(before), .new_predicate = PredicateOf(after)};
  if (!PredicateOf(after).empty() && refresh::Implies(was_frozen, is_frozen, transaction)) {
    event.action = PredicateOf(before).empty() ? "SET" : "WIDEN";
    event.rows = count(is_frozen, was_frozen);
    Audit(after, event, context);
    return "";
  }
  RefuseIfLocked(before, context.catalog(), "shrink or remove its frozen region");
  event.action = PredicateOf(after).empty() ? "REMOVE" : "SHRINK";
  event.rows = count(was_frozen, is_frozen);
  Audit(after, event, context);
  progress.thawed = true;
  transaction.PutProgress(after.id, std::move(progress));
  return fmt::format(" Warning: {} frozen {} thawed; the next refresh recomputes all active rows.",
                     *event.rows, *event.rows == 1 ? "row was" : "rows were");
}

void AuditDroppedColumns(const Object& before, const Object& after, StatementContext& context) {
  const bool drops = std::ranges::any_of(before.table().columns, [&](const TableColumn& column) {
    return std::ranges::count(after.table().columns, column.field, &TableColumn::field) == 0;
  });
  if (!drops || PredicateOf(before).empty()) return;
  RefuseIfLocked(before, context.catalog(), "drop a column of its frozen rows");
  const int64_t rows =
      refresh::CountRows(refresh::FrozenRows(before, context.transaction()), context.transaction());
  Audit(after, {"DROP_COLUMN", PredicateOf(before), PredicateOf(after), rows}, context);
}

// Rows from a dynamic table are complete only up to its data timestamp.
Instant CompleteUntil(const plan::PlanPtr& rows, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  Instant until = context.now();
  plan::VisitPlans(rows, [&](const plan::Plan& plan) {
    const auto* scan = plan.As<plan::Scan>();
    const store::RefreshProgress* progress =
        scan != nullptr ? transaction.snapshot().FindProgress(scan->table) : nullptr;
    if (progress == nullptr) return;
    until =
        std::min(until, progress->inputs_as_of.value_or(progress->data_timestamp.value_or(until)));
    if (scan->slice.kind != plan::Slice::Kind::kAsOf) return;
    for (const store::DatedMark& later :
         store::VersionsAfter(scan->table, scan->slice.to, transaction))
      until = std::min(until, later.since - 1);
  });
  return until;
}

plan::PlanPtr InColumnsOf(const Object& table, const plan::Relation& source, Position position) {
  const std::vector<TableColumn>& columns = table.table().columns;
  if (!std::ranges::equal(source.names, columns, {}, {}, &TableColumn::name)) {
    std::vector<std::string> names;
    for (const TableColumn& column : columns) names.push_back(column.name);
    throw Error(ErrorCode::kColumnCount,
                fmt::format("BACKFILL FROM needs the columns ({}) in that order, and found ({})",
                            fmt::join(names, ", "), fmt::join(source.names, ", ")),
                position);
  }
  plan::Assignments values;
  for (const TableColumn& column : columns) {
    const plan::ExprPtr value = plan::Ref(source.plan->columns[values.size()]);
    // Frozen rows must arrive as they are, never rounded.
    if (value->type.kind != column.type.kind || value->type.scale > column.type.scale) {
      throw Error(ErrorCode::kTypeMismatch,
                  fmt::format("BACKFILL FROM cannot put {} into the column {}, which is {}",
                              ToString(value->type), catalog::QuoteIfNeeded(column.name),
                              ToString(column.type)),
                  position);
    }
    values.push_back(plan::Assign(plan::Cast(value, column.type, plan::CastMode::kImplicit,
                                             table.dynamic()->time_zone, position)));
  }
  return plan::MakeProject(source.plan, values);
}

}  // namespace

void ApplyFrozenOptions(const sql::DynamicTableOptions& options,
                        catalog::DynamicDefinition& definition) {
  if (options.frozen_lock) definition.frozen_lock = *options.frozen_lock;
  if (options.backfill) definition.backfill_from = options.backfill->text;
  if (!options.frozen_where) return;
  if (sql::HasSubquery(*options.frozen_where->expr)) {
    throw Error(ErrorCode::kFrozen, "a frozen predicate cannot use a subquery",
                options.frozen_where->expr->position);
  }
  if (!sql::IsSameSql(definition.frozen_where, options.frozen_where->text))
    definition.frozen_where = options.frozen_where->text;
}

std::string CheckRegion(const refresh::Compiled& compiled, Position position,
                        StatementContext& context) {
  if (!compiled.frozen) return "";
  try {
    refresh::CheckFrozenPredicate(compiled, context.now(), context.transaction());
  } catch (const Error& error) {
    throw error.At(position);
  }
  const auto is_time = [&](size_t place) { return IsTemporal(compiled.columns[place].type); };
  const std::vector<size_t> places = compiled.frozen->PlacesRead();
  if (!compiled.frozen->cutoffs().empty() || std::ranges::all_of(places, is_time)) return "";
  return " Warning: the frozen predicate is not on a date or time. An update that moves a row into "
         "the region removes the row from the table; FROZEN_DRIFT shows such rows.";
}

bool MustCatchUp(const Object& before, const Object& after, StatementContext& context) {
  const store::RefreshProgress& progress = context.transaction().snapshot().Progress(before.id);
  return !context.rehearsing() && !PredicateOf(after).empty() &&
         PredicateOf(after) != PredicateOf(before) && (progress.data_timestamp || progress.region);
}

void CatchUp(catalog::ObjectId table, StatementContext& context) {
  context.Discard();
  try {
    refresh::RefreshNow({table}, refresh::Trigger::kManual, context.pipelines(), context.channel());
  } catch (const Error& error) {
    throw Error(error.code(),
                "a table must be up to date before its frozen region changes, so mend it first, in "
                "a statement that keeps the region: " +
                    error.cause());
  }
}

std::string ChangeRegion(const Object* before, const Object& after, StatementContext& context) {
  std::string note;
  if (before != nullptr) {
    AuditDroppedColumns(*before, after, context);
    if (PredicateOf(*before) != PredicateOf(after)) note = ChangePredicate(*before, after, context);
  } else if (!PredicateOf(after).empty()) {
    Audit(after, {.action = "SET", .new_predicate = PredicateOf(after)}, context);
  }
  const bool locked = after.dynamic()->frozen_lock;
  if (locked && PredicateOf(after).empty())
    throw Error(ErrorCode::kFrozen, "FROZEN_LOCK needs a frozen region: add FROZEN WHERE (...)");
  if (locked != (before != nullptr && before->dynamic()->frozen_lock)) {
    Audit(after, {locked ? "LOCK" : "UNLOCK", PredicateOf(after), PredicateOf(after)}, context);
  }
  return note;
}

RegionCounts CountRegion(const Object& before, const Object& after, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  const std::optional<store::RegionState>& old = transaction.base().Progress(before.id).region;
  if (!old && PredicateOf(after).empty()) return {};
  const BothRows rows = ScanForBoth(before, after);
  const plan::ExprPtr was_frozen =
      old ? refresh::FrozenPredicateOf(before, transaction).At(old->times(), rows.before)
          : plan::Bool(false);
  const plan::ExprPtr is_frozen = refresh::FrozenCondition(after, rows.after, transaction);
  const plan::ExprPtr thawed = plan::And({was_frozen, plan::IsNotTrue(is_frozen)});
  plan::ExprPtr will_be_frozen = is_frozen;
  if (context.rehearsing() && !PredicateOf(after).empty() &&
      PredicateOf(after) != PredicateOf(before)) {
    const plan::FrozenPredicate predicate = refresh::FrozenPredicateOf(after, transaction);
    will_be_frozen = predicate.At(
        refresh::StartRegion(predicate, context.now(), transaction).times(), rows.after);
  }
  const Row counts = transaction
                         .Rows(plan::MakeAggregate(
                             rows.scan, {}, {plan::CountIf(will_be_frozen), plan::CountIf(thawed)}))
                         .front();
  return {counts[0].int64(), counts[1].int64()};
}

void Backfill(const plan::Relation& source, const Object& table, Position position,
              StatementContext& context) {
  if (PredicateOf(table).empty()) {
    throw Error(ErrorCode::kFrozen,
                "BACKFILL FROM copies frozen rows only, so it needs FROZEN WHERE (...)", position);
  }
  store::Transaction& transaction = context.transaction();
  store::RefreshProgress progress = transaction.snapshot().Progress(table.id);
  progress.region = refresh::StartRegion(refresh::FrozenPredicateOf(table, transaction),
                                         CompleteUntil(source.plan, context), transaction);
  progress.last_field = table.table().next_field - 1;
  transaction.PutProgress(table.id, std::move(progress));

  const plan::PlanPtr rows = context.AtNow(InColumnsOf(table, source, position));
  const plan::PlanPtr frozen =
      plan::MakeFilter(rows, refresh::FrozenCondition(table, rows->columns, transaction));
  int64_t count = 0;
  if (table.iceberg() == nullptr) {
    count = transaction.Insert(table.id, store::IdsOf(store::FieldsOf(table.table())), frozen);
  } else if (!context.rehearsing()) {
    count = transaction.ClusterOf(table.id).Insert(frozen);
  }
  Audit(table, {.action = "BACKFILL", .new_predicate = PredicateOf(table), .rows = count}, context);
}

}  // namespace firn::session
