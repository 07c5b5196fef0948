#include "engine/duckdb/wide_joins.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::engine::duck {
namespace {

using plan::ExprPtr;
using plan::Exprs;
using plan::PlanPtr;

bool IsMovableJoin(const plan::Plan& plan) {
  const auto* join = plan.As<plan::Join>();
  return join != nullptr && join->kind == plan::Join::Kind::kInner && !join->lateral &&
         !plan::IsVolatile(join->condition);
}

PlanPtr AlongLinks(const PlanPtr& plan);

// The tables of nested inner joins, and the conditions on them.
class JoinGraph {
 public:
  JoinGraph(const PlanPtr& joins, const Exprs& conditions) {
    AddTables(joins);
    for (const ExprPtr& condition : conditions) AddCondition(condition);
  }

  PlanPtr Rebuild() {
    PlanPtr rows;
    for (size_t first = 0; first < tables_.size(); ++first) {
      if (tables_[first].joined) continue;
      const PlanPtr group = JoinAllLinkedTo(first);
      rows = rows ? plan::MakeJoin(plan::Join::Kind::kInner, rows, group, plan::Bool(true)) : group;
    }
    return plan::MakeFilter(rows, plan::And(others_));
  }

 private:
  // A condition on two tables, as one of them has it.
  struct Link {
    size_t table;
    ExprPtr condition;
  };
  struct Table {
    PlanPtr rows;
    std::vector<Link> links;
    bool joined = false;
  };

  void AddTables(const PlanPtr& rows) {
    if (!IsMovableJoin(*rows)) {
      for (const plan::Column& column : rows->columns) table_of_[column.id] = tables_.size();
      tables_.push_back({AlongLinks(rows)});
      return;
    }
    for (const PlanPtr& input : rows->inputs) AddTables(input);
    for (const ExprPtr& part : plan::Conjuncts(rows->As<plan::Join>()->condition))
      AddCondition(part);
  }

  void AddCondition(const ExprPtr& condition) {
    std::set<size_t> read;
    for (const plan::Column& column : plan::FreeColumns(condition)) {
      if (const auto table = table_of_.find(column.id); table != table_of_.end())
        read.insert(table->second);
    }
    if (read.size() != 2 || plan::IsVolatile(condition) ||
        plan::Contains<plan::Subquery>(condition)) {
      others_.push_back(condition);
      return;
    }
    tables_[*read.begin()].links.push_back({*read.rbegin(), condition});
    tables_[*read.rbegin()].links.push_back({*read.begin(), condition});
  }

  // Keeps the written order as far as the links allow.
  PlanPtr JoinAllLinkedTo(size_t first) {
    PlanPtr rows;
    for (std::set<size_t> reached = {first}; !reached.empty();) {
      Table& table = tables_[reached.extract(reached.begin()).value()];
      table.joined = true;
      Exprs on;
      for (const Link& link : table.links) {
        if (tables_[link.table].joined) {
          on.push_back(link.condition);
        } else {
          reached.insert(link.table);
        }
      }
      rows = rows ? plan::MakeJoin(plan::Join::Kind::kInner, rows, table.rows, plan::And(on))
                  : table.rows;
    }
    return rows;
  }

  std::vector<Table> tables_;
  std::unordered_map<plan::ColumnId, size_t> table_of_;
  Exprs others_;  // in their written order, as one may guard the next
};

PlanPtr AlongLinks(const PlanPtr& plan) {
  return plan::ReplaceTopmost(plan, [](const PlanPtr& part) -> PlanPtr {
    const auto* filter = part->As<plan::Filter>();
    const PlanPtr& joins = filter != nullptr ? part->input() : part;
    if (!IsMovableJoin(*joins)) return nullptr;
    JoinGraph graph(joins, filter != nullptr ? plan::Conjuncts(filter->condition) : Exprs());
    return plan::MakeSelect(graph.Rebuild(), part->columns);
  });
}

PlanPtr PrunedBelowSort(const PlanPtr& plan) {
  return plan::IsOrdered(*plan) ? plan::MapInputs(plan, PrunedBelowSort) : plan::Prune(plan);
}

}  // namespace

PlanPtr ReadyToJoinInPieces(const PlanPtr& plan) {
  int joins = 0;
  plan::VisitPlans(plan, [&](const plan::Plan& part) {
    if (part.As<plan::Join>() != nullptr) ++joins;
  });
  return joins < kTablesOfWholeJoin ? plan : PrunedBelowSort(AlongLinks(plan));
}

}  // namespace firn::engine::duck
