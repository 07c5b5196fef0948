#pragma once

#include <optional>

#include "session/environment.h"

// The table functions and views that report on data quality. Each gives nothing for another name.
namespace firn::session {

std::optional<plan::Relation> CallQualityFunction(const catalog::Name& name,
                                                  const plan::ConstantArguments& arguments,
                                                  BindPurpose purpose, StatementContext& context);

// Those of SNOWFLAKE.LOCAL. The binder checks who may read them.
std::optional<plan::Relation> ReadQualityView(const catalog::Name& name, Instant now);

}  // namespace firn::session
