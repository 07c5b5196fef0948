#include "session/projects/entities.h"

namespace firn::session {

using catalog::ObjectId;

std::vector<ObjectId> EntitiesOf(const catalog::Object& project, const catalog::Catalog& catalog) {
  std::vector<ObjectId> ids;
  for (const auto& [id, name] : ProjectOf(project).entities) {
    if (catalog.IsLive(id) && catalog.QualifiedName(catalog.Get(id)) == name) ids.push_back(id);
  }
  return ids;
}

std::map<ObjectId, ObjectId> Managers(const catalog::Catalog& catalog) {
  std::map<ObjectId, ObjectId> managers;
  for (const catalog::Object* object : catalog.All()) {
    if (!object->As<catalog::Project>() || !catalog.IsLive(object->id)) continue;
    for (const ObjectId entity : EntitiesOf(*object, catalog)) managers[entity] = object->id;
  }
  return managers;
}

}  // namespace firn::session
