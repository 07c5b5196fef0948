#pragma once

#include <optional>
#include <string_view>

#include "plan/bind.h"
#include "session/statement_context.h"

// The permanent record of what was done to frozen regions, and FROZEN_LOCK.
namespace firn::session {

struct FrozenEvent {
  std::string_view action;
  std::string old_predicate;  // either may be empty
  std::string new_predicate;
  std::optional<int64_t> rows;
};

// Commits with the statement's own changes. `name` is the table's qualified one.
void RecordFrozenEvent(catalog::ObjectId table, const std::string& name, const FrozenEvent& event,
                       StatementContext& context);

// Throws if the table is locked. `deed` completes "so this statement cannot ...".
void RefuseIfLocked(const catalog::Object& table, const catalog::Catalog& catalog,
                    std::string_view deed, Position position = {});

// For the end of any DDL: records each table with a frozen region that it has dropped, restored,
// replaced or renamed, by whatever route, and throws if one is locked.
void AuditFrozenTables(StatementContext& context);

// INFORMATION_SCHEMA.FROZEN_REGION_HISTORY, of all databases, so that it outlives them.
plan::Relation FrozenRegionHistory(StatementContext& context);

void CreateFrozenRegionHistory(store::Store& store);

}  // namespace firn::session
