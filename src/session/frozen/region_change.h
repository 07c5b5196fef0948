#pragma once

#include <string>

#include "refresh/compile.h"
#include "session/statement_context.h"
#include "sql/ast/dynamic_table.h"

// What CREATE and ALTER do about a table's frozen region. The texts returned are for the status,
// each sentence after a space.
namespace firn::session {

// Sets the options that were written.
void ApplyFrozenOptions(const sql::DynamicTableOptions& options,
                        catalog::DynamicDefinition& definition);

// Checks the predicate, if there is one, and warns of one that rows can move into.
std::string CheckRegion(const refresh::Compiled& compiled, Position position,
                        StatementContext& context);

// Whether the table must be refreshed as `before` defines it before `after` can take effect, so
// that the new region freezes no stale row.
bool MustCatchUp(const catalog::Object& before, const catalog::Object& after,
                 StatementContext& context);
// Discards the statement's transaction, and does that refresh.
void CatchUp(catalog::ObjectId table, StatementContext& context);

// Moves the region of a table that has been put, records what changed, and throws if FROZEN_LOCK
// forbids it. `before` is null for a new table.
std::string ChangeRegion(const catalog::Object* before, const catalog::Object& after,
                         StatementContext& context);

struct RegionCounts {
  int64_t frozen = 0;
  int64_t thawed = 0;
};
// Of a table whose change is in the open transaction. A rehearsal has not caught up, so it counts
// as if a new region took effect now.
RegionCounts CountRegion(const catalog::Object& before, const catalog::Object& after,
                         StatementContext& context);

// Copies the rows of `source` that lie in the region into a new table.
void Backfill(const plan::Relation& source, const catalog::Object& table, Position position,
              StatementContext& context);

}  // namespace firn::session
