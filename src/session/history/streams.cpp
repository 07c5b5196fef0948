#include "session/history/streams.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/build.h"
#include "session/ddl/object_lookup.h"
#include "sql/parse.h"
#include "store/store.h"

namespace firn::session {
namespace {

using catalog::Object;
using plan::ChangeSpan;
using store::StreamOffset;

const catalog::Stream& StreamOf(const Object& object) { return *object.As<catalog::Stream>(); }

// Where consuming the stream would leave it.
StreamOffset NextOffset(const Object& stream, StreamOffset offset, StatementContext& context) {
  const store::PendingWrites* open = context.state().transaction.get();
  const store::Snapshot& end = open != nullptr ? open->start() : context.transaction().snapshot();
  const store::TableState* table = end.FindTable(StreamOf(stream).table);
  if (offset.initial_rows || table == nullptr || table->head.version < offset.version)
    return {offset.version, offset.time};
  return {table->head.version,
          open != nullptr ? open->started_on() : context.transaction().began_on()};
}

ChangeSpan SpanBetween(const Object& stream, StreamOffset from, StreamOffset to) {
  const auto kind =
      StreamOf(stream).append_only ? ChangeSpan::Kind::kAppendOnly : ChangeSpan::Kind::kNet;
  return {from.initial_rows ? ChangeSpan::Kind::kAllRows : kind, from.version, to.version};
}

// Null if it has been dropped.
const Object* BaseTable(const Subject& stream) {
  const catalog::Catalog& catalog = stream.context.catalog();
  const catalog::ObjectId table = StreamOf(stream.object).table;
  return catalog.IsLive(table) ? &catalog.Get(table) : nullptr;
}

Value BaseTableName(const Subject& stream) {
  const Object* table = BaseTable(stream);
  if (table != nullptr && !stream.context.access().Sees(*table))
    return "No privilege or table dropped";
  return table != nullptr ? stream.context.catalog().QualifiedName(*table)
                          : "No privilege or table dropped";
}

Value SourceType(const Subject& stream) {
  const Object* table = BaseTable(stream);
  return table != nullptr && IsDynamic(*table) ? "Dynamic Table" : "Table";
}

Value StaleAfter(const Subject& stream) {
  const Object* table = BaseTable(stream);
  if (table == nullptr) return {};
  const int days = table->table().retention_days + table->table().max_extension_days;
  return stream.context.transaction().snapshot().FindOffset(stream.object.id)->time + days * kDay;
}

}  // namespace

bool IsStale(const Object& stream, const store::Snapshot& snapshot) {
  const catalog::ObjectId table = StreamOf(stream).table;
  const StreamOffset* offset = snapshot.FindOffset(stream.id);
  return offset == nullptr || !snapshot.catalog.IsLive(table) ||
         offset->version < snapshot.Table(table).oldest_version;
}

StreamOffset FreshOffset(const Object& stream, const store::Snapshot& snapshot, Position position) {
  if (!IsStale(stream, snapshot)) return *snapshot.FindOffset(stream.id);
  const Object& table = plan::TableOfStream(stream, snapshot.catalog, position);
  throw Error(
      ErrorCode::kTimeTravel,
      fmt::format("stream '{}' is stale: the changes of {} since its offset are past their "
                  "retention; create the stream again",
                  snapshot.catalog.QualifiedName(stream), snapshot.catalog.QualifiedName(table)),
      position);
}

ChangeSpan PeekStream(const Object& stream, Position position, StatementContext& context) {
  const StreamOffset offset = FreshOffset(stream, context.transaction().snapshot(), position);
  return SpanBetween(stream, offset, NextOffset(stream, offset, context));
}

ChangeSpan ConsumeStream(const Object& stream, Position position, StatementContext& context) {
  context.write_locks()->Acquire({stream.id}, context.channel());
  // The last holder of the lock may have moved the offset since this statement began, or handed it
  // to a new stream.
  const store::SnapshotPtr latest = context.store().Latest();
  if (!latest->catalog.IsLive(stream.id)) {
    throw Error(ErrorCode::kLockConflict,
                fmt::format("the stream {} has just been dropped or replaced: try again",
                            context.catalog().QualifiedName(stream)),
                position);
  }
  const StreamOffset offset = FreshOffset(stream, *latest, position);
  const StreamOffset next = NextOffset(stream, offset, context);
  context.transaction().PutOffset(stream.id, next);
  return SpanBetween(stream, offset, next);
}

bool StreamHasData(const std::string& name, StatementContext& context) {
  const Object& stream = *FindObject(sql::ObjectKind::kStream, {sql::ParseName(name)}, false,
                                     catalog::privilege::kSelect, context);
  const ChangeSpan span = PeekStream(stream, {}, context);
  context.Require(catalog::privilege::kSelect, context.catalog().Get(StreamOf(stream).table));
  if (span.from == span.to && span.kind != ChangeSpan::Kind::kAllRows) return false;
  const plan::PlanPtr rows = plan::ChangedRows(context.catalog().Get(StreamOf(stream).table), span);
  return !context.transaction().Rows(plan::MakeSort(rows, {.limit = 1})).empty();
}

Report StreamsReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"table_name", BaseTableName},
      {"source_type", SourceType},
      {"base_tables", BaseTableName},
      {"type", fact::Always("DELTA")},
      {"stale",
       [](const Subject& of) {
         return IsStale(of.object, of.context.transaction().snapshot()) ? "true" : "false";
       }},
      {"mode",
       [](const Subject& of) {
         return StreamOf(of.object).append_only ? "APPEND_ONLY" : "DEFAULT";
       }},
      {"stale_after", StaleAfter, kReportTime},
      {"invalid_reason",
       [](const Subject& of) { return BaseTable(of) != nullptr ? "N/A" : "Base table dropped"; }},
      {"owner_role_type", fact::OwnerType},
  };
}

}  // namespace firn::session
