#include "store/transaction.h"

#include <algorithm>
#include <utility>

#include "plan/build.h"
#include "plan/rewrite/long_lists.h"
#include "plan/walk.h"
#include "store/iceberg/cluster_session.h"
#include "store/iceberg/placement.h"
#include "store/journal.h"
#include "store/layout.h"
#include "store/store.h"
#include "store/widening.h"

namespace firn::store {
namespace {

using namespace plan;

std::optional<size_t> PlaceOfRowId(const std::vector<FieldId>& fields) {
  const auto found = std::find(fields.begin(), fields.end(), kRowIdField);
  return found != fields.end() ? std::optional(found - fields.begin()) : std::nullopt;
}

// Adds the version and, unless it stands at that place, the row id.
PlanPtr Stamped(const PlanPtr& rows, std::optional<size_t> id, Version version) {
  const ExprPtr new_id = MakeCall(op::kNewRowId, Type::Counter(), {});
  Assignments values = Keep(rows->columns);
  if (id) {
    values[*id] = Assign(Coalesce({values[*id].expr, new_id}));
  } else {
    values.push_back(Assign(new_id));
  }
  values.push_back(Assign(Counter(version)));
  return MakeProject(rows, values);
}

// An engine takes far longer to parse many rows in a statement than to have them appended.
bool IsManyLiterals(const Plan& plan) {
  constexpr size_t kManyRows = 32;
  const auto* values = plan.As<Values>();
  if (values == nullptr || values->rows.size() < kManyRows || plan.columns.empty()) return false;
  return std::ranges::all_of(ExprsOf(plan),
                             [](const ExprPtr& cell) { return cell->As<Literal>() != nullptr; });
}

}  // namespace

Transaction::Transaction(Channel& channel, PendingWrites* pending)
    : channel_(channel),
      pending_(pending),
      pending_tables_(pending != nullptr ? pending->tables_ : PendingWrites::Tables()),
      pending_offsets_(pending != nullptr ? pending->offsets_ : PendingWrites::Offsets()),
      pending_entries_(pending != nullptr ? pending->entries_ : PendingWrites::Entries()),
      began_on_(channel.store().clock().Now()),
      base_(channel.store().journal().Begin(connection())),
      snapshot_(*base_) {
  channel.connection().withholds_values = false;
}

Transaction::~Transaction() {
  if (open_) channel_.connection().Rollback();
}

engine::Connection& Transaction::connection() const {
  channel_.ThrowIfCancelled();
  return channel_.connection();
}

PlanPtr Transaction::Resolve(const PlanPtr& plan) {
  bool reads_cluster = false;
  PlanPtr resolved = RewritePlans(plan, [&](const PlanPtr& part) {
    if (IsManyLiterals(*part)) return StageLiterals(*part);
    if (const PlanPtr shorter = LookUpLongLists(part); shorter != part) return Resolve(shorter);
    const auto* scan = part->As<Scan>();
    if (scan == nullptr) return part;
    CreateIfPutOff(scan->table);
    const TableState& state = snapshot_.Table(scan->table);
    reads_cluster |= state.iceberg.has_value();
    if (state.iceberg) return part;
    const auto pending = pending_tables_.find(scan->table);
    const bool overlaid =
        pending != pending_tables_.end() && scan->slice.kind == Slice::Kind::kCurrent;
    return overlaid ? pending->second.Read(*part, state) : ReadSlice(*part, state);
  });
  return reads_cluster ? FetchFromClusters(resolved, *this) : resolved;
}

void Transaction::Query(const PlanPtr& plan, const std::function<void(Row)>& consume) {
  connection().Query(Resolve(plan), consume);
}

std::vector<Row> Transaction::Rows(const PlanPtr& plan) { return connection().Rows(Resolve(plan)); }

PhysicalScan Transaction::NewStagedTable(size_t width) {
  PhysicalScan scan{"staged" + std::to_string(staged_tables_.size())};
  for (size_t i = 0; i < width; ++i) scan.fields.push_back("c" + std::to_string(i));
  staged_tables_.push_back(scan.table);
  return scan;
}

Staged Transaction::Stage(const PlanPtr& plan) {
  PhysicalScan scan = NewStagedTable(plan->columns.size());
  const int64_t rows = connection().CreateTemporaryAs(scan.table, scan.fields, Resolve(plan));
  return {MakePlan({std::move(scan), {}, plan->columns}), rows};
}

void Transaction::Stream(const PlanPtr& plan, const std::function<void(Row)>& consume) {
  connection().Stream(Resolve(plan), consume);
}

void Transaction::WriteParquet(const std::filesystem::path& path,
                               const std::vector<std::string>& names, const PlanPtr& plan) {
  connection().WriteParquet(path, names, Resolve(plan), true);
}

PlanPtr Transaction::StageRows(const Columns& columns, size_t parts,
                               const std::function<std::vector<Row>(size_t)>& read_part) {
  PhysicalScan scan = NewStagedTable(columns.size());
  std::vector<engine::PhysicalColumn> fields;
  for (size_t i = 0; i < columns.size(); ++i) fields.push_back({scan.fields[i], columns[i].type});
  connection().CreateTable(scan.table, fields, engine::Lifetime::kTemporary);
  PlanPtr staged = MakePlan({std::move(scan), {}, columns});
  for (size_t i = 0; i < parts; ++i) AddToStaged(*staged, read_part(i));
  return staged;
}

void Transaction::AddToStaged(const Plan& staged, const std::vector<Row>& rows) {
  std::vector<Type> types;
  for (const Column& column : staged.columns) types.push_back(column.type);
  connection().Append(staged.As<PhysicalScan>()->table, types, rows);
}

PlanPtr Transaction::StageLiterals(const Plan& values) {
  return StageRows(values.columns, 1, [&](size_t /*part*/) {
    std::vector<Row> rows;
    for (const Exprs& cells : values.As<Values>()->rows) {
      Row& row = rows.emplace_back();
      for (const ExprPtr& cell : cells) row.push_back(cell->As<Literal>()->value);
    }
    return rows;
  });
}

void Transaction::Put(catalog::Object object) {
  changed_.insert({RecordKind::kObject, object.id});
  snapshot_.catalog.Put(std::move(object));
}

void Transaction::Erase(catalog::ObjectId id) {
  changed_.insert({RecordKind::kObject, id});
  snapshot_.catalog.Erase(id);
}

void Transaction::PutProgress(TableId table, std::optional<RefreshProgress> progress) {
  changed_.insert({RecordKind::kProgress, table});
  snapshot_.SetProgress(table, std::move(progress));
}

void Transaction::PutOffset(catalog::ObjectId stream, std::optional<StreamOffset> offset) {
  if (pending_ != nullptr) {
    pending_offsets_[stream] = offset.value();
    return;
  }
  changed_.insert({RecordKind::kOffset, stream});
  snapshot_.SetOffset(stream, offset);
}

void Transaction::Log(const SystemTable& table, Row row) {
  if (pending_ != nullptr) {
    pending_entries_.emplace_back(&table, std::move(row));
  } else {
    table.Append(connection(), {row});
  }
}

void Transaction::PutState(TableId table, std::optional<TableState> state) {
  changed_.insert({RecordKind::kTableState, table});
  snapshot_.SetTable(table, std::move(state));
}

std::vector<Row> Transaction::PendingRowsOf(const SystemTable& table) const {
  std::vector<Row> rows;
  for (const auto& [owner, row] : pending_entries_) {
    if (owner == &table) rows.push_back(row);
  }
  return rows;
}

Generation Transaction::NewGeneration(Version first_version, const Fields& fields,
                                      const Generation& previous) {
  Generation generation = {channel_.store().NewId(), first_version, fields};
  for (const Field& field : fields) {
    const bool has_overflowed =
        std::ranges::count(previous.fields, field) > 0 && AsStored(field, previous) == field;
    if (pending_ == nullptr && StartsNarrow(field.type) && !has_overflowed)
      generation.narrow.push_back(field.id);
  }
  return generation;
}

Generation Transaction::CreateGeneration(Version first_version, const Fields& fields,
                                         const Generation& previous) {
  Generation generation = NewGeneration(first_version, fields, previous);
  CreateTables(connection(), generation,
               pending_ != nullptr ? engine::Lifetime::kTemporary : engine::Lifetime::kDurable);
  return generation;
}

void Transaction::CreateTable(TableId table, const Fields& fields) {
  FIRN_CHECK(pending_ == nullptr);
  PutState(table, TableState{.generations = {NewGeneration(0, fields, {})}});
  put_off_.insert(table);
  if (!puts_off_creation_) CreateIfPutOff(table);
}

void Transaction::CreateIfPutOff(TableId table) {
  if (put_off_.erase(table) > 0)
    CreateTables(connection(), snapshot_.Table(table).current(), engine::Lifetime::kDurable);
}

void Transaction::DestroyTable(TableId table) {
  CreateIfPutOff(table);
  for (const Generation& generation : snapshot_.Table(table).generations) {
    DropTables(connection(), generation);
  }
  PutState(table, std::nullopt);
}

void Transaction::AddField(TableId table, const Field& field) {
  // The engine would write a NULL for each row.
  constexpr int64_t kManyRows = 1'000'000;
  CreateIfPutOff(table);
  TableState state = snapshot_.Table(table);
  if (state.iceberg) return;  // its scans read NULL in the fields that it lacks
  Generation& generation = state.generations.back();
  if (StartsNarrow(field.type)) generation.narrow.push_back(field.id);
  const engine::PhysicalColumn column = {FieldName(field.id), AsStored(field, generation).type};
  const bool seals = state.head.rows() > kManyRows && generation.sealed.empty();
  if (seals) {
    generation.sealed = {{LiveTable(generation), AsStored(generation.fields, generation)}};
    ++generation.rewrites;
  }
  generation.fields.push_back(field);
  if (seals) {
    CreateLiveTable(connection(), generation, engine::Lifetime::kDurable);
  } else {
    connection().AddColumn(LiveTable(generation), column);
  }
  connection().AddColumn(RemovedTable(generation), column);
  PutState(table, std::move(state));
}

TableState Transaction::BeginWrite(TableId table) {
  CreateIfPutOff(table);
  snapshot_.Table(table).current();
  return NextVersion(table);
}

TableState Transaction::NextVersion(TableId table) {
  TableState state = snapshot_.Table(table);
  const TableState* committed = base_->FindTable(table);
  state.written_on = channel_.store().clock().Now();
  if (state.head.version == state.oldest_version) state.superseded_on = state.written_on;
  state.previous_until.reset();
  state.head.version = committed != nullptr ? committed->head.version + 1 : 1;
  return state;
}

PendingWrites::Table& Transaction::Pending(TableId table) {
  if (!pending_tables_.contains(table)) {
    pending_tables_[table] = {CreateGeneration(0, snapshot_.Table(table).current().fields)};
  }
  return pending_tables_[table];
}

int64_t Transaction::InsertInto(TableId table, Generation& generation, Version version,
                                const std::vector<FieldId>& fields, const PlanPtr& rows) {
  const std::optional<size_t> id = PlaceOfRowId(fields);
  const std::vector<FieldId> written =
      Concat(fields, id ? std::vector{kVersionField} : std::vector{kRowIdField, kVersionField});
  const PlanPtr stamped = Stamped(rows, id, version);
  while (true) {
    std::vector<engine::PhysicalColumn> columns;
    for (size_t i = 0; i < written.size(); ++i) {
      const Field field = AsStored(Field{written[i], stamped->columns[i].type}, generation);
      columns.push_back({FieldName(field.id), field.type});
    }
    Overflow overflow = {.first_new_id = channel_.store().engine().next_row_id()};
    const engine::Insertion done =
        connection().InsertNarrowing(LiveTable(generation), columns, Resolve(stamped));
    if (done.overflows.empty()) return done.rows;

    for (const size_t place : done.overflows) overflow.fields.push_back(written[place]);
    if (id) overflow.kept_ids = Resolve(MakeSelect(rows, {rows->columns[*id]}));
    TableState state = snapshot_.Table(table);
    const bool is_current = state.current().id == generation.id;
    generation = UndoAndWiden(generation, overflow, channel_);
    generation.removed_before = state.head.total_removed;
    state.generations.back() = generation;
    if (is_current) PutState(table, std::move(state));
  }
}

PlanPtr Transaction::WithIds(TableId table, const Fields& fields, const PlanPtr& row_ids) {
  const PlanPtr all = MakeScan(table, fields);
  const size_t id = PlaceOfRowId(IdsOf(fields)).value();
  return MatchIds(Join::Kind::kSemi, all, all->columns[id], Resolve(row_ids));
}

int64_t Transaction::Insert(TableId table, const std::vector<FieldId>& fields,
                            const PlanPtr& rows) {
  if (pending_ != nullptr) return InsertInto(table, Pending(table).rows, 0, fields, rows);
  TableState state = BeginWrite(table);
  const int64_t count =
      InsertInto(table, state.generations.back(), state.head.version, fields, rows);
  state.head.total_added += count;
  if (count > 0) PutState(table, std::move(state));
  return count;
}

int64_t Transaction::Overwrite(TableId table, const Fields& fields, const PlanPtr& rows) {
  // Copying this many rows aside costs less than keeping a pair of tables for them.
  constexpr int64_t kFewRows = 20'000;
  TableState state = BeginWrite(table);
  const bool unwritten = state.head.version > snapshot_.Table(table).head.version;
  if (pending_ == nullptr && unwritten && state.head.rows() <= kFewRows &&
      state.current().sealed.empty() && fields == state.current().fields) {
    return OverwriteInPlace(table, std::move(state), rows);
  }
  const Version version = pending_ != nullptr ? 0 : state.head.version;
  Generation generation = CreateGeneration(version, fields, state.current());
  const int64_t count = InsertInto(table, generation, version, IdsOf(fields), rows);
  if (pending_ != nullptr) {
    if (pending_tables_.contains(table)) DropTables(connection(), pending_tables_[table].rows);
    pending_tables_[table] = {.rows = generation, .overwritten = true};
    return count;
  }
  state.generations.push_back(generation);
  state.generations.back().removed_before = state.head.total_added;
  state.head.total_removed = state.head.total_added;
  state.head.total_added += count;
  PutState(table, std::move(state));
  return count;
}

int64_t Transaction::OverwriteInPlace(TableId table, TableState state, const PlanPtr& rows) {
  Generation& generation = state.generations.back();
  const Version version = state.head.version;
  const int64_t count = InsertInto(table, generation, version, IdsOf(generation.fields), rows);
  if (state.head.rows() > 0) {
    const Fields stored = AsStored(StoredFields(generation), generation);
    const PlanPtr live = ScanPhysical(LiveTable(generation), stored);
    const PlanPtr old =
        MakeFilter(live, Compare(op::kLess, Ref(live->columns.back()), Counter(version)));
    connection().Insert(RemovedTable(generation),
                        FieldNames(Concat(IdsOf(stored), {kRemovedIn.id})),
                        MakeExtend(old, {Assign(Counter(version))}));
    connection().Delete(old);
  }
  state.head.total_removed = state.head.total_added;
  state.head.total_added += count;
  PutState(table, std::move(state));
  return count;
}

int64_t Transaction::Remove(TableId table, const PlanPtr& row_ids) {
  if (pending_ != nullptr) {
    PendingWrites::Table& pending = Pending(table);
    DeleteLive(connection(), pending.rows, WithIds(table, {kRowId}, row_ids));
    pending.has_removals = true;
    return connection().Insert(RemovedTable(pending.rows), {FieldName(kRowIdField)},
                               Resolve(row_ids));
  }
  return RemoveMatching(WithIds(table, StoredFields(snapshot_.Table(table).current()), row_ids));
}

int64_t Transaction::RemoveMatching(const PlanPtr& rows) {
  const Scan& scan = *rows->input()->As<Scan>();
  return MoveToRemoved(scan.table, scan.fields, rows, rows);
}

int64_t Transaction::RemoveRows(TableId table, const std::vector<FieldId>& fields,
                                const PlanPtr& rows) {
  FIRN_CHECK(pending_ == nullptr);
  const Column& id = rows->columns[PlaceOfRowId(fields).value()];
  return MoveToRemoved(table, fields, rows, WithIds(table, {kRowId}, MakeSelect(rows, {id})));
}

int64_t Transaction::MoveToRemoved(TableId table, const std::vector<FieldId>& fields,
                                   const PlanPtr& rows, const PlanPtr& live) {
  TableState state = BeginWrite(table);
  const int64_t count = connection().Insert(
      RemovedTable(state.current()), FieldNames(Concat(fields, {kRemovedIn.id})),
      MakeExtend(Resolve(rows), {Assign(Counter(state.head.version))}));
  if (count == 0) return 0;
  FIRN_CHECK(DeleteLive(connection(), state.current(), live) == count);
  state.head.total_removed += count;
  PutState(table, std::move(state));
  return count;
}

ClusterSession& Transaction::ClusterOf(TableId table) {
  if (!cluster_sessions_.contains(table))
    cluster_sessions_.emplace(table, std::make_unique<ClusterSession>(table, *this));
  return *cluster_sessions_.at(table);
}

void Transaction::PutIcebergStorage(TableId table, IcebergStorage storage) {
  const TableState* known = snapshot_.FindTable(table);
  TableState state = known != nullptr ? *known : TableState();
  state.iceberg = std::move(storage);
  PutState(table, std::move(state));
}

void Transaction::NoteIcebergWrite(TableId table, engine::ChangeSize size,
                                   std::optional<engine::SnapshotId> snapshot) {
  FIRN_CHECK(pending_ == nullptr);
  TableState state = NextVersion(table);
  state.head.total_added += size.added;
  state.head.total_removed += size.removed;
  state.head.snapshot = snapshot.value_or(state.head.snapshot);
  PutState(table, std::move(state));
}

void Transaction::Commit() {
  FIRN_CHECK(!puts_off_creation_);
  for (const std::string& table : staged_tables_) connection().DropTable(table);
  if (changed_.empty()) {
    connection().Commit();
  } else {
    Store& store = channel_.store();
    store.journal().Commit(connection(), {snapshot_, changed_, channel_.statement_id},
                           store.clock());
  }
  open_ = false;
  for (const std::function<void()>& step : after_commit_) step();
  if (pending_ == nullptr) return;
  pending_->tables_ = std::move(pending_tables_);
  pending_->entries_ = std::move(pending_entries_);
  pending_->offsets_ = std::move(pending_offsets_);
}

}  // namespace firn::store
