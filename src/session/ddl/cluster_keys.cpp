#include "session/ddl/cluster_keys.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/dependencies.h"
#include "plan/walk.h"
#include "sql/lexer.h"
#include "sql/parse.h"
#include "store/rewrite.h"

namespace firn::session {
namespace {

plan::ExprPtr BindKey(const sql::Expr& key, const catalog::Table& table,
                      StatementContext& context) {
  return store::BindClusterKey(key, table, context.describe_context(context.path()));
}

std::string_view FaultOf(const plan::ExprPtr& key) {
  if (key->type.IsSemiStructured()) return "is semi-structured; cast it to a scalar type";
  if (plan::Contains<plan::Subquery>(key)) return "holds a subquery";
  if (plan::IsVolatile(key) || plan::Contains<plan::ClockRead>(key)) return "is not deterministic";
  if (plan::FreeColumns(key).empty()) return "reads no column";
  return {};
}

}  // namespace

void SetClusterKeys(const sql::ClusterBy& cluster_by, catalog::Table& table,
                    StatementContext& context) {
  table.cluster_by.clear();
  for (const auto& [expr, text] : cluster_by.keys) {
    if (table.iceberg) throw Unsupported("CLUSTER BY on an Iceberg table", expr->position);
    if (!plan::DependenciesOf(*expr, context.path(), context.catalog()).functions.empty()) {
      throw Unsupported("a user-defined function in a clustering key", expr->position);
    }
    const std::string_view fault = FaultOf(BindKey(*expr, table, context));
    if (!fault.empty()) {
      throw Error(ErrorCode::kCompilation, fmt::format("the clustering key {} {}", text, fault),
                  expr->position);
    }
    table.cluster_by.push_back(text);
  }
}

plan::SortKeys ClusterOrder(const catalog::Table& table, StatementContext& context) {
  return store::ClusterOrder(table, context.describe_context(context.path()));
}

void Recluster(const catalog::Object& table, StatementContext& context) {
  if (table.table().cluster_by.empty()) return;
  store::Rewrite(table.id, ClusterOrder(table.table(), context), context.transaction());
}

void ChangeClusterKeys(const sql::ClusterBy& cluster_by, catalog::Object& table,
                       StatementContext& context) {
  const std::vector<std::string> before = table.table().cluster_by;
  SetClusterKeys(cluster_by, table.table(), context);
  // dbt states the keys of a dynamic table again on every run.
  if (table.dynamic() != nullptr &&
      std::ranges::equal(before, table.table().cluster_by, sql::IsSameSql)) {
    return;
  }
  Recluster(table, context);
}

bool IsClusteredBy(const catalog::Table& table, const std::string& column,
                   StatementContext& context) {
  const auto named = std::ranges::find(table.columns, column, &catalog::TableColumn::name);
  return named != table.columns.end() &&
         std::ranges::any_of(table.cluster_by, [&](const std::string& key) {
           const plan::ExprPtr bound = BindKey(*sql::ParseExpression(key), table, context);
           return plan::IdsOf(plan::FreeColumns(bound)).contains(-named->field);
         });
}

std::string ClusterKeysText(const catalog::Table& table) {
  if (table.cluster_by.empty()) return "";
  return fmt::format("LINEAR({})", JoinText(table.cluster_by, ", "));
}

}  // namespace firn::session
