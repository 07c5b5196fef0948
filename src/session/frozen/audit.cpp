#include "session/frozen/audit.h"

#include <fmt/format.h>

#include "base/text.h"
#include "plan/build.h"
#include "refresh/frozen/frozen_rows.h"
#include "session/access/visibility.h"
#include "store/store.h"
#include "store/system_table.h"

namespace firn::session {
namespace {

// Clean-up never touches it.
const store::SystemTable& AuditTable() {
  static const store::SystemTable table = {"frozen_region_history",
                                           {{"event_time", Type::TimestampLtz(3)},
                                            {"table_name", Type::Varchar()},
                                            {"qualified_name", Type::Varchar()},
                                            {"table_id", Type::Number(18)},
                                            {"action", Type::Varchar()},
                                            {"user_name", Type::Varchar()},
                                            {"role_name", Type::Varchar()},
                                            {"old_predicate", Type::Varchar()},
                                            {"new_predicate", Type::Varchar()},
                                            {"row_count", Type::Number(18)},
                                            {"query_id", Type::Varchar()},
                                            {"query_text", Type::Varchar()}}};
  return table;
}

// What a statement did to a table, with the deed that a lock refuses.
std::pair<std::string_view, std::string_view> FateOf(const catalog::Object& table,
                                                     const catalog::Catalog& before,
                                                     const catalog::Catalog& after) {
  if (!before.IsLive(table.id)) return {after.IsLive(table.id) ? "UNDROP" : "", {}};
  if (after.IsLive(table.id)) {
    if (after.QualifiedName(after.Get(table.id)) == before.QualifiedName(table)) return {};
    return {"RENAME", "rename or swap it"};
  }
  const catalog::SearchPath path = before.PathOf(table);
  const bool replaced = after.TryResolve(catalog::NameSpace::kRelation,
                                         {path.database, path.schema, table.name}, {}) != nullptr;
  if (replaced) return {"REPLACE", "replace it"};
  return {"DROP", "drop it"};
}

}  // namespace

void RecordFrozenEvent(catalog::ObjectId table, const std::string& name, const FrozenEvent& event,
                       StatementContext& context) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
  context.transaction().Log(
      AuditTable(),
      {context.now(), context.catalog().Get(table).name, name, table, std::string(event.action),
       context.state().user, context.state().role, or_null(event.old_predicate),
       or_null(event.new_predicate), event.rows ? Value(*event.rows) : Value(), context.query_id(),
       context.text()});
}

void RefuseIfLocked(const catalog::Object& table, const catalog::Catalog& catalog,
                    std::string_view deed, Position position) {
  if (table.dynamic() == nullptr || !table.dynamic()->frozen_lock) return;
  throw Error(ErrorCode::kFrozen,
              fmt::format("{0} has FROZEN_LOCK = TRUE, so this statement cannot {1}; its owner "
                          "must first run ALTER DYNAMIC TABLE {0} UNSET FROZEN_LOCK",
                          catalog.QualifiedName(table), deed),
              position);
}

void AuditFrozenTables(StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  const catalog::Catalog& before = transaction.base().catalog;
  for (const catalog::Object* table : before.DynamicTables()) {
    if (table->dynamic()->frozen_where.empty()) continue;
    const auto [action, deed] = FateOf(*table, before, transaction.catalog());
    if (action.empty()) continue;
    RefuseIfLocked(*table, before, deed);
    const int64_t rows = refresh::CountRows(refresh::FrozenRows(*table, transaction), transaction);
    RecordFrozenEvent(
        table->id, before.QualifiedName(*table),
        {.action = action, .old_predicate = table->dynamic()->frozen_where, .rows = rows}, context);
  }
}

plan::Relation FrozenRegionHistory(StatementContext& context) {
  constexpr size_t kTableId = 3;
  plan::Relation relation{MonitoredRows(AuditTable().Scan(), kTableId, context)};
  for (const engine::PhysicalColumn& column : AuditTable().columns)
    relation.names.push_back(AsciiUpper(column.name));
  return relation;
}

void CreateFrozenRegionHistory(store::Store& store) {
  AuditTable().CreateIfMissing(store.engine());
}

}  // namespace firn::session
