#include "store/layout.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "plan/build.h"
#include "plan/rewrite/narrow.h"
#include "plan/walk.h"

namespace firn::store {
namespace {

using namespace plan;

// The versions in (after, up_to].
struct VersionRange {
  std::optional<Version> after;
  std::optional<Version> up_to;
};

ExprPtr Within(const Column& version, VersionRange range) {
  Exprs bounds;
  if (range.after) bounds.push_back(Compare(op::kGreater, Ref(version), Counter(*range.after)));
  if (range.up_to) bounds.push_back(Compare(op::kLessOrEqual, Ref(version), Counter(*range.up_to)));
  return And(bounds);
}

// Reads live rows, or with `removed` the removed ones, from one physical table. It may lack a field
// that was added since, or hold it in a narrower type.
PlanPtr ReadPart(const Plan& scan, const SealedPart& part, VersionRange written,
                 std::optional<VersionRange> removed) {
  const Fields stored = Concat(
      part.fields, removed ? Fields{kRowId, kVersion, kRemovedIn} : Fields{kRowId, kVersion});
  const std::vector<FieldId>& wanted = scan.As<Scan>()->fields;
  const PlanPtr all = ScanPhysical(part.table, stored);
  const ExprPtr condition = And({Within(all->columns[part.fields.size() + 1], written),
                                 removed ? Within(all->columns.back(), *removed) : Bool(true)});
  Assignments values;
  for (size_t i = 0; i < wanted.size(); ++i) {
    const Column& column = scan.columns[i];
    const auto found = std::find_if(stored.begin(), stored.end(),
                                    [&](const Field& field) { return field.id == wanted[i]; });
    values.push_back({column, found == stored.end()
                                  ? Null(column.type)
                                  : Widen(Ref(all->columns[found - stored.begin()]), column.type)});
  }
  return MakeProject(MakeFilter(all, condition), values);
}

std::vector<SealedPart> LiveParts(const Generation& generation) {
  return Concat(generation.sealed,
                {{LiveTable(generation), AsStored(generation.fields, generation)}});
}

PlanPtr ReadRows(const Plan& scan, const Generation& generation, VersionRange written,
                 std::optional<VersionRange> removed) {
  if (removed)
    return ReadPart(scan, {RemovedTable(generation), AsStored(generation.fields, generation)},
                    written, removed);
  std::vector<PlanPtr> parts;
  for (const SealedPart& part : LiveParts(generation))
    parts.push_back(ReadPart(scan, part, written, {}));
  return parts.size() == 1 ? parts.front() : MakeUnionAll(std::move(parts), scan.columns);
}

PlanPtr ReadAsOf(const Plan& scan, const TableState& state, Version version,
                 std::optional<Version> written_after = {}) {
  const Generation& generation = state.GenerationAt(version);
  if (version == state.head.version) return ReadRows(scan, generation, {written_after}, {});
  const VersionRange written = {written_after, version};
  return MakeUnionAll({ReadRows(scan, generation, written, {}),
                       ReadRows(scan, generation, written, VersionRange{version})},
                      scan.columns);
}

// An update writes a row in the version that removes its id; an insert does not.
PlanPtr ReadInserted(const Plan& scan, const Generation& generation, VersionRange written) {
  Plan keyed = scan;
  Columns key;
  for (const Field& field : {kRowId, kVersion}) {
    std::get<Scan>(keyed.node).fields.push_back(field.id);
    key.push_back(keyed.columns.emplace_back(NewColumn(field.type)));
  }
  const PlanPtr rows =
      MakeUnionAll({ReadRows(keyed, generation, written, {}),
                    ReadRows(keyed, generation, written, VersionRange{written.after})},
                   keyed.columns);
  const PlanPtr removed = ScanPhysical(RemovedTable(generation), {kRowId, kRemovedIn});
  const PlanPtr updates = MakeFilter(removed, Within(removed->columns[1], written));
  return MakeSelect(
      MakeJoin(Join::Kind::kAnti, rows, updates, AllPairs(op::kEqual, key, removed->columns)),
      scan.columns);
}

PlanPtr ReadInserted(const Plan& scan, const TableState& state, Version from, Version to) {
  std::vector<PlanPtr> parts;
  for (const Generation* generation = &state.GenerationAt(from);
       generation <= &state.GenerationAt(to); ++generation) {
    parts.push_back(ReadInserted(scan, *generation, {from, to}));
  }
  return parts.size() == 1 ? parts.front() : MakeUnionAll(std::move(parts), scan.columns);
}

void CreatePhysical(engine::Connection& connection, const std::string& table, const Fields& fields,
                    engine::Lifetime lifetime) {
  std::vector<engine::PhysicalColumn> columns;
  for (const Field& field : fields) columns.push_back({FieldName(field.id), field.type});
  connection.CreateTable(table, columns, lifetime);
}

}  // namespace

std::string LiveTable(const Generation& generation) {
  const std::string name = "t" + std::to_string(generation.id);
  return generation.rewrites == 0 ? name : name + "_" + std::to_string(generation.rewrites);
}

std::string RemovedTable(const Generation& generation) {
  return "t" + std::to_string(generation.id) + "_removed";
}

std::string FieldName(FieldId field) {
  if (field == kRowId.id) return "row_id";
  if (field == kVersion.id) return "written_in";
  if (field == kRemovedIn.id) return "removed_in";
  return "f" + std::to_string(field);
}

std::vector<std::string> FieldNames(const std::vector<FieldId>& fields) {
  std::vector<std::string> names;
  for (const FieldId field : fields) names.push_back(FieldName(field));
  return names;
}

bool StartsNarrow(Type type) {
  // More would leave too few digits before the point.
  constexpr int kMaxScale = 6;
  constexpr Type kHash = Type::Number(19);
  return type.Is(TypeKind::kNumber) && type.precision > kWordDigits && type.scale <= kMaxScale &&
         type != kHash;
}

Field AsStored(Field field, const Generation& generation) {
  if (std::ranges::count(generation.narrow, field.id) > 0) field.type.precision = kWordDigits;
  return field;
}

Fields AsStored(Fields fields, const Generation& generation) {
  for (Field& field : fields) field = AsStored(field, generation);
  return fields;
}

Fields StoredFields(const Generation& generation) {
  return Concat(generation.fields, {kRowId, kVersion});
}

void CreateLiveTable(engine::Connection& connection, const Generation& generation,
                     engine::Lifetime lifetime) {
  CreatePhysical(connection, LiveTable(generation), AsStored(StoredFields(generation), generation),
                 lifetime);
}

void CreateTables(engine::Connection& connection, const Generation& generation,
                  engine::Lifetime lifetime) {
  CreateLiveTable(connection, generation, lifetime);
  CreatePhysical(connection, RemovedTable(generation),
                 Concat(AsStored(StoredFields(generation), generation), {kRemovedIn}), lifetime);
}

void DropTables(engine::Connection& connection, const Generation& generation) {
  DropLiveTables(connection, generation);
  connection.DropTable(RemovedTable(generation));
}

void DropLiveTables(engine::Connection& connection, const Generation& generation) {
  for (const SealedPart& part : LiveParts(generation)) connection.DropTable(part.table);
}

int64_t DeleteLive(engine::Connection& connection, const Generation& generation,
                   const PlanPtr& rows) {
  const Plan& scan = *rows->input();
  int64_t count = 0;
  for (const SealedPart& part : LiveParts(generation)) {
    const PlanPtr read = ReadPart(scan, part, {}, {});
    const Substitution values = Replacing(scan.columns, read->As<Project>()->exprs);
    std::vector<PlanPtr> inputs = rows->inputs;
    inputs[0] = read->input();
    count += connection.Delete(MapExprs(WithInputs(rows, inputs), [&](const ExprPtr& condition) {
      return Substitute(condition, values);
    }));
  }
  return count;
}

PlanPtr ScanPhysical(const std::string& table, const Fields& fields) {
  Columns columns;
  for (const Field& field : fields) columns.push_back(NewColumn(field.type));
  return MakePlan({PhysicalScan{table, FieldNames(IdsOf(fields))}, {}, std::move(columns)});
}

PlanPtr MatchIds(Join::Kind kind, const PlanPtr& rows, const Column& id, const PlanPtr& ids) {
  return MakeJoin(kind, rows, ids, AllPairs(op::kEqual, {id}, ids->columns));
}

PlanPtr ReadWhole(const Plan& scan, const Generation& generation, bool removed) {
  return ReadRows(scan, generation, {}, removed ? std::optional(VersionRange()) : std::nullopt);
}

PlanPtr ReadSlice(const Plan& scan, const TableState& state) {
  const auto [kind, from, to] = scan.As<Scan>()->slice;
  if (kind == Slice::Kind::kCurrent) return ReadAsOf(scan, state, state.head.version);
  // The rows of a later version cannot be seen here, and would be taken for none.
  FIRN_CHECK(to <= state.head.version || (kind != Slice::Kind::kAsOf && from == to));
  if ((kind == Slice::Kind::kAsOf ? to : from) < state.oldest_version) {
    throw Error(ErrorCode::kTimeTravel, "this version of the table is past its retention period");
  }
  if (kind == Slice::Kind::kAsOf) return ReadAsOf(scan, state, to);
  if (kind == Slice::Kind::kInserted) return ReadInserted(scan, state, from, to);
  const Generation& generation = state.GenerationAt(from);
  if (&generation != &state.GenerationAt(to)) {
    return ReadAsOf(scan, state, kind == Slice::Kind::kAdded ? to : from);
  }
  if (kind == Slice::Kind::kAdded) return ReadAsOf(scan, state, to, from);
  return ReadRows(scan, generation, {.up_to = from}, VersionRange{from, to});
}

}  // namespace firn::store
