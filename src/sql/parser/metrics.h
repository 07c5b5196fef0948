#pragma once

#include <vector>

#include "sql/ast/ddl.h"
#include "sql/parser/cursor.h"

// The clauses that attach data metric functions.
namespace firn::sql {

// From the word ATTACH on.
AttachMetric ParseAttachMetric(Cursor& cursor);

// Appends those of WITH DATA METRIC FUNCTION (...), if that is next.
bool AcceptMetricBindings(Cursor& cursor, MetricBindings& bindings);

// Empty unless ADD, DROP or MODIFY DATA METRIC FUNCTION is next.
std::vector<MetricChange> AcceptMetricChanges(Cursor& cursor);

}  // namespace firn::sql
