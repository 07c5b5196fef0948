#include "session/quality/references.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/build.h"
#include "plan/overloads.h"
#include "session/ddl/relation_columns.h"
#include "store/store.h"

namespace firn::session {
namespace {

using catalog::Object;

// Those of its name that take as many columns.
std::vector<const Object*> CandidatesOf(const catalog::MetricCall& call, const Object& relation,
                                        const catalog::Catalog& catalog) {
  std::vector<size_t> widths = {call.columns.size()};
  for (const catalog::MetricTable& table : call.tables) widths.push_back(table.columns.size());
  auto overloads = catalog.Overloads(catalog::NameSpace::kFunction, call.function,
                                     {.session = relation.session});
  std::erase_if(overloads, [&](const Object* overload) {
    return overload->As<catalog::Routine>()->table_widths != widths;
  });
  return overloads;
}

const Object* FunctionIn(const catalog::Catalog& catalog, const catalog::MetricCall& call,
                         const Object& relation, StatementContext& context) {
  const std::vector<const Object*> candidates = CandidatesOf(call, relation, catalog);
  if (candidates.size() < 2) return candidates.empty() ? nullptr : candidates.front();
  std::vector<plan::RoutineArgument> arguments;
  const auto add = [&](const Object* table, const std::vector<std::string>& names) {
    const auto columns =
        table ? ColumnsIfValid(*table, context) : std::vector<catalog::TableColumn>();
    for (const std::string& name : names) {
      const auto found = std::ranges::find(columns, name, &catalog::TableColumn::name);
      arguments.push_back({"", plan::Null(found != columns.end() ? found->type : Type::Null())});
    }
  };
  add(&relation, call.columns);
  for (const catalog::MetricTable& table : call.tables)
    add(TableOf(table, relation, catalog), table.columns);
  try {
    return plan::ChooseOverload(candidates, arguments, {}).routine;
  } catch (const Error&) {
    return nullptr;
  }
}

// A refresh may change its table's columns without the lock on names, and the end of a session
// drops its temporary tables without it, so take the table's own.
void LockUnchanged(catalog::ObjectId table, StatementContext& context) {
  context.write_locks()->Acquire({table}, context.channel());
  if (context.store().Latest()->catalog.Find(table) ==
      context.transaction().base().catalog.Find(table))
    return;
  throw Error(ErrorCode::kLockConflict,
              "a table whose data metric function uses this object has just changed: try again");
}

void EditAttachments(StatementContext& context,
                     const std::function<void(catalog::AttachedMetric&, const Object&)>& edit) {
  const catalog::Catalog catalog = context.catalog();
  for (const Object* object : catalog.All()) {
    if (object->metrics.empty()) continue;
    Object edited = *object;
    for (catalog::AttachedMetric& metric : edited.metrics) edit(metric, *object);
    if (edited.metrics == object->metrics) continue;
    if (object->dynamic() != nullptr || object->session != 0) LockUnchanged(object->id, context);
    context.Permit(object->id);
    context.transaction().Put(std::move(edited));
  }
}

}  // namespace

catalog::Name CompleteName(catalog::Name name, const catalog::SearchPath& path) {
  if (name.size() == 1) name.insert(name.begin(), path.schema);
  if (name.size() == 2) name.insert(name.begin(), path.database);
  return name;
}

const Object* FunctionOf(const catalog::MetricCall& call, const Object& relation,
                         StatementContext& context) {
  return FunctionIn(context.catalog(), call, relation, context);
}

const Object* TableOf(const catalog::MetricTable& table, const Object& relation,
                      const catalog::Catalog& catalog) {
  return catalog.TryResolve(catalog::NameSpace::kRelation, table.name,
                            {.session = relation.session});
}

void FollowRenames(const catalog::Catalog& before, StatementContext& context) {
  const auto follow = [&](const Object* old, catalog::Name& name) {
    if (old == nullptr) return;
    const Object& renamed = context.catalog().Get(old->id);
    name = CompleteName({renamed.name}, context.catalog().PathOf(renamed));
  };
  EditAttachments(context, [&](catalog::AttachedMetric& metric, const Object& on) {
    follow(FunctionIn(before, metric.call, on, context), metric.call.function);
    for (catalog::MetricTable& table : metric.call.tables)
      follow(TableOf(table, on, before), table.name);
  });
}

void FollowColumnRename(catalog::ObjectId table, const sql::RenameColumn& rename,
                        StatementContext& context) {
  EditAttachments(context, [&](catalog::AttachedMetric& metric, const Object& on) {
    if (on.id == table) std::ranges::replace(metric.call.columns, rename.from.name, rename.to.name);
    for (catalog::MetricTable& other : metric.call.tables) {
      const Object* found = TableOf(other, on, context.catalog());
      if (found != nullptr && found->id == table)
        std::ranges::replace(other.columns, rename.from.name, rename.to.name);
    }
  });
}

void RefuseIfAttached(const Object& object, Position position, StatementContext& context) {
  const auto* routine = object.As<catalog::Routine>();
  if (routine == nullptr || !routine->is_metric()) return;
  const catalog::Catalog& catalog = context.catalog();
  for (const Object* relation : catalog.All()) {
    for (const catalog::AttachedMetric& metric : relation->metrics) {
      const Object* function = FunctionOf(metric.call, *relation, context);
      if (function == nullptr || function->id != object.id || !catalog.IsLive(relation->id))
        continue;
      throw Error(ErrorCode::kCompilation,
                  fmt::format("cannot drop the data metric function {} while it is attached; "
                              "DATA_METRIC_FUNCTION_REFERENCES lists where",
                              catalog.QualifiedName(object)),
                  position);
    }
  }
}

}  // namespace firn::session
