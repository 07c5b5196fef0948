#include "store/iceberg/placement.h"

#include <algorithm>
#include <limits>
#include <map>

#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"
#include "store/iceberg/cluster_session.h"
#include "store/transaction.h"

namespace firn::store {
namespace {

using namespace plan;

// Stands for no limit in a Sort that rewrites must keep.
constexpr int64_t kAllRows = std::numeric_limits<int64_t>::max();

PlanPtr ReadIceberg(const Plan& plan, const IcebergStorage& whole, Transaction& transaction) {
  const Scan& scan = *plan.As<Scan>();
  const IcebergStorage storage = WithOnly(scan.fields, whole);
  const bool pinned = scan.slice.kind == Slice::Kind::kAsOf;
  if ((!pinned && scan.slice.kind != Slice::Kind::kCurrent) ||
      std::ranges::count(scan.fields, kRowIdField) > 0) {
    throw Unsupported("reading the row ids of an Iceberg table, as CHANGES and SEED do,");
  }
  const PlanPtr rows =
      transaction.ClusterOf(scan.table)
          .reader()
          .Read(AsEngineTable(storage), pinned ? std::optional(scan.slice.to) : std::nullopt);
  Exprs values;
  for (const FieldId field : scan.fields) {
    const Type type = plan.columns[values.size()].type;
    const size_t place = std::ranges::find(storage.columns, field, &catalog::TableColumn::field) -
                         storage.columns.begin();
    values.push_back(place < rows->columns.size() ? Widen(Ref(rows->columns[place]), type)
                                                  : Null(type));
  }
  return MakePlan({Project{std::move(values)}, {rows}, plan.columns});
}

bool IsFoldable(const ExprPtr& expr) {
  static const std::set<std::string_view> kNever = {op::kFail,      op::kNewRowId,    op::kRowToken,
                                                    op::kNextValue, op::kPython,      op::kBarrier,
                                                    op::kParameter, op::kWithinBudget};
  return expr->As<Call>() != nullptr && !AnyExpr(expr, [](const Expr& part) {
           const auto* call = part.As<Call>();
           if (call == nullptr) return part.As<Literal>() == nullptr;
           return !call->volatile_name.empty() || kNever.contains(call->op);
         });
}

// Applies `map` to the largest foldable parts of all expressions.
PlanPtr MapFoldable(const PlanPtr& plan, const ExprMapper& map) {
  const ExprMapper descend = [&](const ExprPtr& expr) {
    return IsFoldable(expr) ? map(expr) : MapOperands(expr, descend);
  };
  return RewritePlans(plan, [&](const PlanPtr& part) { return MapExprs(part, descend); });
}

bool HasClusterForm(const PlanPtr& plan) {
  try {
    engine::RequireClusterForm(plan);
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
    return false;
  }
}

// The rows of an ordered plan with further columns, by which `keys` then sorts them.
PlanPtr WithSortKeys(const PlanPtr& plan, SortKeys& keys) {
  if (const auto* sort = plan->As<Sort>()) {
    Assignments values;
    keys = sort->keys;
    for (SortKey& key : keys) key.expr = Ref(values.emplace_back(Assign(key.expr)).column);
    return MakeExtend(sort->cuts() ? plan : plan->input(), values);
  }
  const PlanPtr input = WithSortKeys(plan->input(), keys);
  if (const auto* filter = plan->As<Filter>()) return MakeFilter(input, filter->condition);
  const Columns added(input->columns.end() - std::ssize(keys), input->columns.end());
  return MakeProject(input, Concat(AssignmentsOf(*plan), Keep(added)));
}

PlanPtr KeepingOrder(const PlanPtr& plan) {
  if (!IsOrdered(*plan)) return plan;
  if (plan->As<Sort>() == nullptr) return WithInputs(plan, {KeepingOrder(plan->input())});
  Sort sort = *plan->As<Sort>();
  if (!sort.cuts()) sort.limit = kAllRows;
  return MakeSort(plan->input(), std::move(sort));
}

// Leaves as few rows and columns as it can to be fetched.
PlanPtr Narrowed(const PlanPtr& plan) {
  bool plain = IsRepeatable(plan);
  VisitPlans(plan, [&](const Plan& part) {
    const auto* join = part.As<Join>();
    plain &= part.As<Recursion>() == nullptr && (join == nullptr || !join->lateral) &&
             std::ranges::none_of(ExprsOf(part), Contains<Subquery>);
  });
  const PlanPtr ordered = KeepingOrder(WithOrderedLimits(plan));
  return Prune(plain ? PushDownFilters(ordered) : ordered);
}

class Fetcher {
 public:
  explicit Fetcher(Transaction& transaction) : transaction_(transaction) {}

  PlanPtr Run(PlanPtr plan) {
    VisitPlans(plan, [&](const Plan& part) {
      const auto* scan = part.As<Scan>();
      if (scan == nullptr) return;
      if (const auto& storage = transaction_.snapshot().Table(scan->table).iceberg)
        readers_.try_emplace(storage->location.warehouse, scan->table);
    });
    for (const auto& reader : readers_)
      plan = ResolveIcebergScans(plan, reader.first, transaction_);
    return Localize(FoldConstants(plan, transaction_));
  }

