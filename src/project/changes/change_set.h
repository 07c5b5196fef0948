#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.h"

namespace firn::project {

struct Change {
  enum class Type { kCreate, kAlter, kDrop };
  Type type = Type::kAlter;
  catalog::ObjectId object = 0;
  std::vector<std::string> details;  // JSON
};
using ChangeSet = std::vector<Change>;

// How `objects` differ between the catalogs, in their order, and then the grants of any other role
// or user. `after` still has the objects that were dropped. `creator` is the role that made the new
// ones.
ChangeSet ChangesBetween(const catalog::Catalog& before, const catalog::Catalog& after,
                         const std::vector<catalog::ObjectId>& objects, const std::string& creator);

// "DYNAMIC_TABLE".
std::string DomainOf(const catalog::Object& object);

// The qualified name, and the signature of a routine.
std::string QualifiedKeyOf(const catalog::Object& object, const catalog::Catalog& catalog);
// The domain and the name of what a grant is on. That of a future grant is "DB.SCHEMA.<TABLE>".
std::pair<std::string, std::string> SecurableOf(const catalog::Grant& grant,
                                                const catalog::Catalog& catalog);

// In Snowflake's format for plans, version 2.
std::string ObjectIdJson(const catalog::Object& object, const catalog::Catalog& catalog);
std::string ChangeSetJson(const ChangeSet& changes, const catalog::Catalog& after);

}  // namespace firn::project
