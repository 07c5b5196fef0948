#include "engine/duckdb/sql_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/text.h"
#include "engine/duckdb/correlation.h"
#include "engine/duckdb/lowering.h"
#include "engine/duckdb/planning_cost.h"
#include "engine/duckdb/wide_joins.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::engine::duck {
namespace {

using plan::Column;
using plan::Columns;
using plan::Plan;
using plan::PlanPtr;
using JoinKind = plan::Join::Kind;

constexpr const char* kNoKeys = " GROUP BY ()";

// SQL has no relation without columns, so those get one that nothing reads.
std::string ColumnList(const Columns& columns) {
  std::vector<std::string> names = {"c0"};
  for (size_t i = 1; i < columns.size(); ++i) names.push_back(fmt::format("c{}", i));
  return JoinText(names, ", ");
}

std::string_view Keyword(JoinKind kind) {
  switch (kind) {
    case JoinKind::kLeft:
      return "LEFT JOIN";
    case JoinKind::kRight:
      return "RIGHT JOIN";
    case JoinKind::kFull:
      return "FULL JOIN";
    case JoinKind::kSemi:
      return "SEMI JOIN";
    case JoinKind::kAnti:
      return "ANTI JOIN";
    case JoinKind::kInner:
      break;
  }
  return "JOIN";
}

std::string_view MemberName(plan::Flatten::Part part) {
  using Part = plan::Flatten::Part;
  switch (part) {
    case Part::kKey:
      return "key";
    case Part::kPath:
      return "path";
    case Part::kIndex:
      return "index";
    case Part::kValue:
      return "value";
    case Part::kThis:
      return "this";
    case Part::kOrdinal:
      break;
  }
  return "ordinal";
}

// Whether the projection computes nothing and repeats nothing, and so fits any SELECT.
bool OnlyPicks(const plan::Project& project) {
  plan::ColumnSet picked;
  return std::ranges::all_of(project.exprs, [&](const plan::ExprPtr& expr) {
    const auto* ref = expr->As<plan::ColumnRef>();
    return ref != nullptr && picked.insert(ref->id).second;
  });
}

// Whether the projection computes from none of these columns, and repeats none of them.
bool OnlyPassesOn(const plan::Project& project, const plan::ColumnSet& columns) {
  plan::ColumnSet unused = columns;
  return std::ranges::all_of(project.exprs, [&](const plan::ExprPtr& expr) {
    return std::ranges::all_of(plan::FreeColumns(expr), [&](const Column& read) {
      return !columns.contains(read.id) ||
             (expr->As<plan::ColumnRef>() != nullptr && unused.erase(read.id) > 0);
    });
  });
}

std::string WhereClause(const std::vector<std::string>& conditions) {
  return conditions.empty() ? "" : " WHERE " + JoinText(conditions, " AND ");
}

}  // namespace

std::string SqlWriter::Select(const PlanPtr& plan, const ItemWriter& item) {
  return Finish(Write(ReadyToJoinInPieces(plan)), plan->columns, item);
}

std::string SqlWriter::Subselect(const PlanPtr& plan) { return Finish(Write(plan), plan->columns); }

std::string SqlWriter::Delete(const PlanPtr& rows) {
  const Block block = WriteTarget(rows);
  return "DELETE FROM " + block.from + WhereClause(block.where);
}

// A DELETE cannot join, so its joins become conditions.
SqlWriter::Block SqlWriter::WriteTarget(const PlanPtr& rows) {
  if (rows->As<plan::PhysicalScan>() != nullptr) return Write(rows);
  Block block = WriteTarget(rows->input());
  const auto* join = rows->As<plan::Join>();
  if (join == nullptr) {
    block.where.push_back(Sql(HideBulk(rows)->As<plan::Filter>()->condition, block.columns));
    return block;
  }
  const PlanPtr& other = rows->inputs[1];
  const plan::Call* equality = plan::AsCall(join->condition, plan::op::kEqual);
  plan::Subquery test;
  if (join->kind == JoinKind::kSemi && equality != nullptr &&
      plan::ReadsOnly(equality->args[1], plan::IdsOf(other->columns))) {
    test = {plan::Subquery::Kind::kAny,
            plan::MakeProject(other, {plan::Assign(equality->args[1])}),
            equality->op,
            {equality->args[0]}};
  } else {
    test = {plan::Subquery::Kind::kExists, plan::MakeFilter(other, join->condition)};
  }
  block.where.push_back((join->kind == JoinKind::kAnti ? "NOT " : "") + Sql(test, block.columns));
  return block;
}

