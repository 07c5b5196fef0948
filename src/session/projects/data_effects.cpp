#include "session/projects/data_effects.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "load/stage.h"
#include "refresh/frozen/frozen_rows.h"
#include "refresh/predict.h"
#include "session/ddl/relation_columns.h"
#include "session/frozen/region_change.h"

namespace firn::session {
namespace {

using catalog::Object;
using catalog::ObjectId;
using Effect = DataEffect::Action;

std::vector<std::string> DroppedColumns(const catalog::Table& before, const catalog::Table& after) {
  std::vector<std::string> names;
  for (const catalog::TableColumn& column : before.columns) {
    if (std::ranges::count(after.columns, column.field, &catalog::TableColumn::field) == 0)
      names.push_back(column.name);
  }
  return names;
}

class EffectFinder {
 public:
  EffectFinder(const project::ChangeSet& changes, StatementContext& context)
      : context_(context),
        before_(context.transaction().base()),
        after_(context.transaction().snapshot()) {
    for (const project::Change& change : changes) changed_.insert(change.object);
  }

  std::vector<DataEffect> Find() {
    if (changed_.empty()) return {};
    const auto graph = context_.pipelines().GraphOf(after_.catalog);
    const refresh::Graph graph_before(before_.catalog);
    refresh::Ids affected = refresh::AffectedTables(changed_, graph_before, *graph);
    std::erase_if(affected, [&](ObjectId id) { return !HadRows(id); });
    predictions_ = refresh::Predict(affected, context_.pipelines(), context_.transaction());
    std::erase_if(predictions_, [&](const auto& entry) {
      return std::ranges::count(affected, entry.first) == 0;
    });

    const catalog::Access access(after_.catalog, context_.state().actor());
    for (const Object* object : before_.catalog.All()) {
      if (object->session != 0 || !before_.catalog.IsLive(object->id)) continue;
      if (!after_.catalog.IsLive(object->id)) {
        AddDropped(*object);
      } else if (!access.Sees(after_.catalog.Get(object->id))) {
        continue;
      } else if (predictions_.contains(object->id)) {
        AddRedefined(*object, after_.catalog.Get(object->id));
      } else if (object->As<catalog::Table>() && !object->dynamic()) {
        AddReshaped(*object, after_.catalog.Get(object->id));
      } else if (object->As<catalog::View>() && !changed_.contains(object->id)) {
        AddIfBroken(*object, graph_before);
      }
    }
    return std::move(effects_);
  }

 private:
  bool HadRows(ObjectId table) const {
    const store::RefreshProgress* progress = before_.FindProgress(table);
    return progress != nullptr && (progress->data_timestamp || progress->region);
  }

  int64_t RowsOf(const Object& table) const { return before_.Table(table.id).head.rows(); }

  void AddDropped(const Object& object) {
    const bool is_stage = object.As<catalog::Stage>() != nullptr;
    if (!is_stage && !object.As<catalog::Table>()) return;
    const int64_t count = is_stage
                              ? std::ssize(load::Stage(context_.store(), object.id, "").List(""))
                              : RowsOf(object);
    if (count == 0) return;
    effects_.push_back({.object = object.id,
                        .action = Effect::kDrop,
                        .reason = changed_.contains(object.id)
                                      ? "it is no longer defined"
                                      : "its schema or database is no longer defined",
                        .rows = count,
                        .lost = count});
  }

  void AddReshaped(const Object& before, const Object& after) {
    std::vector<std::string> columns = DroppedColumns(before.table(), after.table());
    if (columns.empty() || RowsOf(before) == 0) return;
    effects_.push_back({.object = before.id,
                        .action = Effect::kDropColumns,
                        .reason = "the columns are no longer defined",
                        .rows = RowsOf(before),
                        .lost = RowsOf(before),
                        .lost_columns = std::move(columns)});
  }

