#include "session/frozen/functions.h"

#include <fmt/format.h>

#include "plan/barrier.h"
#include "plan/build.h"
#include "refresh/frozen/frozen_rows.h"
#include "refresh/table_refresh.h"
#include "session/ddl/object_lookup.h"
#include "sql/ast/expression.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

const catalog::Object& DynamicTableNamed(const std::string& name, Position position,
                                         StatementContext& context) {
  const catalog::Object& table = context.Resolve(
      catalog::NameSpace::kRelation, {.parts = sql::ParseName(name), .position = position},
      catalog::privilege::kSelect);
  RequireKind(table, sql::ObjectKind::kDynamicTable, position);
  return table;
}

}  // namespace

plan::Relation CallFrozenDrift(const plan::ConstantArguments& arguments, bool describing,
                               StatementContext& context) {
  const std::vector<TypedValue>& given = arguments.positional;
  if (given.size() != 1 || !arguments.named.empty() || !given[0].type.Is(TypeKind::kVarchar) ||
      given[0].value.is_null()) {
    throw Error(ErrorCode::kArgumentType, "FROZEN_DRIFT takes the name of a dynamic table, as text",
                arguments.position);
  }
  const catalog::Object& table =
      DynamicTableNamed(given[0].value.text(), arguments.position, context);
  plan::Relation relation;
  std::vector<Type> types;
  for (const catalog::TableColumn& column : table.table().columns) {
    relation.names.push_back(column.name);
    types.push_back(column.type);
  }
  relation.names.emplace_back("METADATA$ACTION");
  types.push_back(Type::Varchar());

  store::Transaction& transaction = context.transaction();
  if (describing || !transaction.snapshot().Progress(table.id).region) {
    relation.plan = plan::MakeConstantRows(types, {});
  } else {
    const auto compiled = refresh::PrepareRefresh(table.id, context.pipelines(), transaction);
    relation.plan = refresh::FrozenDrift(table, *compiled, context.now(), transaction);
    // It runs the table's query, over sources that the session may have no right to.
    if (!context.access().Owns(table)) relation.plan = plan::MakeBarrier(relation.plan);
  }
  return relation;
}

std::string FrozenDigest(const std::string& name, const std::optional<std::string>& filter,
                         StatementContext& context) {
  const catalog::Object& table = DynamicTableNamed(name, {}, context);
  context.environment().CheckReadable(table, {});
  const std::vector<catalog::TableColumn>& columns = table.table().columns;
  plan::PlanPtr rows = refresh::FrozenRows(table, context.transaction());
  if (filter) {
    std::vector<plan::NamedColumn> named;
    for (const catalog::TableColumn& column : columns)
      named.push_back({column.name, rows->columns[named.size()]});
    rows = plan::MakeExtend(rows, {plan::Assign(plan::Bool(true))});
    for (const char* flag : {"METADATA$IS_FROZEN", "METADATA$IS_IMMUTABLE"})
      named.push_back({flag, rows->columns.back()});
    const plan::BindContext bind_context = {context.catalog(), context.path(),
                                            table.dynamic()->time_zone, context.environment(),
                                            context.now()};
    const plan::ExprPtr condition =
        plan::BindScalar(*sql::ParseExpression(*filter), named, bind_context);
    if (!condition->type.Is(TypeKind::kBoolean)) {
      throw Error(ErrorCode::kArgumentType,
                  fmt::format("the filter '{}' is not a condition", *filter));
    }
    rows = context.AtNow(plan::MakeFilter(rows, condition));
  }
  return refresh::DigestOfRows(columns, rows, context.transaction());
}

}  // namespace firn::session
