#pragma once

#include <map>
#include <vector>

#include "catalog/catalog.h"

// Which objects a project manages.
namespace firn::session {

inline const catalog::Project& ProjectOf(const catalog::Object& object) {
  return std::get<catalog::Project>(object.details);
}
inline catalog::Project& ProjectOf(catalog::Object& object) {
  return std::get<catalog::Project>(object.details);
}

// Those that still have the name they were deployed under, oldest first.
std::vector<catalog::ObjectId> EntitiesOf(const catalog::Object& project,
                                          const catalog::Catalog& catalog);

// The project of each managed object.
std::map<catalog::ObjectId, catalog::ObjectId> Managers(const catalog::Catalog& catalog);

}  // namespace firn::session
