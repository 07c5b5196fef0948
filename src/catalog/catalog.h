#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "catalog/object.h"

namespace firn::catalog {

struct ActiveRoles;

// What partial names resolve against. Either part may be empty.
struct SearchPath {
  std::string database;
  std::string schema;
  int64_t session = 0;  // whose temporary objects are found
  // Names resolve only to what this actor may see. Without one, they resolve to anything.
  std::optional<Actor> actor;
};

// One to three identifiers, outermost first, already case-folded.
using Name = std::vector<std::string>;

// Whether objects of the name space are named by one, two or three identifiers.
size_t PartsOfName(NameSpace space);

// An identifier as SQL must spell it: quoted unless it is a plain upper-case word.
std::string QuoteIfNeeded(std::string_view identifier);

// All objects at one moment. Copying is cheap and copies are independent, so a const Catalog may
// be shared between threads. A returned pointer lives until that object is put or erased.
class Catalog {
 public:
  Catalog();

  // Dropped objects included.
  const Object* Find(ObjectId id) const;
  const Object& Get(ObjectId id) const;
  std::vector<const Object*> All() const;            // by id
  std::vector<const Object*> DynamicTables() const;  // by id

  // Dropped objects left out. With a session, these see only its temporary objects.
  const Object* Find(ObjectId parent, NameSpace space, std::string_view key,
                     int64_t session = 0) const;
  std::vector<const Object*> Children(ObjectId parent, NameSpace space,
                                      int64_t session = 0) const;  // by name
  // Whether the object exists and neither it nor a container of it is dropped.
  bool IsLive(ObjectId id) const;

  // The object that would contain one called `name`. Throws if a container is missing.
  ObjectId ResolveParent(NameSpace space, const Name& name, const SearchPath& path,
                         Position position = {}) const;
  // Null if the object or a container of it is missing.
  const Object* TryResolve(NameSpace space, const Name& name, const SearchPath& path) const;
  // Throws "... does not exist or not authorized", with a suggestion if a name is close.
  const Object& Resolve(NameSpace space, const Name& name, const SearchPath& path,
                        Position position = {}) const;

  // Functions and procedures are found by these. Only the kinds of a signature's types count.
  std::vector<const Object*> Overloads(NameSpace space, const Name& name,
                                       const SearchPath& path) const;
  const Object* TryResolveRoutine(NameSpace space, Name name, const std::vector<Type>& signature,
                                  const SearchPath& path,
                                  const std::vector<size_t>& table_widths = {}) const;
  const Object& ResolveRoutine(NameSpace space, const Name& name,
                               const std::vector<Type>& signature, const SearchPath& path,
                               Position position = {},
                               const std::vector<size_t>& table_widths = {}) const;

  // DB.SCHEMA.NAME, quoted where needed.
  std::string QualifiedName(const Object& object) const;
  // The database and schema that hold a relation, with the rights of its owner.
  SearchPath PathOf(const Object& relation) const;
  // For catalog::Access.
  std::shared_ptr<const ActiveRoles> RolesOf(const Actor& actor) const;

  // Whether one was copied from the other, and neither has changed since.
  bool IsCopyOf(const Catalog& other) const { return maps_ == other.maps_; }

  // Adds or replaces by id. The caller has made sure that the name is free.
  void Put(Object object);
  void Erase(ObjectId id);

 private:
  struct Maps;
  std::shared_ptr<const Maps> maps_;
};

}  // namespace firn::catalog
