#pragma once

#include "session/environment.h"

namespace firn::session {

// SYSTEM$DATA_METRIC_SCAN: the rows of a table or view that a system function counts.
plan::Relation FailingRows(const plan::ConstantArguments& written, BindPurpose purpose,
                           StatementContext& context);

}  // namespace firn::session