  void AddRedefined(const Object& before, const Object& after) {
    const refresh::Prediction& prediction = predictions_.at(after.id);
    const bool rebuilds = prediction.route.action == refresh::Action::kReinitialize;
    const bool moves_region = before.dynamic()->frozen_where != after.dynamic()->frozen_where;
    std::vector<std::string> columns = DroppedColumns(before.table(), after.table());
    if (!prediction.failure && !rebuilds && !moves_region && columns.empty()) return;

    const auto [frozen, thawed] = CountRegion(before, after, context_);
    DataEffect effect{
        .object = after.id, .rows = RowsOf(before), .frozen = frozen, .thawed = thawed};
    if (prediction.failure) {
      effect.action = Effect::kFail;
      effect.reason = prediction.failure->cause();
    } else if (rebuilds || thawed > 0 || !columns.empty()) {
      effect.action = Effect::kRebuild;
      effect.reason = prediction.route.reason;
      effect.recomputed = effect.rows - frozen;
    } else {
      effect.action = Effect::kFreeze;
      effect.reason = "the frozen region changed";
    }
    // Nothing can compute a frozen row's values again.
    if (frozen > 0 && !columns.empty() && !before.dynamic()->frozen_where.empty()) {
      effect.lost = frozen;
      effect.lost_columns = std::move(columns);
    }
    effects_.push_back(std::move(effect));
  }

  void AddIfBroken(const Object& view, const refresh::Graph& graph_before) {
    const auto is_changed = [&](ObjectId id) {
      return changed_.contains(id) || !after_.catalog.IsLive(id);
    };
    if (std::ranges::none_of(graph_before.Definitions(view.id), is_changed)) return;
    try {
      ColumnsOf(after_.catalog.Get(view.id), context_);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kCancelled) throw;
      effects_.push_back({view.id, Effect::kFail, error.cause()});
    }
  }

  StatementContext& context_;
  const store::Snapshot& before_;
  const store::Snapshot after_;
  std::set<ObjectId> changed_;
  std::map<ObjectId, refresh::Prediction> predictions_;
  std::vector<DataEffect> effects_;
};

std::string LossText(const DataEffect& effect, const catalog::Catalog& after) {
  const Object& object = after.Get(effect.object);
  const std::string name = after.QualifiedName(object);
  if (effect.thawed > 0) return fmt::format("thaw {} frozen row(s) of {}", effect.thawed, name);
  if (!effect.lost_columns.empty()) {
    return fmt::format("drop {} from {} row(s) of {}", JoinText(effect.lost_columns, ", "),
                       effect.lost, name);
  }
  return fmt::format("drop {} with {} {}", name, effect.lost,
                     object.As<catalog::Stage>() ? "file(s)" : "row(s)");
}

}  // namespace

std::vector<DataEffect> DataEffectsOf(const project::ChangeSet& changes,
                                      StatementContext& context) {
  return EffectFinder(changes, context).Find();
}

std::string DataEffectsJson(const std::vector<DataEffect>& effects, const catalog::Catalog& after) {
  constexpr std::array kActions = {"DROP", "DROP_COLUMNS", "REBUILD", "FREEZE", "FAIL"};
  std::vector<std::string> entries;
  for (const DataEffect& effect : effects) {
    entries.push_back(
        json::ObjectBuilder()
            .AddJson("object_id", project::ObjectIdJson(after.Get(effect.object), after))
            .Add("action", kActions.at(static_cast<size_t>(effect.action)))
            .Add("reason", effect.reason)
            .Add("rows", effect.rows)
            .Add("rows_recomputed", effect.recomputed)
            .Add("rows_frozen", effect.frozen)
            .Add("rows_thawed", effect.thawed)
            .Add("rows_lost", effect.lost)
            .AddJson("lost_columns",
                     json::FromTexts({effect.lost_columns.begin(), effect.lost_columns.end()}))
            .Build());
  }
  return json::ArrayOf(entries);
}

void RefuseDataLoss(const std::vector<DataEffect>& effects, const catalog::Catalog& after) {
  std::vector<std::string> losses;
  for (const DataEffect& effect : effects) {
    if (effect.destroys()) losses.push_back(LossText(effect, after));
  }
  if (losses.empty()) return;
  throw Error(ErrorCode::kDataLoss,
              "data loss is not allowed, and the deployment would " + JoinText(losses, "; "));
}

}  // namespace firn::session
