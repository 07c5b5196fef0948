#include <algorithm>
#include <set>
#include <type_traits>

#include "base/json/builder.h"
#include "base/text.h"
#include "refresh/predict.h"
#include "refresh/status.h"
#include "session/access/visibility.h"
#include "session/ddl/ddl.h"
#include "session/dynamic/definition.h"
#include "session/dynamic/dynamic.h"
#include "store/record_codec.h"
#include "store/store.h"

namespace firn::session {
namespace {

using catalog::ObjectId;
using Operations = std::map<ObjectId, std::string>;

template <typename Node, typename... Kinds>
constexpr bool kIsOneOf = (std::is_same_v<Node, Kinds> || ...);

// DDL moves the session along with a schema, warehouse or role that it creates, renames or drops.
class SessionPlace {
 public:
  explicit SessionPlace(SessionState& state)
      : state_(state), path_(state.path), warehouse_(state.warehouse), role_(state.role) {}
  SessionPlace(const SessionPlace&) = delete;
  SessionPlace& operator=(const SessionPlace&) = delete;
  ~SessionPlace() {
    state_.path = std::move(path_);
    state_.warehouse = std::move(warehouse_);
    state_.role = std::move(role_);
  }

 private:
  SessionState& state_;
  catalog::SearchPath path_;
  std::string warehouse_;
  std::string role_;
};

void Rehearse(const sql::Statement& statement, StatementContext& context) {
  if (context.state().transaction) {
    throw Error(ErrorCode::kCompilation,
                "EXPLAIN CHANGES of DDL cannot run inside a transaction; COMMIT first",
                statement.position);
  }
  const SessionPlace place(context.state());
  context.BeginRehearsal();
  const auto run = [&]<typename Node>(const Node& node) {
    using namespace sql;
    if constexpr (kIsOneOf<Node, CreateContainer, CreateTable, CreateView, CreateStream,
                           CreateRoutine, Drop, Undrop, Alter, Comment, CreateDynamicTable,
                           CloneDynamicTable, AlterDynamicTable>) {
      Execute(node, context);
    } else {
      throw Unsupported("EXPLAIN CHANGES of this kind of statement", statement.position);
    }
  };
  std::visit(run, statement.node);
}

// What is in a container that was dropped or brought back is left out.
Operations OperationsBetween(const store::Snapshot& before, const store::Snapshot& after) {
  Operations operations;
  for (const catalog::Object* object : after.catalog.All()) {
    if (object->As<catalog::Grants>()) continue;
    const store::JournalKey key = {store::RecordKind::kObject, object->id};
    if (store::EncodeRecord(before, key) == store::EncodeRecord(after, key)) continue;
    operations[object->id] = object->dropped_on                  ? "DROP"
                             : before.catalog.IsLive(object->id) ? "ALTER"
                                                                 : "CREATE";
  }
  return operations;
}

// The dynamic table that the statement is about, whether or not it changes.
const catalog::Object* NamedDynamicTable(const sql::Statement& statement,
                                         StatementContext& context) {
  const auto* create = statement.As<sql::CreateDynamicTable>();
  const auto* alter = statement.As<sql::AlterDynamicTable>();
  if (create == nullptr && alter == nullptr) return nullptr;
  return context.TryResolve(catalog::NameSpace::kRelation,
                            create != nullptr ? create->head.name : alter->name);
}

std::string RefreshEffect(const refresh::Prediction& prediction,
                          const catalog::DynamicDefinition& definition) {
  using refresh::Action;
  const Action action = prediction.route.action;
  const bool incremental = !prediction.failure && !prediction.first &&
                           (action == Action::kIncremental || action == Action::kNoData);
  json::ObjectBuilder properties;
  properties.AddJson("is_expect_failure", prediction.failure ? "true" : "false")
      .AddJson("effective_refresh_action_is_incremental", incremental ? "true" : "false");
  if (prediction.failure) {
    properties.Add("effective_refresh_action", "FAILURE")
        .Add("expect_failure_reason", prediction.failure->what());
  } else {
    properties.Add("effective_refresh_action", prediction.first ? "CREATE" : NameOf(action))
        .Add("refresh_mode", refresh::ResolvedMode(definition, prediction.full_reason));
    if (!prediction.full_reason.empty())
      properties.Add("refresh_mode_reason", prediction.full_reason);
    if (action == Action::kReinitialize)
      properties.Add("effective_refresh_action_reason", prediction.route.reason);
  }
  return json::ObjectBuilder()
      .Add("effect_type", "DYNAMIC_TABLE_REFRESH")
      .AddJson("properties", properties.Build())
      .Build();
}

std::string FullyQuoted(const catalog::Object& object, const catalog::Catalog& catalog) {
  const std::string name = Quoted(object.name, '"');
  return object.parent == catalog::kAccount
             ? name
             : FullyQuoted(catalog.Get(object.parent), catalog) + "." + name;
}

// The statement's own objects come first, and then the other tables that it affects.
Result ReportChanges(const Operations& operations, const refresh::Ids& affected,
                     StatementContext& context) {
  const auto predictions = refresh::Predict(affected, context.pipelines(), context.transaction());
  Result result{{{"operation", Type::Varchar()},
                 {"domain", Type::Varchar()},
                 {"name", Type::Varchar()},
                 {"changes", Type::Array()},
                 {"effects", Type::Array()}}};
  const auto add = [&](ObjectId id, const std::string& operation) {
    const catalog::Object& object = context.catalog().Get(id);
    const catalog::Access access = context.access();
    if (!access.Allows(
            operation == "REFRESH" ? catalog::privilege::kMonitor : catalog::privilege::kAny,
            object))
      return;
    std::string domain = AsciiUpper(object.kind_name());
    std::ranges::replace(domain, ' ', '_');
    std::vector<std::string> effects;
    if (predictions.contains(id) && !HoldsSecrets(object, context))
      effects.push_back(RefreshEffect(predictions.at(id), *object.dynamic()));
    result.rows.push_back(
        {operation, domain, FullyQuoted(object, context.catalog()), "[]", json::ArrayOf(effects)});
  };
  for (const auto& [id, operation] : operations) add(id, operation);
  for (const ObjectId id : affected) {
    if (!operations.contains(id)) add(id, "REFRESH");
  }
  context.Discard();
  return result;
}

}  // namespace

Result Execute(const sql::ExplainChanges& explain, StatementContext& context) {
  if (const auto* manual = explain.statement->As<sql::RefreshDynamicTables>()) {
    const refresh::Ids tables = TablesToRefresh(*manual, context);
    Operations operations;
    for (const ObjectId table : tables) operations[table] = "ALTER";
    return ReportChanges(operations,
                         context.pipelines().GraphOf(context.catalog())->WithPrerequisites(tables),
                         context);
  }
  Rehearse(*explain.statement, context);
  const store::Snapshot& before = context.transaction().base();
  const auto graph_before = context.pipelines().GraphOf(before.catalog);
  Operations operations = OperationsBetween(before, context.transaction().snapshot());
  if (const catalog::Object* named = NamedDynamicTable(*explain.statement, context))
    operations.try_emplace(named->id, "ALTER");
  std::set<ObjectId> changed;
  for (const auto& [id, operation] : operations) changed.insert(id);
  return ReportChanges(operations,
                       refresh::AffectedTables(changed, *graph_before,
                                               *context.pipelines().GraphOf(context.catalog())),
                       context);
}

}  // namespace firn::session
