#pragma once

#include <vector>

#include "session/statement_context.h"

// Objects name their owners, so these keep the two in step. The caller has checked its authority,
// and holds the locks of the objects.
namespace firn::session {

// The objects, dropped ones included, that it owns or whose data metrics run as it. Empty unless
// `role` is one.
std::vector<catalog::ObjectId> ObjectsNaming(const catalog::Object& role,
                                             const catalog::Catalog& catalog);

void SetOwner(const catalog::Object& role, catalog::Object& object);
// A task is suspended by it, and the old owner's grants become the new one's.
void TransferOwnership(catalog::Object object, const catalog::Object& role,
                       StatementContext& context);

// Call these before an object of any kind is dropped, or put under another name. What a dropped
// role owned goes to the session's.
void PrepareToDrop(const catalog::Object& object, StatementContext& context, Position position);
void PrepareToRename(const catalog::Object& before, catalog::Object& after,
                     StatementContext& context, Position position);

// The role that owns what the session creates. Throws if the session has lost it.
const catalog::Object& CreatingRole(StatementContext& context);

}  // namespace firn::session
