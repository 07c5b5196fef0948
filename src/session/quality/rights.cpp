#include "session/quality/rights.h"

#include <fmt/core.h>

#include "catalog/grants.h"

namespace firn::session {
namespace {

bool HoldsRoleOf(const catalog::AttachedMetric& metric, StatementContext& context) {
  const catalog::Object* role =
      context.catalog().Find(catalog::kAccount, catalog::NameSpace::kRole, metric.role);
  return role != nullptr && context.access().HasRole(role->id);
}

}  // namespace

catalog::Actor RunnerOf(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                        const catalog::Catalog& catalog) {
  return metric.role.empty() ? OwnersRights(relation, catalog)
                             : catalog::Actor{.role = metric.role};
}

void AuthorizeAttaching(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                        Position position, StatementContext& context) {
  if (!metric.role.empty() && !HoldsRoleOf(metric, context)) {
    throw Error(ErrorCode::kNotAuthorized,
                fmt::format("not authorized to EXECUTE AS ROLE {}, which the session does not hold",
                            catalog::QuoteIfNeeded(metric.role)),
                position);
  }
  AuthorizeChanging(metric, relation, position, context);
  context.access().RequireOnAccount(kExecuteMetric, position);
  if (metric.role.empty()) return;
  catalog::Access(context.catalog(), RunnerOf(metric, relation, context.catalog()))
      .Require(catalog::privilege::kSelect, relation, position);
}

void AuthorizeChanging(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                       Position position, StatementContext& context) {
  using namespace catalog::privilege;
  context.Require(HoldsRoleOf(metric, context) ? kSelect : kOwnership, relation, position);
  context.Permit(relation.id);
}

std::vector<catalog::AttachedMetric> CopyOfMetrics(const catalog::Object& source,
                                                   StatementContext& context) {
  std::vector<catalog::AttachedMetric> metrics = source.metrics;
  for (catalog::AttachedMetric& metric : metrics) {
    if (!HoldsRoleOf(metric, context)) metric.role.clear();
  }
  return metrics;
}

}  // namespace firn::session
