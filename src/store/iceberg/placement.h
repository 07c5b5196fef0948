#pragma once

#include <set>
#include <string>

#include "plan/plan.h"

// Which engine runs which part of a plan that reads Iceberg tables.
namespace firn::store {

class Transaction;

// A cluster's rows keep no order between operators, so a bare LIMIT over ordered rows gets their
// keys.
plan::PlanPtr WithOrderedLimits(const plan::PlanPtr& plan);

// Turns the scans of one warehouse's Iceberg tables into its cluster's own. A field that such a
// table does not have yet reads NULL.
plan::PlanPtr ResolveIcebergScans(const plan::PlanPtr& plan, const std::string& warehouse,
                                  Transaction& transaction);

// Those whose clusters a plan reads. The empty name stands for all other tables.
std::set<std::string> WarehousesIn(const plan::PlanPtr& plan);

// Has the local engine compute what reads no column, so any function may be applied to constants
// and the clock. A part that fails is left as it is, since no row may ever reach it.
plan::PlanPtr FoldConstants(const plan::PlanPtr& plan, Transaction& transaction);

// Throws unless a cluster can run all of the plan, whatever it scans. Nothing is sent.
void RequireRunsOnCluster(const plan::PlanPtr& plan, Transaction& transaction);

// The plan for the local engine. The largest parts that a cluster can run are run there, and their
// rows are staged.
plan::PlanPtr FetchFromClusters(const plan::PlanPtr& plan, Transaction& transaction);

}  // namespace firn::store
