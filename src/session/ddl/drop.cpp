#include <fmt/core.h>

#include "base/text.h"
#include "session/access/ownership.h"
#include "session/current_objects.h"
#include "session/ddl/cycles.h"
#include "session/ddl/ddl.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/quality/references.h"
#include "store/store.h"

namespace firn::session {
namespace {

// The one that was dropped last, of those of that name that are still within their retention.
const catalog::Object& FindDropped(const sql::Undrop& undrop, const catalog::Catalog& catalog,
                                   const StatementContext& context) {
  const catalog::Name name = context.NameOf(undrop.name);
  const catalog::ObjectId parent =
      catalog.ResolveParent(NameSpaceOf(undrop.kind), name, context.path(), undrop.name.position);
  const catalog::Access access(catalog, context.state().actor());
  // Not the statement's start: clean-up may have begun to purge while this waited for its locks.
  const Instant now = context.store().clock().Now();
  const catalog::Object* latest = nullptr;
  for (const catalog::Object* object : catalog.All()) {
    const bool matches = object->parent == parent && object->name == name.back() &&
                         object->name_space() == NameSpaceOf(undrop.kind) &&
                         KindOf(*object) == undrop.kind && access.Sees(*object) &&
                         CanUndrop(*object, catalog, now);
    if (matches && (latest == nullptr || object->dropped_on >= latest->dropped_on)) latest = object;
  }
  if (latest != nullptr) return *latest;
  throw Error(ErrorCode::kNotFound,
              fmt::format("{} '{}' did not exist or was purged", AsciiLower(KindTitle(undrop.kind)),
                          JoinText(name, ".")),
              undrop.name.position);
}

}  // namespace

Result Execute(const sql::Drop& drop, StatementContext& context) {
  BeginDdlOn(drop.kind, {drop.name}, context);
  const std::string name = context.NameOf(drop.name).back();
  const catalog::Object* found =
      FindObject(drop.kind, drop.name, drop.if_exists, catalog::privilege::kOwnership, context);
  if (found == nullptr) {
    return StatusResult(
        fmt::format("Drop statement executed successfully ({} already dropped).", name));
  }
  RefuseIfAttached(*found, drop.name.position, context);
  const catalog::Catalog before = context.catalog();
  catalog::Object object = *found;
  PrepareToDrop(object, context, drop.name.position);
  object.dropped_on = context.now();
  context.transaction().Put(std::move(object));
  CommitAndFollow(before, context);
  return StatusResult(fmt::format("{} successfully dropped.", name));
}

Result Execute(const sql::Undrop& undrop, StatementContext& context) {
  context.BeginDdl([&](const catalog::Catalog& catalog) {
    return WithContents(FindDropped(undrop, catalog, context), catalog);
  });
  catalog::Object object = FindDropped(undrop, context.catalog(), context);
  context.Require(catalog::privilege::kOwnership, object, undrop.name.position);
  context.access().RequireCreate(GrantKindOf(object), object.parent, undrop.name.position);
  RequireFreeName(object, context.catalog(), undrop.name.position);
  object.dropped_on.reset();
  context.transaction().Put(object);
  RefuseCyclesIn(object, context.catalog(), undrop.name.position);
  return StatusResult(
      fmt::format("{} {} successfully restored.", KindTitle(undrop.kind), object.name));
}

}  // namespace firn::session
