#include "session/show/listing.h"

#include <algorithm>

#include "plan/build.h"
#include "session/ddl/options.h"
#include "session/show/like_pattern.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;
using Scope = sql::ShowFilter::Scope;

ObjectId CurrentContainer(NameSpace space, StatementContext& context) {
  const catalog::SearchPath path = context.path();
  const catalog::Catalog& catalog = context.catalog();
  const Object* found = nullptr;
  if (space == NameSpace::kSchema)
    found = catalog.TryResolve(space, {path.database, path.schema}, {});
  if (found == nullptr) found = catalog.TryResolve(NameSpace::kDatabase, {path.database}, {});
  return found != nullptr ? found->id : catalog::kAccount;
}

bool LivesInSchema(NameSpace space) { return PartsOfName(space) == 3; }

NameSpace SpaceOfScope(NameSpace listed, const sql::ShowFilter& filter, StatementContext& context) {
  if (filter.scope == Scope::kDatabase) return NameSpace::kDatabase;
  if (filter.scope == Scope::kRelation) return NameSpace::kRelation;
  if (filter.scope == Scope::kSchema) return NameSpace::kSchema;
  if (!LivesInSchema(listed)) return NameSpace::kDatabase;
  const bool only_a_database =
      filter.scope_name && context.TryResolve(NameSpace::kSchema, *filter.scope_name) == nullptr &&
      context.NameOf(*filter.scope_name).size() == 1;
  return only_a_database ? NameSpace::kDatabase : NameSpace::kSchema;
}

// The object that IN names, or the one that stands in for it.
ObjectId ScopeOf(NameSpace listed, const sql::ShowFilter& filter, StatementContext& context) {
  const bool in_account = PartsOfName(listed) == 1;
  if (filter.scope == Scope::kAccount || (in_account && !filter.scope_name))
    return catalog::kAccount;
  const NameSpace space = SpaceOfScope(listed, filter, context);
  if (!filter.scope_name) return CurrentContainer(space, context);
  try {
    return context.Resolve(space, *filter.scope_name, catalog::privilege::kAny).id;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound || space == NameSpace::kRelation) throw;
    throw Error(ErrorCode::kNoSuchScope, error.cause(), error.position());
  }
}

bool IsWithin(ObjectId id, ObjectId scope, const catalog::Catalog& catalog) {
  while (id != scope && id != catalog::kAccount) id = catalog.Get(id).parent;
  return id == scope;
}

catalog::Name FullName(const Object& object, const catalog::Catalog& catalog) {
  catalog::Name name;
  if (object.parent != catalog::kAccount) name = FullName(catalog.Get(object.parent), catalog);
  name.push_back(object.name);
  return name;
}

// Unlike ListObjects, this shows `wanted` the dropped objects of live containers too.
std::vector<const Object*> List(NameSpace space, const ObjectTest& wanted,
                                const sql::ShowFilter& filter, StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  const ObjectId scope = ScopeOf(space, filter, context);
  const catalog::Access access = context.access();
  std::vector<std::pair<catalog::Name, const Object*>> named;
  for (const Object* object : catalog.All()) {
    const bool reachable = catalog.IsLive(object->parent) &&
                           (object->session == 0 || object->session == context.state().id);
    if (object->name_space() == space && reachable && IsWithin(object->id, scope, catalog) &&
        wanted(*object) && NameMatches(object->name, filter) && access.Sees(*object)) {
      named.emplace_back(FullName(*object, catalog), object);
    }
  }
  std::ranges::stable_sort(
      named, {}, [](const auto& entry) -> auto& { return entry.first; });

  std::vector<const Object*> objects;
  for (const auto& [name, object] : named) {
    if (filter.limit && std::ssize(objects) >= *filter.limit) break;
    if (!filter.from || !objects.empty() || object->name > *filter.from) objects.push_back(object);
  }
  return objects;
}

}  // namespace

std::vector<const Object*> ListObjects(NameSpace space, const ObjectTest& wanted,
                                       const sql::ShowFilter& filter, StatementContext& context) {
  const auto live = [&](const Object& object) { return !object.dropped_on && wanted(object); };
  return List(space, live, filter, context);
}

std::vector<const Object*> ListWithDropped(NameSpace space, const ObjectTest& wanted,
                                           const sql::ShowFilter& filter,
                                           StatementContext& context) {
  const auto kept = [&](const Object& object) {
    return wanted(object) &&
           (!object.dropped_on || CanUndrop(object, context.catalog(), context.now()));
  };
  return List(space, kept, filter, context);
}

bool NameMatches(std::string_view name, const sql::ShowFilter& filter) {
  return (!filter.like || MatchesLike(name, *filter.like)) &&
         (!filter.starts_with || name.starts_with(*filter.starts_with));
}

plan::Relation AsRelation(const Result& result) {
  plan::Relation relation;
  std::vector<Type> types;
  for (const ResultColumn& column : result.columns) {
    relation.names.push_back(column.name);
    types.push_back(column.type);
  }
  relation.plan = plan::MakeConstantRows(types, result.rows);
  return relation;
}

}  // namespace firn::session
