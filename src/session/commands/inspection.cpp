#include "session/commands/inspection.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/json/builder.h"
#include "refresh/status.h"
#include "refresh/verify.h"
#include "session/access/visibility.h"
#include "session/ddl/object_lookup.h"
#include "session/session.h"
#include "sql/parse.h"
#include "store/store.h"

namespace firn::session {
namespace {

using namespace catalog::privilege;

std::optional<catalog::Actor> Inspector(Session& session) {
  return session.state().holds_folder ? std::nullopt : std::optional(session.state().actor());
}

Row StatusRow(const refresh::TableStatus& status, const catalog::Catalog& catalog) {
  const catalog::Object& table = catalog.Get(status.table);
  const std::optional<std::string> declared = refresh::TargetLagText(*table.dynamic());
  return {catalog.QualifiedName(table),
          std::string(NameOf(status.health)),
          status.lag / kMillisecond,
          status.target ? Value(*status.target / kMillisecond) : Value(),
          declared ? Value(*declared) : Value(),
          status.data_timestamp ? Value(*status.data_timestamp) : Value(),
          status.detail,
          status.region ? Value(fmt::format("{}{}", status.region->held_back,
                                            status.region->held_back_more ? "+" : ""))
                        : Value()};
}

Row LineageRow(const catalog::Object& relation, const store::Snapshot& snapshot) {
  std::string kind = relation.As<catalog::View>() != nullptr ? "VIEW" : "TABLE";
  std::string note(relation.kind_name());
  if (const catalog::DynamicDefinition* definition = relation.dynamic()) {
    const std::optional<std::string> lag = refresh::TargetLagText(*definition);
    kind = "DYNAMIC_TABLE";
    note +=
        fmt::format(", {}, {}", lag ? "lag " + *lag : "not scheduled",
                    refresh::ResolvedMode(*definition, snapshot.Progress(relation.id).full_reason));
  }
  return {snapshot.catalog.QualifiedName(relation), kind, note};
}

// Their inputs would give away a SECURE definition.
std::set<catalog::ObjectId> TablesClosedTo(Session& session) {
  if (session.state().holds_folder) return {};
  StatementContext context(session.state(), session.pipelines(), session.channel(), "");
  return TablesWithSecrets(context);
}

void RequireVerifiable(const catalog::Object& table, const catalog::Access& access) {
  RequireKind(table, sql::ObjectKind::kDynamicTable, {});
  access.Require(kSelect, table);
  access.Require(kOperate, table);
}

std::string VerdictOn(const refresh::Verification& verification) {
  if (!verification.skipped.empty()) return "skipped, because " + verification.skipped;
  if (!verification.differs()) {
    return verification.frozen == 0
               ? "ok"
               : fmt::format("ok, leaving out {} frozen rows", verification.frozen);
  }
  const bool cut = verification.examples.size() == refresh::kMostExamples;
  return fmt::format("DIFFERS, with {} missing and {} extra rows{}", verification.missing,
                     verification.extra,
                     cut ? fmt::format("; {} are shown", refresh::kMostExamples) : "");
}

}  // namespace

Result Inspect(const ReadStatus& /*command*/, Session& session) {
  constexpr Type kSeconds = Type::Number(18, 3);
  const store::SnapshotPtr snapshot = session.channel().store().Latest();
  const catalog::Access access(snapshot->catalog, Inspector(session));
  Result result{{{"name", Type::Varchar()},
                 {"status", Type::Varchar()},
                 {"lag_sec", kSeconds},
                 {"target_sec", kSeconds},
                 {"target_lag", Type::Varchar()},
                 {"data_timestamp", Type::TimestampLtz(3)},
                 {"detail", Type::Varchar()},
                 {"held_back", Type::Varchar()}}};
  for (const refresh::TableStatus& status :
       refresh::CurrentStatus(session.pipelines(), *snapshot)) {
    if (access.Allows(kMonitor, snapshot->catalog.Get(status.table)))
      result.rows.push_back(StatusRow(status, snapshot->catalog));
  }
  return result;
}

Result Inspect(const ReadLineage& /*command*/, Session& session) {
  const store::SnapshotPtr snapshot = session.channel().store().Latest();
  const catalog::Catalog& catalog = snapshot->catalog;
  const catalog::Access access(catalog, Inspector(session));
  const auto graph = session.pipelines().GraphOf(catalog);
  refresh::Ids monitored = graph->DynamicTables();
  std::erase_if(monitored,
                [&](catalog::ObjectId id) { return !access.Allows(kMonitor, catalog.Get(id)); });
  const refresh::Ids lineage = graph->Lineage(monitored);
  const std::set<catalog::ObjectId> closed = TablesClosedTo(session);
  std::map<catalog::ObjectId, refresh::Ids> shown;  // with their inputs
  for (const catalog::ObjectId id : monitored) shown.try_emplace(id);
  for (auto id = lineage.rbegin(); id != lineage.rend(); ++id) {
    if (!shown.contains(*id) || closed.contains(*id)) continue;
    for (const catalog::ObjectId input : graph->Inputs(*id)) {
      if (!access.Sees(catalog.Get(input))) continue;
      shown[*id].push_back(input);
      shown.try_emplace(input);
    }
  }
  Result result{{{"name", Type::Varchar()},
                 {"kind", Type::Varchar()},
                 {"note", Type::Varchar()},
                 {"inputs", Type::Array()}}};
  std::map<catalog::ObjectId, size_t> places;
  for (const catalog::ObjectId id : lineage) {
    if (!shown.contains(id)) continue;
    std::vector<std::string> inputs;
    for (const catalog::ObjectId input : shown[id])
      inputs.push_back(std::to_string(places.at(input)));
    places[id] = result.rows.size();
    result.rows.emplace_back(LineageRow(catalog.Get(id), *snapshot))
        .emplace_back(json::ArrayOf(inputs));
  }
  return result;
}

Result Inspect(const ListToVerify& command, Session& session) {
  const store::SnapshotPtr snapshot = session.channel().store().Latest();
  const catalog::Catalog& catalog = snapshot->catalog;
  const catalog::Access access(catalog, Inspector(session));
  Result result{{{"id", Type::Number()}, {"name", Type::Varchar()}}};
  const auto list = [&](const catalog::Object& table) {
    result.rows.push_back({table.id, catalog.QualifiedName(table)});
  };
  const catalog::SearchPath path{session.path().database, session.path().schema, session.state().id,
                                 Inspector(session)};
  for (const std::string& name : command.names) {
    const catalog::Object& table =
        catalog.Resolve(catalog::NameSpace::kRelation, sql::ParseName(name), path);
    RequireVerifiable(table, access);
    list(table);
  }
  if (!command.names.empty()) return result;
  const auto graph = session.pipelines().GraphOf(catalog);
  for (const catalog::ObjectId id : graph->DynamicTables()) {
    const catalog::Object& table = catalog.Get(id);
    if (access.Allows(kSelect, table) && access.Allows(kOperate, table)) list(table);
  }
  return result;
}

Result Inspect(const VerifyTable& command, Session& session) {
  store::Transaction transaction(session.channel());
  const catalog::Catalog& catalog = transaction.catalog();
  const catalog::Access access(catalog, Inspector(session));
  if (!catalog.IsLive(command.id) || command.id == catalog::kAccount ||
      !access.Sees(catalog.Get(command.id))) {
    throw Error(ErrorCode::kNotFound, "the table does not exist or not authorized");
  }
  const catalog::Object& table = catalog.Get(command.id);
  RequireVerifiable(table, access);
  const refresh::Verification verification =
      refresh::Verify(table.id, session.pipelines(), transaction);
  const std::string verdict = VerdictOn(verification);
  Result result{
      {{"verdict", Type::Varchar()}, {"difference", Type::Varchar()}, {"copies", Type::Number()}}};
  for (const catalog::TableColumn& column : table.table().columns)
    result.columns.push_back({column.name, column.type});
  for (const auto& [values, surplus] : verification.examples) {
    Row& row = result.rows.emplace_back(
        Row{verdict, surplus > 0 ? "extra" : "missing", std::abs(surplus)});
    row.insert(row.end(), values.begin(), values.end());
  }
  if (result.rows.empty()) result.rows.emplace_back(Row{verdict}).resize(result.columns.size());
  return result;
}

}  // namespace firn::session