 private:
  // A cluster's rows come in no order, so the last sorting is always done here.
  PlanPtr Localize(const PlanPtr& plan) {
    return ReplaceTopmost(plan, [&](const PlanPtr& part) -> PlanPtr {
      if (const auto* sort = part->As<Sort>()) {
        if (sort->limit == kAllRows) return MakeSort(Localize(part->input()), {sort->keys});
        return sort->cuts() && CanFetch(part) ? MakeSort(Fetch(part), {sort->keys}) : nullptr;
      }
      if (IsOrdered(*part)) return nullptr;
      if (CanFetch(part)) return Fetch(part);
      return part->As<Filter>() != nullptr ? FetchPartlyFiltered(*part) : nullptr;
    });
  }

  static bool CanFetch(const PlanPtr& plan) {
    const std::set<std::string> warehouses = WarehousesIn(plan);
    return warehouses.size() == 1 && !warehouses.contains("") && FreeColumns(plan).empty() &&
           HasClusterForm(plan);
  }

  PlanPtr Fetch(const PlanPtr& plan) {
    constexpr size_t kBatchRows = 10'000;
    engine::Cluster& cluster =
        transaction_.ClusterOf(readers_.at(*WarehousesIn(plan).begin())).reader();
    // A table needs a column.
    const PlanPtr rows = plan->columns.empty() ? MakeExtend(plan, {Assign(Bool(true))}) : plan;
    const PlanPtr staged = transaction_.StageRows(rows->columns, 0, nullptr);
    std::vector<Row> batch;
    cluster.Query(rows, [&](Row row) {
      batch.push_back(std::move(row));
      if (batch.size() == kBatchRows) transaction_.AddToStaged(*staged, std::exchange(batch, {}));
    });
    transaction_.AddToStaged(*staged, batch);
    return MakeSelect(staged, plan->columns);
  }

  // Null unless the cluster can test some of the conditions.
  PlanPtr FetchPartlyFiltered(const Plan& filter) {
    Exprs remote;
    Exprs local;
    for (const ExprPtr& part : Conjuncts(filter.As<Filter>()->condition))
      (CanFetch(MakeFilter(filter.input(), part)) ? remote : local).push_back(part);
    if (remote.empty()) return nullptr;
    return Localize(MakeFilter(Fetch(MakeFilter(filter.input(), And(remote))), And(local)));
  }

  Transaction& transaction_;
  std::map<std::string, TableId> readers_;  // one of each warehouse
};

}  // namespace

PlanPtr WithOrderedLimits(const PlanPtr& plan) {
  return RewritePlans(plan, [](const PlanPtr& part) {
    const auto* limit = part->As<Sort>();
    if (limit == nullptr || !limit->keys.empty() || !IsOrdered(*part->input())) return part;
    Sort sort = *limit;
    const PlanPtr rows = WithSortKeys(part->input(), sort.keys);
    return MakeSelect(MakeSort(rows, std::move(sort)), part->columns);
  });
}

PlanPtr ResolveIcebergScans(const PlanPtr& plan, const std::string& warehouse,
                            Transaction& transaction) {
  return RewritePlans(plan, [&](const PlanPtr& part) {
    const auto* scan = part->As<Scan>();
    if (scan == nullptr) return part;
    const auto& storage = transaction.snapshot().Table(scan->table).iceberg;
    return storage && storage->location.warehouse == warehouse
               ? ReadIceberg(*part, *storage, transaction)
               : part;
  });
}

std::set<std::string> WarehousesIn(const PlanPtr& plan) {
  std::set<std::string> warehouses;
  VisitPlans(plan, [&](const Plan& part) {
    if (const auto* scan = part.As<PhysicalScan>()) warehouses.insert(scan->warehouse);
    if (part.As<Scan>() != nullptr) warehouses.emplace();
  });
  return warehouses;
}

PlanPtr FoldConstants(const PlanPtr& plan, Transaction& transaction) {
  Exprs constants;
  const auto place_of = [&](const ExprPtr& expr) -> size_t {
    return std::ranges::find_if(constants,
                                [&](const ExprPtr& other) { return Equal(other, expr); }) -
           constants.begin();
  };
  Assignments tries;
  MapFoldable(plan, [&](const ExprPtr& expr) {
    if (place_of(expr) < constants.size()) return expr;
    constants.push_back(expr);
    for (const ExprPtr& value : {expr, IsNull(expr)})
      tries.push_back(Assign(MakeCall(op::kTry, value->type, {value})));
    return expr;
  });
  if (constants.empty()) return plan;
  const Row values = transaction.Rows(MakeProject(MakeSingleRow(), tries))[0];
  return MapFoldable(plan, [&](const ExprPtr& expr) {
    const size_t place = place_of(expr);
    const bool computed = place < constants.size() && !values[2 * place + 1].is_null();
    return computed ? Constant(expr->type, values[2 * place]) : expr;
  });
}

void RequireRunsOnCluster(const PlanPtr& plan, Transaction& transaction) {
  const PlanPtr standing_in = ReplaceTopmost(plan, [](const PlanPtr& part) -> PlanPtr {
    const bool is_sent = WarehousesIn(part).empty() && FreeColumns(part).empty();
    if (part->As<Recursion>() != nullptr && !is_sent) return part;
    return is_sent || part->As<Scan>() != nullptr ? MakeValues(part->columns, {}) : nullptr;
  });
  engine::RequireClusterForm(FoldConstants(standing_in, transaction));
}

PlanPtr FetchFromClusters(const PlanPtr& plan, Transaction& transaction) {
  return Fetcher(transaction).Run(Narrowed(plan));
}

}  // namespace firn::store
