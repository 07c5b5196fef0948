#include "session/access/commit_guard.h"

namespace firn::session {
namespace {

using catalog::Object;
using Change = StatementContext::Change;

bool IsWithinPermitted(const Object& object, const catalog::Catalog& catalog,
                       const StatementContext& context) {
  for (const Object* at = &object; at != nullptr; at = catalog.Find(at->parent)) {
    if (context.IsPermitted(at->id, Change::kAny)) return true;
  }
  return false;
}

}  // namespace

void GuardChanges(StatementContext& context) {
  const store::Transaction& transaction = context.transaction();
  const catalog::Catalog& before = transaction.base().catalog;
  const catalog::Catalog& after = transaction.catalog();
  const catalog::Access access(before, context.state().actor());
  for (const store::JournalKey& key : transaction.changed()) {
    if (key.kind != store::RecordKind::kObject) continue;
    const Object* old = before.Find(key.id);
    const Object* object = old != nullptr ? old : after.Find(key.id);
    if (object == nullptr || IsWithinPermitted(*object, old ? before : after, context)) continue;

    const Object* parent = before.Find(object->parent);
    if (parent == nullptr && object->parent != catalog::kAccount) continue;  // as new as the object
    if (object->As<catalog::Grants>()) {
      if (context.IsPermitted(object->parent, Change::kGrants)) continue;
      access.RequireGrantor({.on = object->parent, .privilege = "OWNERSHIP"});
    } else if (old != nullptr) {
      access.Require(catalog::privilege::kOwnership, *old);
    } else {
      access.RequireCreate(GrantKindOf(*object), object->parent);
    }
  }
}

}  // namespace firn::session