SqlWriter::Block SqlWriter::Write(const PlanPtr& plan) {
  if (const PlanPtr flat = DecorrelatedIfNeeded(plan)) return Write(flat);
  const PlanPtr tamed = HideBulk(plan);
  return std::visit(
      Overloaded{[](const plan::Scan&) -> Block { FIRN_FAIL("a scan was not resolved"); },
                 [&](const auto& node) { return Write(*tamed, node); }},
      tamed->node);
}

SqlWriter::Block SqlWriter::Open(const PlanPtr& plan) {
  Block block = Write(plan);
  return !block.computed.empty() || block.sealed ? Nest(block, plan->columns) : block;
}

SqlWriter::Block SqlWriter::Nest(const Block& block, const Columns& columns) {
  Block outer = From("(" + Finish(block, columns) + ")", columns);
  if (block.sealed) return outer;
  outer.tables = block.tables;
  outer.unfenced = block.unfenced;
  return outer;
}

// DuckDB pushes conditions through a select list with a volatile item, but merges no joins across
// it.
SqlWriter::Block SqlWriter::Fence(Block block, const Columns& columns) {
  const Column unread = plan::NewColumn(Type::Null());
  block.columns[unread.id] = "random()";
  block.unfenced = 1;
  return Nest(block, plan::Concat(columns, {unread}));
}

void SqlWriter::FenceIfTooMany(Block& left, Block& right, const Plan& join) {
  if (left.tables + right.tables <= kTablesOfWholeJoin) return;
  while (left.unfenced + right.unfenced > kTablesOfPiece) {
    const bool is_left = left.unfenced >= right.unfenced;
    Block& larger = is_left ? left : right;
    larger = Fence(std::move(larger), join.inputs[is_left ? 0 : 1]->columns);
  }
}

SqlWriter::Block SqlWriter::From(const std::string& relation, const Columns& columns) {
  const int alias = ++aliases_;
  Block block{.from = fmt::format("{} AS q{}({})", relation, alias, ColumnList(columns))};
  for (size_t i = 0; i < columns.size(); ++i) {
    block.whole_row.push_back(fmt::format("q{}.c{}", alias, i));
    block.columns[columns[i].id] = block.whole_row.back();
  }
  return block;
}

std::string SqlWriter::Finish(const Block& block, const Columns& columns, const ItemWriter& item) {
  std::vector<std::string> items;
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto found = block.columns.find(columns[i].id);
    FIRN_CHECK(found != block.columns.end());
    items.push_back(item ? item(i, found->second) : found->second);
  }
  // Parsing is a fifth of a small statement's time, and goes by the number of expressions.
  if (!items.empty() && items == block.whole_row) items = {"*"};
  if (items.empty()) items.emplace_back("true");
  return "SELECT " + JoinText(items, ", ") + " FROM " + block.from + WhereClause(block.where) +
         block.group_by + block.order_by + block.limit;
}

