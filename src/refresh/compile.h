#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "delta/stage.h"
#include "plan/frozen_predicate.h"
#include "plan/staging.h"

namespace firn::refresh {

// A dynamic table's definition, bound against one catalog and cut into stages. Only the definition
// is saved, so a corrected compiler reaches existing tables.
struct Compiled {
  // What the table's columns are to be. One that it has keeps its field, unless its type is new.
  std::vector<catalog::TableColumn> columns;
  plan::PlanPtr query;  // gives those columns
  delta::Stages stages;
  plan::SortKeys cluster_keys;  // over the last stage's columns
  // Equal for two compilations if the rows stored by one can be maintained by the other.
  std::string fingerprint;
  std::vector<plan::TableId> sources;
  plan::Exprs clock_readings;
  std::optional<plan::FrozenPredicate> frozen;
  bool on_cluster = false;     // it is an Iceberg table
  bool reads_iceberg = false;  // so only a cluster knows whether it is up to date
  bool reads_secrets = false;  // a secure view or function that its owner may not look into
  std::string full_reason;     // empty if the table is refreshed incrementally

  bool incremental() const { return full_reason.empty(); }
};

// `staging` computes the constants that binding needs. Positions in errors are those of the CREATE
// statement.
Compiled Compile(const catalog::Object& table, const catalog::Catalog& catalog,
                 plan::Staging& staging);

// Gives the columns the types that they have in an Iceberg table, or throws.
void UseIcebergTypes(std::vector<catalog::TableColumn>& columns, Position position);

// From the columns, the stages and whether they are incremental.
std::string FingerprintOf(const Compiled& compiled);

// Of a table that has a frozen region, over the columns that it has now.
plan::FrozenPredicate FrozenPredicateOf(const catalog::Object& table, plan::Staging& staging);

// The clustering keys of any table, for store::Rewrite, bound without a session.
plan::SortKeys StorageOrder(const catalog::Object& table, const catalog::Catalog& catalog,
                            plan::Staging& staging);

}  // namespace firn::refresh
