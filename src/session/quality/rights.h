#pragma once

#include <vector>

#include "session/statement_context.h"

// Whose rights an attachment runs with, and who may make, change and copy one.
namespace firn::session {

constexpr catalog::Privilege kExecuteMetric = "EXECUTE DATA METRIC FUNCTION";

// Those of its role, or else of the relation's owner.
catalog::Actor RunnerOf(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                        const catalog::Catalog& catalog);

// These throw unless the session may do so, and permit the change to the relation.
void AuthorizeAttaching(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                        Position position, StatementContext& context);
void AuthorizeChanging(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                       Position position, StatementContext& context);

// For a clone: those whose role the session lacks run as the clone's owner.
std::vector<catalog::AttachedMetric> CopyOfMetrics(const catalog::Object& source,
                                                   StatementContext& context);

}  // namespace firn::session
