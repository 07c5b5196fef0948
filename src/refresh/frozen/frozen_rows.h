#pragma once

#include <string>
#include <vector>

#include "refresh/compile.h"
#include "store/transaction.h"

// Reading the frozen rows of a dynamic table.
namespace firn::refresh {

// Whether a `row` of the table is frozen, as its last refresh left the region. May be NULL.
plan::ExprPtr FrozenCondition(const catalog::Object& table, const plan::Columns& row,
                              store::Transaction& transaction);

// The table's columns and then the row id, which is 0 in an Iceberg table.
plan::PlanPtr FrozenRows(const catalog::Object& table, store::Transaction& transaction);

int64_t CountRows(const plan::PlanPtr& rows, plan::Staging& staging);

// How the frozen rows differ from what the query gives for the region now: the table's columns,
// and DELETE for a row that it no longer gives or INSERT for one that was kept out.
plan::PlanPtr FrozenDrift(const catalog::Object& table, const Compiled& compiled, Instant now,
                          store::Transaction& transaction);

// SHA-256 in hexadecimal over rows that begin with these columns. Auditors rely on the encoding,
// which docs/frozen-regions.md gives: it must never change.
std::string DigestOfRows(const std::vector<catalog::TableColumn>& columns,
                         const plan::PlanPtr& rows, store::Transaction& transaction);

}  // namespace firn::refresh
