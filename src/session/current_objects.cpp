#include "session/current_objects.h"

#include "session/ddl/standard_schemas.h"

namespace firn::session {

using catalog::NameSpace;

void MakeCurrent(const catalog::Object& object, const catalog::Catalog& catalog,
                 SessionState& state) {
  if (object.As<catalog::Warehouse>()) {
    state.warehouse = object.name;
  } else if (!object.As<catalog::Role>()) {
    state.path = PathInto(object, catalog);
  }
}

void CommitAndFollow(const catalog::Catalog& before, StatementContext& context) {
  const catalog::Catalog after = context.catalog();
  context.Commit();

  // The object that `name` stands for from now on, or null.
  const auto follow = [&](NameSpace space, const catalog::Name& name) -> const catalog::Object* {
    if (name.back().empty()) return nullptr;
    if (const auto* same_name = after.TryResolve(space, name, {})) return same_name;
    const catalog::Object* old = before.TryResolve(space, name, {});
    return old != nullptr && after.IsLive(old->id) ? &after.Get(old->id) : nullptr;
  };
  const auto name_of = [](const catalog::Object* object) { return object ? object->name : ""; };

  SessionState& state = context.state();
  if (const auto* role = follow(NameSpace::kRole, {state.role})) state.role = role->name;
  state.warehouse = name_of(follow(NameSpace::kWarehouse, {state.warehouse}));
  const catalog::Object* database = follow(NameSpace::kDatabase, {state.path.database});
  const catalog::Object* schema =
      follow(NameSpace::kSchema, {state.path.database, state.path.schema});
  // A schema is not followed into a database that was swapped away.
  const bool swapped_away = schema && database && schema->parent != database->id &&
                            schema->parent == before.Get(schema->id).parent;
  if (schema != nullptr && !swapped_away) {
    state.path = PathInto(*schema, after);
  } else if (database != nullptr) {
    const bool had_schema = !state.path.schema.empty();
    state.path = had_schema ? PathInto(*database, after) : catalog::SearchPath{database->name, ""};
  } else {
    state.path = {};
  }
}

}  // namespace firn::session
