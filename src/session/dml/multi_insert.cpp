#include <algorithm>

#include "plan/binder/expressions.h"
#include "plan/binder/query.h"
#include "session/dml/dml.h"
#include "session/dml/target.h"

namespace firn::session {
namespace {

using Into = sql::MultiInsert::Into;

// The source's rows, and then for each branch whether the row takes it.
plan::binder::Source StageWithBranches(const sql::MultiInsert& insert, StatementContext& context) {
  const plan::BindContext binding = context.bind_context();
  plan::binder::Binder binder(binding);
  plan::binder::Source source =
      plan::binder::SourceOf(plan::binder::BindQuery(*insert.source, {&binder}));
  const plan::binder::Scope scope{
      .query = {&binder}, .columns = source.columns, .clause = "a WHEN clause"};
  plan::Exprs taken;
  for (const auto& [condition, targets] : insert.branches) {
    plan::ExprPtr applies =
        condition ? plan::IsTrue(plan::binder::BindCondition(*condition, scope)) : plan::Bool(true);
    if (insert.first || !condition) applies = plan::If(plan::Or(taken), plan::Bool(false), applies);
    const plan::Assignment takes = plan::Assign(applies);
    source.plan = plan::MakeExtend(source.plan, {takes});
    taken.push_back(plan::Ref(takes.column));
  }
  source.plan = context.transaction().Stage(context.AtNow(source.plan)).plan;
  return source;
}

dml::Target TargetOf(const sql::ObjectName& table, StatementContext& context,
                     bool overwrite = false) {
  return {context.Resolve(catalog::NameSpace::kRelation, table, catalog::privilege::kAny),
          dml::Inserting(overwrite), table.position, context};
}

int64_t InsertInto(const Into& into, const plan::binder::Source& rows, StatementContext& context) {
  dml::Target target = TargetOf(into.table, context);
  const Position position = into.table.position;
  const plan::binder::Scope scope = target.ScopeOf(rows.columns, "VALUES");
  const std::vector<size_t> columns = target.ColumnsFor(
      into.columns, into.values.empty() ? rows.columns.size() : into.values.size(), position);
  dml::RowValues values(target.columns().size());
  for (size_t i = 0; i < columns.size(); ++i) {
    values[columns[i]] =
        into.values.empty()
            ? target.Convert(columns[i], plan::binder::ValueOf(rows.columns[i].column), position)
            : target.BindValue(columns[i], *into.values[i], scope);
  }
  return target.Insert(plan::binder::Compute(rows.plan, target.WithDefaults(std::move(values))));
}

}  // namespace

Result Execute(const sql::MultiInsert& insert, StatementContext& context) {
  std::vector<sql::ObjectName> tables;
  for (const auto& [condition, targets] : insert.branches) {
    for (const Into& into : targets) tables.push_back(into.table);
  }
  context.BeginWrites(tables);
  const plan::binder::Source source = StageWithBranches(insert, context);

  std::vector<catalog::ObjectId> ids;
  std::vector<std::pair<std::string, int64_t>> counts;
  size_t takes = source.columns.size();
  for (const auto& [condition, targets] : insert.branches) {
    const plan::PlanPtr rows =
        plan::MakeFilter(source.plan, plan::Ref(source.plan->columns[takes++]));
    for (const Into& into : targets) {
      const catalog::Object& table =
          context.Resolve(catalog::NameSpace::kRelation, into.table, catalog::privilege::kAny);
      if (table.iceberg() != nullptr)
        throw Unsupported("a multi-table INSERT into an Iceberg table", into.table.position);
      const size_t index = std::ranges::find(ids, table.id) - ids.begin();
      if (index == ids.size()) {
        ids.push_back(table.id);
        counts.emplace_back("rows inserted into " + table.name, 0);
        if (insert.overwrite) TargetOf(into.table, context, true).RemoveAll();
      }
      counts[index].second += InsertInto(into, {rows, source.columns}, context);
    }
  }
  return dml::CountsResult({counts.begin(), counts.end()});
}

}  // namespace firn::session
