#include "refresh/new_columns.h"

#include <algorithm>

#include "plan/build.h"
#include "plan/rewrite/rewrites.h"

namespace firn::refresh {
namespace {

using namespace plan;

bool WasNull(const Plan& plan, const Column& column, const store::RefreshProgress& progress,
             Staging& staging) {
  const size_t place = std::ranges::find(plan.columns, column) - plan.columns.begin();
  if (const auto* scan = plan.As<Scan>()) {
    const Slice read = {.kind = Slice::Kind::kAsOf,
                        .to = progress.consumed.at(scan->table).version};
    const PlanPtr rows = store::MakeScan(scan->table, {{scan->fields[place], column.type}}, read);
    return staging.Rows(MakeSort(MakeFilter(rows, IsNotNull(Ref(rows->columns[0]))), {.limit = 1}))
        .empty();
  }
  if (plan.As<UnionAll>() != nullptr) {
    return std::ranges::all_of(plan.inputs, [&](const PlanPtr& input) {
      return WasNull(*input, input->columns[place], progress, staging);
    });
  }
  ColumnId id = column.id;
  if (const auto* project = plan.As<Project>()) {
    const auto* ref = project->exprs[place]->As<ColumnRef>();
    if (ref == nullptr) return false;
    id = ref->id;
  }
  for (const PlanPtr& input : plan.inputs) {
    const auto found = std::ranges::find(input->columns, id, &Column::id);
    if (found != input->columns.end()) return WasNull(*input, *found, progress, staging);
  }
  return false;
}

}  // namespace

bool OnlyGainsNullColumns(const Compiled& compiled, const store::RefreshProgress& progress,
                          Staging& staging) {
  // Other rules keep state that a new column would be part of, and a frozen region must be able to
  // tell the rows that lack a column.
  if (compiled.stages.size() > 1 || compiled.stages[0].rule != delta::Rule::kRows ||
      progress.region || compiled.on_cluster)
    return false;
  Compiled before;
  Assignments kept;
  Columns gained;
  const Assignments all = AssignmentsOf(*compiled.query);
  for (size_t i = 0; i < all.size(); ++i) {
    if (compiled.columns[i].field > progress.last_field) {
      gained.push_back(all[i].column);
    } else {
      before.columns.push_back(compiled.columns[i]);
      kept.push_back(all[i]);
    }
  }
  if (gained.empty() || kept.empty()) return false;
  before.stages = delta::CutIntoStages(Prune(MakeProject(compiled.query->input(), kept)));
  return FingerprintOf(before) == progress.fingerprint &&
         std::ranges::all_of(gained, [&](const Column& column) {
           return WasNull(*compiled.query, column, progress, staging);
         });
}

}  // namespace firn::refresh
