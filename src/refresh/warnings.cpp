#include "refresh/warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/duration_text.h"
#include "base/text.h"
#include "catalog/access.h"
#include "catalog/grants.h"
#include "plan/walk.h"
#include "refresh/compile.h"

namespace firn::refresh {
namespace {

constexpr std::string_view kSoftDeleteFlag = "_FIVETRAN_DELETED";

std::optional<Duration> LagOf(ObjectId table, const Graph& graph) {
  return graph.catalog().Get(table).dynamic()->target_lag;
}

// The first tables with a lag of their own that `next` leads to, past DOWNSTREAM ones.
std::set<ObjectId> NearestWithLag(ObjectId table, const Graph& graph,
                                  const std::function<Ids(ObjectId)>& next) {
  std::set<ObjectId> found;
  std::set<ObjectId> seen;
  for (Ids open = next(table); !open.empty();) {
    const ObjectId id = open.back();
    open.pop_back();
    if (!seen.insert(id).second || !graph.catalog().Get(id).dynamic()->scheduled()) continue;
    if (LagOf(id, graph)) {
      found.insert(id);
    } else {
      std::ranges::copy(next(id), std::back_inserter(open));
    }
  }
  return found;
}

std::set<ObjectId> ReadersWithLag(ObjectId table, const Graph& graph) {
  return NearestWithLag(table, graph, [&](ObjectId id) {
    Ids readers = graph.Readers(id);
    std::erase_if(readers, [&](ObjectId reader) {
      return std::ranges::count(graph.CoupledUpstreams(reader), id) == 0;
    });
    return readers;
  });
}

// Adds the tables that `plan` scans without any condition above reading their soft-delete flag.
void FindUntested(const plan::PlanPtr& plan, plan::ColumnSet tested,
                  const catalog::Catalog& catalog, std::set<ObjectId>& found) {
  if (const auto* scan = plan->As<plan::Scan>()) {
    const auto& columns = catalog.Get(scan->table).table().columns;
    const auto flag = std::ranges::find_if(columns, [](const catalog::TableColumn& column) {
      return EqualsIgnoringCase(column.name, kSoftDeleteFlag);
    });
    if (flag == columns.end()) return;
    const size_t place = std::ranges::find(scan->fields, flag->field) - scan->fields.begin();
    if (place == scan->fields.size() || !tested.contains(plan->columns[place].id))
      found.insert(scan->table);
    return;
  }
  const bool tests = plan->As<plan::Filter>() != nullptr || plan->As<plan::Join>() != nullptr;
  const plan::Exprs exprs = plan::ExprsOf(*plan);
  for (size_t i = 0; i < exprs.size(); ++i) {
    const bool passes =
        plan->As<plan::Project>() != nullptr && tested.contains(plan->columns[i].id);
    if (tests || passes) tested.merge(plan::IdsOf(plan::FreeColumns(exprs[i])));
    plan::AnyExpr(exprs[i], [&](const plan::Expr& part) {
      if (const auto* subquery = part.As<plan::Subquery>())
        FindUntested(subquery->plan, {}, catalog, found);
      return false;
    });
  }
  for (const plan::PlanPtr& input : plan->inputs) {
    for (size_t i = 0; plan->As<plan::UnionAll>() != nullptr && i < plan->columns.size(); ++i) {
      if (tested.contains(plan->columns[i].id)) tested.insert(input->columns[i].id);
    }
    FindUntested(input, tested, catalog, found);
  }
}

// The plain tables whose soft-deleted rows reach the table.
std::set<ObjectId> LeakingSources(ObjectId table, const catalog::Catalog& catalog,
                                  Pipelines& pipelines, plan::Staging& staging) {
  std::set<ObjectId> leaking;
  std::set<ObjectId> seen;
  for (Ids open = {table}; !open.empty();) {
    const ObjectId id = open.back();
    open.pop_back();
    if (!seen.insert(id).second) continue;
    if (catalog.Get(id).dynamic() == nullptr) {
      leaking.insert(id);
      continue;
    }
    std::set<ObjectId> untested;
    try {
      FindUntested(pipelines.CompiledFor(id, catalog, staging)->query, {}, catalog, untested);
    } catch (const Error& error) {
      // A query that no longer binds is reported by its refreshes.
      if (error.code() == ErrorCode::kCancelled) throw;
    }
    open.insert(open.end(), untested.begin(), untested.end());
  }
  return leaking;
}

std::optional<ObjectId> UpstreamWithLongerLag(ObjectId reader, const Graph& graph) {
  for (const ObjectId upstream :
       NearestWithLag(reader, graph, [&](ObjectId id) { return graph.CoupledUpstreams(id); })) {
    if (LagOf(upstream, graph) > LagOf(reader, graph)) return upstream;
  }
  return std::nullopt;
}

// As far as the owner of `subject` may know it.
std::string NameAndLag(ObjectId table, ObjectId subject, const Graph& graph) {
  const catalog::Catalog& catalog = graph.catalog();
  const catalog::Access owner(catalog, OwnersRights(catalog.Get(subject), catalog));
  const bool known = table == subject || owner.Sees(catalog.Get(table));
  return fmt::format("{} ({})", known ? catalog.QualifiedName(catalog.Get(table)) : "another table",
                     FormatDuration(*LagOf(table, graph)));
}

}  // namespace

void CheckLags(ObjectId table, const Graph& graph, Position position) {
  if (!LagOf(table, graph)) return;
  const std::optional<ObjectId> upstream = UpstreamWithLongerLag(table, graph);
  if (!upstream) return;
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("the target lag of {} cannot be shorter than that of {}, which it reads",
                          NameAndLag(table, table, graph), NameAndLag(*upstream, table, graph)),
              position);
}

std::vector<std::string> Warnings(ObjectId table, const catalog::Catalog& catalog,
                                  Pipelines& pipelines, plan::Staging& staging) {
  std::vector<std::string> warnings;
  const catalog::DynamicDefinition& definition = *catalog.Get(table).dynamic();
  const auto graph = pipelines.GraphOf(catalog);
  const std::set<ObjectId> readers = ReadersWithLag(table, *graph);
  for (const ObjectId reader : readers) {
    const std::optional<ObjectId> upstream = UpstreamWithLongerLag(reader, *graph);
    if (!upstream) continue;
    warnings.push_back(fmt::format("Warning: {} reads {}, and so refreshes it more often.",
                                   NameAndLag(reader, table, *graph),
                                   NameAndLag(*upstream, table, *graph)));
  }
  if (definition.scheduled() && !definition.target_lag && readers.empty()) {
    warnings.emplace_back(
        "Warning: its lag is DOWNSTREAM, so it will not refresh on schedule until a dynamic table "
        "with a lag reads it.");
  }
  const catalog::Access owner(catalog, OwnersRights(catalog.Get(table), catalog));
  for (const ObjectId source : LeakingSources(table, catalog, pipelines, staging)) {
    if (!owner.Sees(catalog.Get(source))) continue;
    warnings.push_back(
        fmt::format("Warning: no filter tests {} of {}, so its deleted rows are included.",
                    kSoftDeleteFlag, catalog.QualifiedName(catalog.Get(source))));
  }
  return warnings;
}

}  // namespace firn::refresh
