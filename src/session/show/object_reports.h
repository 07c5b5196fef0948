#pragma once

#include "session/show/report.h"

// The columns of the SHOW commands that list objects, in Snowflake's order.
namespace firn::session {

Report DatabasesReport();
Report SchemasReport();
Report TablesReport();
Report IcebergTablesReport();
Report ViewsReport();
Report SequencesReport();
Report ObjectsReport();
Report WarehousesReport();

// What TERSE leaves of `full`.
Report TerseReport(const Report& full);
// What HISTORY adds.
ReportColumn DroppedOnColumn();

}  // namespace firn::session
