#pragma once

#include <map>
#include <vector>

#include "delta/maintain.h"

// The rules for rows that have no ids, as in Iceberg tables. A change is two bags of rows: those
// that went were all there before, those that came are all there now, and the rest is the same.
namespace firn::delta {

// How a table changed, in these fields.
struct FieldChange {
  std::vector<plan::FieldId> fields;
  plan::RowChange rows;
};

struct ValueInterval {
  Interval interval;
  std::map<plan::TableId, FieldChange> changes;  // by the id that scans use; none if unchanged
};

// How the rows of a stream changed, in its own columns.
plan::RowChange ChangeByValue(const plan::PlanPtr& stream, const ValueInterval& span,
                              plan::Netting& netting);

// For a stage that was cut by value. `stored` has its rows at the start of the interval.
plan::RowChange MaintainByValue(const Stage& stage, const plan::PlanPtr& stored,
                                const ValueInterval& span, plan::Netting& netting);

}  // namespace firn::delta
