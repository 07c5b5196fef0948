#include "session/ddl/creation.h"
#include "session/ddl/ddl.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/history/time_travel.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

void DefineStream(const sql::Options& options, const catalog::Object& table,
                  catalog::Object& object) {
  object.details = catalog::Stream{.table = table.id};
  auto& stream = std::get<catalog::Stream>(object.details);
  for (const sql::Option& option : options) {
    if (option.name.name == "APPEND_ONLY") {
      stream.append_only = sql::BooleanOf(option);
      if (stream.append_only && table.dynamic() != nullptr) {
        throw Unsupported("an APPEND_ONLY stream on a dynamic table", option.name.position);
      }
    } else if (option.name.name == "SHOW_INITIAL_ROWS") {
      stream.show_initial_rows = sql::BooleanOf(option);
    } else {
      ApplyOptions({option}, object);
    }
  }
}

// Whether the stream goes on from where it is. One whose table is gone starts afresh.
bool KeepsOffset(const catalog::Object& before, const catalog::Object& after,
                 const catalog::Catalog& catalog, Position position) {
  const catalog::Stream& was = *before.As<catalog::Stream>();
  const catalog::Stream& is = *after.As<catalog::Stream>();
  if (!catalog.IsLive(was.table)) return false;
  if (was.table == is.table && was.append_only == is.append_only &&
      was.show_initial_rows == is.show_initial_rows)
    return true;
  throw Error(ErrorCode::kCompilation,
              "only the comment of a stream can change; drop it to give it another table or mode",
              position);
}

}  // namespace

Result Execute(const sql::CreateStream& create, StatementContext& context) {
  const Creation creation(sql::ObjectKind::kStream, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  const catalog::Object table =
      *FindObject(create.source_kind, create.source, false, catalog::privilege::kSelect, context);
  if (table.iceberg() != nullptr)
    throw Unsupported("a stream on an Iceberg table", create.source.position);
  catalog::Object object = creation.NewObject();
  DefineStream(create.options, table, object);
  if (creation.alters() &&
      KeepsOffset(*creation.existing(), object, context.catalog(), create.source.position)) {
    creation.Install(std::move(object));
    return StatusResult(creation.Status());
  }

  store::StreamOffset offset = {context.transaction().snapshot().Table(table.id).head.version,
                                context.transaction().began_on()};
  if (create.at)
    offset = LocatePoint(table, plan::BindTimePoint(*create.at, context.bind_context()), context);
  offset.initial_rows = object.As<catalog::Stream>()->show_initial_rows;
  context.transaction().PutOffset(object.id, offset);
  creation.Install(std::move(object));
  return StatusResult(creation.Status());
}

}  // namespace firn::session
