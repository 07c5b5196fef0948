#include "session/access/visibility.h"

#include <algorithm>
#include <set>

#include "plan/barrier.h"
#include "plan/build.h"
#include "plan/dependencies.h"

namespace firn::session {

plan::PlanPtr MonitoredRows(const plan::PlanPtr& history, size_t id, StatementContext& context) {
  const catalog::Access access = context.access();
  if (access.AllowsOnAccount(catalog::privilege::kMonitor)) return history;
  const Type type = history->columns[id].type;
  std::vector<Row> ids;
  for (const catalog::Object* object : context.catalog().All()) {
    const bool has_history = object->dynamic() != nullptr || object->As<catalog::Task>() != nullptr;
    if (has_history && access.Allows(catalog::privilege::kMonitor, *object))
      ids.push_back({object->id});
  }
  const plan::PlanPtr monitored = plan::MakeConstantRows({type}, ids);
  return plan::MakeBarrier(
      plan::MakeJoin(plan::Join::Kind::kSemi, history, monitored,
                     plan::AllPairs(plan::op::kEqual, {history->columns[id]}, monitored->columns)));
}

bool HoldsSecrets(const catalog::Object& object, StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  const catalog::Access access = context.access();
  std::vector<const catalog::Object*> expanded{&object};
  std::set<catalog::ObjectId> seen{object.id};
  for (size_t i = 0; i < expanded.size(); ++i) {
    if (!access.SeesDefinitionOf(*expanded[i])) return true;
    const plan::Dependencies found = plan::DependenciesOf(*expanded[i], catalog);
    for (const auto& list : {found.relations, found.functions, found.relations_of_functions}) {
      for (const catalog::Object* read : list) {
        if (!read->As<catalog::Table>() && seen.insert(read->id).second) expanded.push_back(read);
      }
    }
  }
  return false;
}

std::set<catalog::ObjectId> TablesWithSecrets(StatementContext& context) {
  const std::vector<const catalog::Object*> objects = context.catalog().All();
  const catalog::Access access = context.access();
  const auto is_open = [&](const catalog::Object* object) {
    return access.SeesDefinitionOf(*object);
  };
  if (std::ranges::all_of(objects, is_open)) return {};
  std::set<catalog::ObjectId> tables;
  for (const catalog::Object* object : objects) {
    if (object->dynamic() != nullptr && HoldsSecrets(*object, context)) tables.insert(object->id);
  }
  return tables;
}

void RequireDefinition(const catalog::Object& object, StatementContext& context) {
  if (MayReadDefinition(object, context)) return;
  context.access().Require(
      object.dynamic() ? catalog::privilege::kMonitor : catalog::privilege::kOwnership, object);
}

bool MayReadDefinition(const catalog::Object& object, StatementContext& context) {
  const catalog::Access access = context.access();
  const auto* stream = object.As<catalog::Stream>();
  const catalog::Object* table =
      stream != nullptr ? context.catalog().Find(stream->table) : nullptr;
  if (table != nullptr && !access.Sees(*table) && !access.Owns(object)) return false;
  return access.SeesDefinitionOf(object) &&
         access.Allows(object.dynamic() ? catalog::privilege::kMonitor : catalog::privilege::kAny,
                       object);
}

}  // namespace firn::session
