#include "load/load_history.h"
#include "session/dml/dml.h"
#include "session/dml/target.h"

namespace firn::session {
namespace {

int64_t RemoveMatches(const sql::Delete& deletion, dml::Target& target) {
  const plan::binder::Source table = target.Scan(deletion.target.alias);
  const plan::Columns handle = target.HandleOf(*table.plan);
  const plan::PlanPtr matches =
      dml::MatchRows(table, deletion.using_tables, deletion.where, target).plan;
  const plan::Staged handles =
      target.Stage(deletion.using_tables ? plan::MakeAggregate(matches, handle)
                                         : plan::MakeSelect(matches, handle));
  if (handles.rows > 0) target.Change({.went = handles.plan});
  return handles.rows;
}

}  // namespace

Result Execute(const sql::Delete& deletion, StatementContext& context) {
  dml::Target target =
      dml::OpenTarget(deletion.target.table, {"DELETE", {catalog::privilege::kDelete}}, context);
  const bool every_row = !deletion.where && !deletion.using_tables && !target.is_dynamic();
  return dml::CountsResult(
      {{"rows deleted", every_row ? target.RemoveAll() : RemoveMatches(deletion, target)}});
}

Result Execute(const sql::Truncate& truncate, StatementContext& context) {
  context.BeginWrite(truncate.table);
  constexpr auto kSpace = catalog::NameSpace::kRelation;
  if (!truncate.if_exists || context.TryResolve(kSpace, truncate.table)) {
    const catalog::Object& table =
        context.Resolve(kSpace, truncate.table, catalog::privilege::kAny);
    dml::Target(table, {"TRUNCATE", {catalog::privilege::kTruncate}}, truncate.table.position,
                context)
        .RemoveAll();
    load::LoadHistory(table.id, context.transaction()).Clear();
  }
  return StatusResult("Statement executed successfully.");
}

}  // namespace firn::session
