#include "catalog/catalog.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <variant>

#include "base/shared_map.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "catalog/access.h"
#include "catalog/active_roles.h"
#include "catalog/grants.h"

namespace firn::catalog {
namespace {

// The parent, the name space, the session of a temporary object, and the key.
using NameKey = std::tuple<ObjectId, NameSpace, int64_t, std::string>;

NameKey KeyOf(const Object& object) {
  return {object.parent, object.name_space(), object.session, object.key()};
}

// The name spaces of the parts of a full name, outermost first.
std::vector<NameSpace> Levels(NameSpace space) {
  if (space == NameSpace::kSchema || space == NameSpace::kDatabaseRole) {
    return {NameSpace::kDatabase, space};
  }
  const bool in_account = space == NameSpace::kDatabase || space == NameSpace::kWarehouse ||
                          space == NameSpace::kRole || space == NameSpace::kUser ||
                          space == NameSpace::kBuiltinRole;
  if (in_account) return {space};
  return {NameSpace::kDatabase, NameSpace::kSchema, space};
}

std::string_view Noun(NameSpace space) {
  switch (space) {
    case NameSpace::kDatabase:
      return "Database";
    case NameSpace::kSchema:
      return "Schema";
    case NameSpace::kWarehouse:
      return "Warehouse";
    case NameSpace::kTask:
      return "Task";
    case NameSpace::kStage:
      return "Stage";
    case NameSpace::kFileFormat:
      return "File format";
    case NameSpace::kRole:
    case NameSpace::kBuiltinRole:
      return "Role";
    case NameSpace::kDatabaseRole:
      return "Database role";
    case NameSpace::kUser:
      return "User";
    case NameSpace::kFunction:
      return "Function";
    case NameSpace::kProcedure:
      return "Procedure";
    case NameSpace::kProject:
      return "DCM project";
    case NameSpace::kSequence:
      return "Sequence";
    case NameSpace::kRelation:
    case NameSpace::kGrants:
      break;
  }
  return "Object";
}

std::string Spell(const Name& name) {
  Name quoted;
  for (const std::string& part : name) quoted.push_back(QuoteIfNeeded(part));
  return JoinText(quoted, ".");
}

// Fills in the missing outer parts; they are empty where the path has none.
Name Complete(Name name, size_t levels, const SearchPath& path) {
  if (levels == 3 && name.size() == 1) name.insert(name.begin(), path.schema);
  if (name.size() < levels) name.insert(name.begin(), path.database);
  return name;
}

// With an owner's rights only that owner's temporary objects hide others, or any caller could swap
// what a view or procedure reads.
bool MayHide(const Object& temporary, const SearchPath& path) {
  return !path.actor || path.actor->user != 0 || path.actor->role == temporary.owner;
}

const Object* FindInSession(const Catalog& catalog, ObjectId parent, NameSpace space,
                            std::string_view key, const SearchPath& path) {
  const Object* lasting = catalog.Find(parent, space, key);
  const Object* temporary =
      path.session != 0 ? catalog.Find(parent, space, key, path.session) : nullptr;
  return temporary && (!lasting || MayHide(*temporary, path)) ? temporary : lasting;
}

const Object& Child(const Catalog& catalog, const Access& access, ObjectId parent, NameSpace space,
                    const std::string& name, Position position) {
  const Object* found = catalog.Find(parent, space, name);
  if (found != nullptr && access.Sees(*found)) return *found;
  Name siblings;
  for (const Object* sibling : catalog.Children(parent, space)) {
    if (access.Sees(*sibling)) siblings.push_back(QuoteIfNeeded(sibling->name));
  }
  const std::string prefix =
      parent == kAccount ? "" : catalog.QualifiedName(catalog.Get(parent)) + ".";
  throw Error(ErrorCode::kNotFound,
              fmt::format("{} '{}{}' does not exist or not authorized{}", Noun(space), prefix,
                          QuoteIfNeeded(name), DidYouMean(name, siblings)),
              position);
}

}  // namespace

struct Catalog::Maps {
  SharedMap<ObjectId, Object> objects;
  SharedMap<NameKey, ObjectId> names;
  SharedMap<ObjectId, std::monostate> dynamic_tables;
  std::shared_ptr<ActiveRolesMemo> roles = std::make_shared<ActiveRolesMemo>();

