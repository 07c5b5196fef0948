#include "base/json/builder.h"
#include "base/value_text.h"
#include "refresh/run.h"
#include "session/projects/actions.h"
#include "session/projects/entities.h"

namespace firn::session {
namespace {

std::string RefreshedTableJson(const refresh::Outcome& outcome, const catalog::Catalog& catalog) {
  const std::string statistics = json::ObjectBuilder()
                                     .Add("inserted_rows", outcome.inserted)
                                     .Add("deleted_rows", outcome.deleted)
                                     .Build();
  return json::ObjectBuilder()
      .Add("table_name", catalog.QualifiedName(catalog.Get(outcome.table)))
      .Add("data_timestamp", IsoTimeText(outcome.data_timestamp))
      .Add("refresh_action", NameOf(outcome.action.value_or(refresh::Action::kNoData)))
      .AddJson("statistics", statistics)
      .Build();
}

}  // namespace

std::string RefreshProject(const catalog::Object& project, StatementContext& context) {
  refresh::Ids tables = EntitiesOf(project, context.catalog());
  std::erase_if(tables, [&](catalog::ObjectId id) { return !context.catalog().Get(id).dynamic(); });
  for (const catalog::ObjectId id : tables)
    context.access().Require(catalog::privilege::kOperate, context.catalog().Get(id));
  context.Discard();
  const auto [tick, outcomes] = refresh::RefreshNow(tables, refresh::Trigger::kManual,
                                                    context.pipelines(), context.channel());
  const catalog::Catalog& catalog = tick.pinned->catalog;
  std::vector<std::string> entries;
  for (const catalog::ObjectId id :
       context.pipelines().GraphOf(catalog)->WithPrerequisites(tables)) {
    if (!std::ranges::binary_search(tables, id)) continue;
    entries.push_back(
        RefreshedTableJson(*std::ranges::find(outcomes, id, &refresh::Outcome::table), catalog));
  }
  const std::string inner =
      json::ObjectBuilder().AddJson("refreshed_tables", json::ArrayOf(entries)).Build();
  return json::ObjectBuilder().AddJson("dts_refresh_result", inner).Build();
}

}  // namespace firn::session