void SqlWriter::AddColumns(Block& block, const Plan& plan) {
  Scope added;
  plan::ColumnSet computed;
  for (const plan::Assignment& assignment : plan::AssignmentsOf(plan)) {
    added[assignment.column.id] = Sql(assignment.expr, block.columns);
    const auto* ref = assignment.expr->As<plan::ColumnRef>();
    if (ref == nullptr || !block.columns.contains(ref->id) || block.computed.contains(ref->id))
      computed.insert(assignment.column.id);
  }
  if (plan.As<plan::Project>() == nullptr) {
    added.merge(block.columns);
    computed.merge(block.computed);
  }
  block.computed = std::move(computed);
  block.columns = std::move(added);
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::PhysicalScan& scan) {
  const int alias = ++aliases_;
  Block block{.from = fmt::format("{} AS q{}", scan.table, alias)};
  for (size_t i = 0; i < plan.columns.size(); ++i) {
    block.columns[plan.columns[i].id] = fmt::format("q{}.{}", alias, scan.fields[i]);
  }
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Values& values) {
  const auto cells = [&](const plan::Exprs& row) {
    return row.empty() ? "true" : JoinText(Sql(row, {}), ", ");
  };
  if (values.rows.empty()) {
    plan::Exprs nulls;
    for (const Column& column : plan.columns) nulls.push_back(plan::Null(column.type));
    return From("(SELECT " + cells(nulls) + " WHERE false)", plan.columns);
  }
  if (values.rows.size() == 1) return From("(SELECT " + cells(values.rows[0]) + ")", plan.columns);
  std::vector<std::string> rows;
  for (const plan::Exprs& row : values.rows) rows.push_back("(" + cells(row) + ")");
  return From("(VALUES " + JoinText(rows, ", ") + ")", plan.columns);
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Generator& generator) {
  return From(fmt::format("range({})", generator.count), plan.columns);
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Filter& filter) {
  Block block = Open(plan.input());
  block.where.push_back(
      Sql(WithoutTransitiveEqualities(filter.condition, block.tables), block.columns));
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Project& project) {
  Block block = Write(plan.input());
  const bool fits = block.sealed ? OnlyPicks(project)
                                 : block.computed.empty() || OnlyPassesOn(project, block.computed);
  // An aggregate that leaves the select list must not take its one row with it.
  if (!fits || (block.sealed && block.group_by == kNoKeys))
    block = Nest(block, plan.input()->columns);
  AddColumns(block, plan);
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Join& join) {
  // A side's WHERE can wait until after the join only if the join keeps that side's rows as is.
  const bool left_kept = join.kind != JoinKind::kRight && join.kind != JoinKind::kFull;
  const bool right_kept = join.kind == JoinKind::kInner || join.kind == JoinKind::kRight;
  Block left = Open(plan.inputs[0]);
  if (!left_kept && !left.where.empty()) left = Nest(left, plan.inputs[0]->columns);
  if (join.lateral) outer_scopes_.push_back(&left.columns);
  Block right = Write(join.lateral ? KeepingEmptyTotals(plan.inputs[1]) : plan.inputs[1]);
  if (join.lateral) outer_scopes_.pop_back();
  if (join.lateral || !right.computed.empty() || right.sealed ||
      (!right_kept && (!right.where.empty() || right.joined))) {
    right = Nest(right, plan.inputs[1]->columns);
  }
  if (!join.lateral) FenceIfTooMany(left, right, plan);

  Block block{.joined = true,
              .tables = left.tables + right.tables,
              .unfenced = left.unfenced + right.unfenced,
              .where = plan::Concat(std::move(left.where), right.where),
              .columns = std::move(left.columns)};
  for (const Column& column : plan.inputs[1]->columns) {
    block.columns[column.id] = right.columns.at(column.id);
  }
  const plan::ExprPtr condition = join.kind == JoinKind::kInner
                                      ? WithoutTransitiveEqualities(join.condition, block.tables)
                                      : join.condition;
  block.from = fmt::format(
      "{} {} {}{} ON {}", left.from, Keyword(join.kind), join.lateral ? "LATERAL " : "",
      right.joined ? "(" + right.from + ")" : right.from, Sql(condition, block.columns));
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Aggregate& aggregate) {
  Block block = Open(plan.input());
  const std::string keys = JoinText(Sql(plan::Refs(aggregate.keys), block.columns), ", ");
  block.group_by = keys.empty() ? kNoKeys : " GROUP BY " + keys;
  block.order_by.clear();
  block.sealed = true;
  AddColumns(block, plan);
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Window& /*window*/) {
  Block block = Open(plan.input());
  AddColumns(block, plan);
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Sort& sort) {
  Block block = Open(plan.input());
  const std::string keys = Sql(sort.keys, block.columns);
  if (!keys.empty()) block.order_by = " ORDER BY " + keys;
  if (sort.limit) block.limit = fmt::format(" LIMIT {}", *sort.limit);
  if (sort.offset > 0) block.limit += fmt::format(" OFFSET {}", sort.offset);
  block.sealed = sort.cuts();
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::UnionAll& /*union_all*/) {
  std::vector<std::string> branches;
  for (const PlanPtr& input : plan.inputs) branches.push_back("(" + Subselect(input) + ")");
  return From("(" + JoinText(branches, " UNION ALL ") + ")", plan.columns);
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Flatten& flatten) {
  const Column element = plan::NewColumn(Type::Null());
  Block source = Open(plan.input());
  const std::string elements = LowerFlatten(flatten, Sql(flatten.value, source.columns));
  source.columns[element.id] = "unnest(" + elements + ")";
  Block block = Nest(source, plan::Concat(plan.input()->columns, {element}));
  const Columns parts = plan::AddedColumns(plan);
  for (size_t i = 0; i < parts.size(); ++i) {
    block.columns[parts[i].id] =
        fmt::format("CAST(struct_extract({}, '{}') AS {})", block.columns.at(element.id),
                    MemberName(flatten.parts[i]), SqlType(parts[i].type));
  }
  block.computed = plan::IdsOf(parts);
  return block;
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::Recursion& recursion) {
  const std::string anchor = Subselect(plan.inputs[0]);
  const std::string step = Subselect(plan.inputs[1]);
  return From(fmt::format("(WITH RECURSIVE round{0}({1}) AS (({2}) UNION ALL ({3})) FROM round{0})",
                          recursion.id, ColumnList(plan.columns), anchor, step),
              plan.columns);
}

SqlWriter::Block SqlWriter::Write(const Plan& plan, const plan::PreviousRound& previous) {
  return From(fmt::format("round{}", previous.id), plan.columns);
}

}  // namespace firn::engine::duck