  // Call when the object changes.
  void ForgetRolesFor(const Object* object) {
    if (object != nullptr && object->As<Grants>() != nullptr) object = objects.Find(object->parent);
    if (object != nullptr && (object->As<Role>() || object->As<User>() || object->As<Database>())) {
      roles = std::make_shared<ActiveRolesMemo>();
    }
  }

  void ReleaseName(ObjectId id) {
    const Object* object = objects.Find(id);
    if (object == nullptr) return;
    const ObjectId* holder = names.Find(KeyOf(*object));
    if (holder != nullptr && *holder == id) names.Erase(KeyOf(*object));
  }
};

size_t PartsOfName(NameSpace space) { return Levels(space).size(); }

std::string QuoteIfNeeded(std::string_view identifier) {
  const auto starts_word = [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; };
  const auto in_word = [&](char c) { return starts_word(c) || (c >= '0' && c <= '9') || c == '$'; };
  const bool plain = !identifier.empty() && starts_word(identifier.front()) &&
                     std::all_of(identifier.begin(), identifier.end(), in_word);
  return plain ? std::string(identifier) : Quoted(identifier, '"');
}

Catalog::Catalog() : maps_(std::make_shared<const Maps>()) {}

const Object* Catalog::Find(ObjectId id) const { return maps_->objects.Find(id); }

const Object& Catalog::Get(ObjectId id) const {
  const Object* object = Find(id);
  FIRN_CHECK(object != nullptr);
  return *object;
}

std::vector<const Object*> Catalog::All() const {
  std::vector<const Object*> all;
  maps_->objects.ForEach([&](ObjectId, const Object& object) { all.push_back(&object); });
  return all;
}

std::vector<const Object*> Catalog::DynamicTables() const {
  std::vector<const Object*> tables;
  maps_->dynamic_tables.ForEach([&](ObjectId id, std::monostate) { tables.push_back(Find(id)); });
  return tables;
}

const Object* Catalog::Find(ObjectId parent, NameSpace space, std::string_view key,
                            int64_t session) const {
  const ObjectId* id = maps_->names.Find({parent, space, session, std::string(key)});
  return id != nullptr ? Find(*id) : nullptr;
}

std::vector<const Object*> Catalog::Children(ObjectId parent, NameSpace space,
                                             int64_t session) const {
  std::vector<const Object*> children;
  maps_->names.ForEachBetween({parent, space, session, ""}, {parent, space, session + 1, ""},
                              [&](const NameKey&, ObjectId id) { children.push_back(Find(id)); });
  return children;
}

bool Catalog::IsLive(ObjectId id) const {
  if (id == kAccount) return true;
  const Object* object = Find(id);
  return object != nullptr && !object->dropped_on && IsLive(object->parent);
}

ObjectId Catalog::ResolveParent(NameSpace space, const Name& name, const SearchPath& path,
                                Position position) const {
  const std::vector<NameSpace> levels = Levels(space);
  if (name.size() > levels.size()) {
    throw Error(ErrorCode::kSyntax, fmt::format("the name {} has too many parts", Spell(name)),
                position);
  }
  const Name full = Complete(name, levels.size(), path);
  const Access access(*this, path.actor);
  ObjectId parent = kAccount;
  for (size_t i = 0; i + 1 < levels.size(); ++i) {
    if (full[i].empty()) {
      throw Error(
          ErrorCode::kNoCurrentContext,
          fmt::format("this session has no current {}: run USE {} or qualify {}",
                      AsciiLower(Noun(levels[i])), AsciiUpper(Noun(levels[i])), Spell(name)),
          position);
    }
    parent = Child(*this, access, parent, levels[i], full[i], position).id;
  }
  return parent;
}

const Object* Catalog::TryResolve(NameSpace space, const Name& name, const SearchPath& path) const {
  const std::vector<NameSpace> levels = Levels(space);
  if (name.size() > levels.size()) return nullptr;
  const Name full = Complete(name, levels.size(), path);
  const Object* found = nullptr;
  for (size_t i = 0; i < levels.size(); ++i) {
    const ObjectId parent = found != nullptr ? found->id : kAccount;
    found = FindInSession(*this, parent, levels[i], full[i], path);
    if (found == nullptr) return nullptr;
  }
  return found != nullptr && Access(*this, path.actor).Sees(*found) ? found : nullptr;
}

const Object& Catalog::Resolve(NameSpace space, const Name& name, const SearchPath& path,
                               Position position) const {
  if (const Object* found = TryResolve(space, name, path)) return *found;
  return Child(*this, Access(*this, path.actor), ResolveParent(space, name, path, position), space,
               name.back(), position);
}

std::vector<const Object*> Catalog::Overloads(NameSpace space, const Name& name,
                                              const SearchPath& path) const {
  if (name.size() > 3) return {};
  const Name full = Complete(name, 3, path);
  const Object* schema = TryResolve(NameSpace::kSchema, {full[0], full[1]}, path);
  if (schema == nullptr) return {};
  std::vector<const Object*> overloads = Children(schema->id, space);
  if (path.session != 0) {
    for (const Object* routine : Children(schema->id, space, path.session))
      overloads.push_back(routine);
  }
  const Access access(*this, path.actor);
  std::erase_if(overloads, [&](const Object* routine) {
    return routine->name != name.back() || !access.Sees(*routine) ||
           routine != FindInSession(*this, schema->id, space, routine->key(), path);
  });
  return overloads;
}

const Object* Catalog::TryResolveRoutine(NameSpace space, Name name,
                                         const std::vector<Type>& signature, const SearchPath& path,
                                         const std::vector<size_t>& table_widths) const {
  name.back() += SignatureText(signature, table_widths);
  return TryResolve(space, name, path);
}

const Object& Catalog::ResolveRoutine(NameSpace space, const Name& name,
                                      const std::vector<Type>& signature, const SearchPath& path,
                                      Position position,
                                      const std::vector<size_t>& table_widths) const {
  if (const Object* found = TryResolveRoutine(space, name, signature, path, table_widths))
    return *found;
  const Object& schema = Get(ResolveParent(space, name, path, position));
  Name others;
  for (const Object* overload : Overloads(space, name, path)) others.push_back(overload->key());
  throw Error(ErrorCode::kNotFound,
              fmt::format("{} '{}.{}{}' does not exist or not authorized{}", Noun(space),
                          QualifiedName(schema), QuoteIfNeeded(name.back()),
                          SignatureText(signature, table_widths),
                          others.empty() ? "" : "; there is " + JoinText(others, " and ")),
              position);
}

std::string Catalog::QualifiedName(const Object& object) const {
  const std::string own = QuoteIfNeeded(object.name);
  if (object.name_space() == NameSpace::kBuiltinRole) return "SNOWFLAKE." + own;
  return object.parent == kAccount ? own : QualifiedName(Get(object.parent)) + "." + own;
}

SearchPath Catalog::PathOf(const Object& relation) const {
  const Object& schema = Get(relation.parent);
  return {Get(schema.parent).name, schema.name, relation.session, OwnersRights(relation, *this)};
}

std::shared_ptr<const ActiveRoles> Catalog::RolesOf(const Actor& actor) const {
  return maps_->roles->Of(actor, *this);
}

void Catalog::Put(Object object) {
  Maps maps = *maps_;
  const ObjectId id = object.id;
  maps.ReleaseName(id);
  maps.ForgetRolesFor(&object);
  if (!object.dropped_on) maps.names.Set(KeyOf(object), id);
  maps.dynamic_tables.Erase(id);
  if (object.dynamic() != nullptr) maps.dynamic_tables.Set(id, {});
  maps.objects.Set(id, std::move(object));
  maps_ = std::make_shared<const Maps>(std::move(maps));
}

void Catalog::Erase(ObjectId id) {
  Maps maps = *maps_;
  maps.ReleaseName(id);
  maps.ForgetRolesFor(Find(id));
  maps.dynamic_tables.Erase(id);
  maps.objects.Erase(id);
  maps_ = std::make_shared<const Maps>(std::move(maps));
}

}  // namespace firn::catalog
