#include "plan/binder/from.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/overloaded.h"
#include "plan/binder/asof_join.h"
#include "plan/binder/expressions.h"
#include "plan/binder/pivot.h"
#include "plan/binder/query.h"
#include "plan/binder/sample.h"
#include "plan/binder/staged_tables.h"
#include "plan/binder/table_functions.h"
#include "plan/binder/tables.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::plan::binder {
namespace {

using Visibility = ScopeColumn::Visibility;

Source ApplyAliases(Source source, const sql::TableRef& table) {
  if (!table.alias) return source;
  auto alias = table.column_aliases.begin();
  for (ScopeColumn& column : source.columns) {
    if (column.visibility == Visibility::kQualified) continue;
    column.table = {table.alias->name};
    if (column.visibility == Visibility::kPlain && alias != table.column_aliases.end()) {
      column.name = (alias++)->name;
    }
  }
  if (alias != table.column_aliases.end()) {
    throw Error(
        ErrorCode::kColumnCount,
        fmt::format("'{}' is given more column names than it has columns", table.alias->name),
        alias->position);
  }
  return source;
}

Join::Kind KindOf(const sql::Join& join) {
  switch (join.kind) {
    case sql::Join::Kind::kLeft:
    case sql::Join::Kind::kAsof:
      return Join::Kind::kLeft;
    case sql::Join::Kind::kRight:
      return Join::Kind::kRight;
    case sql::Join::Kind::kFull:
      return Join::Kind::kFull;
    default:
      return Join::Kind::kInner;
  }
}

Scope WithColumns(Scope scope, const ScopeColumns& columns) {
  scope.columns = columns;
  return scope;
}

// The scope's columns are those to the table's left, which only a lateral one may read.
Source BindTable(const sql::TableRef& table, const Scope& scope);

// How the rows of a join's sides are paired, and the columns that result.
struct Pairing {
  ExprPtr condition;
  ScopeColumns columns;
  Assignments merged;  // to compute after the join
};

std::vector<sql::Identifier> CommonNames(const Source& left, const Source& right,
                                         Position position) {
  const ScopeColumns others = StarColumns(right.columns, {});
  std::vector<sql::Identifier> names;
  for (const ScopeColumn& column : StarColumns(left.columns, {})) {
    if (std::ranges::count(others, column.name, &ScopeColumn::name) > 0) {
      names.push_back({column.name, position});
    }
  }
  return names;
}

// Leaves the side's column of that name to be found only through its table.
Column TakeForUsing(ScopeColumns& side, const sql::Identifier& name, const Scope& scope) {
  const ScopeColumn* found = FindColumn(side, {name.name}, name.position);
  if (!found) {
    throw InvalidIdentifier({name.name}, {.query = {scope.query.binder}, .columns = side},
                            name.position);
  }
  const Column column = found->column;
  const auto place = side.begin() + (found - side.data());
  place->visibility = Visibility::kQualified;
  return column;
}

Pairing PairByNames(const std::vector<sql::Identifier>& names, Join::Kind kind, ScopeColumns left,
                    ScopeColumns right, const Scope& scope) {
  const Binder& binder = scope.binder();
  Pairing pairing;
  Exprs conditions;
  for (const sql::Identifier& name : names) {
    const Column one = TakeForUsing(left, name, scope);
    const Column other = TakeForUsing(right, name, scope);
    const Exprs both = {ValueOf(one), ValueOf(other)};
    conditions.push_back(binder.Apply("=", both, name.position));
    Column merged = kind == Join::Kind::kRight ? other : one;
    if (kind == Join::Kind::kFull) {
      merged =
          pairing.merged.emplace_back(Assign(binder.Apply("COALESCE", both, name.position))).column;
    }
    pairing.columns.push_back({name.name, merged});
  }
  pairing.condition = And(conditions);
  pairing.columns = Concat(Concat(std::move(pairing.columns), left), right);
  return pairing;
}

Pairing Pair(const sql::Join& join, const Source& left, const Source& right, const Scope& scope) {
  const Position position = join.right->position;
  // Calls without an alias may repeat, and are then told apart only by their columns' names.
  const bool may_repeat = join.right->As<sql::TableFunction>() && !join.right->alias;
  Pairing pairing{Bool(true), may_repeat ? Concat(left.columns, right.columns)
                                         : JoinColumns(left.columns, right.columns, position)};
  if (join.natural || !join.using_columns.empty()) {
    return PairByNames(join.natural ? CommonNames(left, right, position) : join.using_columns,
                       KindOf(join), left.columns, right.columns, scope);
  }
  if (join.on) {
    Scope on = WithColumns(scope, pairing.columns);
    on.clause = "the ON clause";
    pairing.condition = BindCondition(*join.on, on);
  }
  return pairing;
}

bool IsUnconditional(const sql::Join& join) {
  const auto* literal = join.on ? join.on->As<sql::Literal>() : nullptr;
  const bool on_true =
      literal && literal->kind == sql::Literal::Kind::kBoolean && literal->text == "TRUE";
  return !join.natural && join.using_columns.empty() && (!join.on || on_true);
}

// Whether the right side can be an operator on the left one's rows, with no join at all.
bool ExpandsLeft(const sql::Join& join, const QueryContext& context) {
  const auto* function = join.right->As<sql::TableFunction>();
  const Join::Kind kind = KindOf(join);
  return function && ExpandsRows(*function, context) && !join.match_condition &&
         (kind == Join::Kind::kInner || (kind == Join::Kind::kLeft && IsUnconditional(join)));
}

Source JoinTo(const Source& left, const sql::Join& join, const Scope& scope) {
  const Join::Kind kind = KindOf(join);
  const Scope beside = WithColumns(scope, left.columns);
  if (ExpandsLeft(join, scope.query)) {
    const Source right = ApplyAliases(ExpandRows(*join.right->As<sql::TableFunction>(), left.plan,
                                                 kind == Join::Kind::kLeft, beside),
                                      *join.right);
    Pairing pairing = Pair(join, left, right, scope);
    return {MakeFilter(right.plan, pairing.condition), std::move(pairing.columns)};
  }
  const Source right = BindTable(*join.right, beside);
  const bool lateral =
      !join.right->As<sql::NamedTable>() && ReadsAny(FreeColumns(right.plan), left.plan->columns);
  if (lateral && (kind == Join::Kind::kRight || kind == Join::Kind::kFull)) {
    throw Error(ErrorCode::kCompilation,
                "the right side of a RIGHT or FULL join cannot read the left side",
                join.right->position);
  }
  Pairing pairing = Pair(join, left, right, scope);
  if (join.match_condition) {
    const Position position = join.match_condition->position;
    if (lateral) throw Unsupported("a lateral ASOF JOIN", position);
    Scope match = WithColumns(scope, pairing.columns);
    match.clause = "MATCH_CONDITION";
    return JoinAsof(left.plan, right.plan,
                    {BindCondition(*join.match_condition, match), pairing.condition, position},
                    pairing.columns);
  }
  PlanPtr plan = MakeJoin(kind, left.plan, right.plan, pairing.condition, lateral);
  return {MakeExtend(std::move(plan), pairing.merged), std::move(pairing.columns)};
}

Source BindTable(const sql::TableRef& table, const Scope& scope) {
  const Binder::Level level(scope.binder(), table.position);
  Source source = std::visit(
      Overloaded{
          [&](const sql::NamedTable& named) { return BindNamedTable(named, scope.query); },
          [&](const sql::StagedTable& staged) { return BindStagedTable(staged, scope.query); },
          [&](const sql::DerivedTable& derived) {
            const Scope left{.query = scope.query, .columns = scope.columns};
            return SourceOf(
                BindQuery(*derived.query, derived.lateral ? left.Nested() : scope.query));
          },
          [&](const sql::TableFunction& function) {
            return ExpandsRows(function, scope.query)
                       ? ExpandRows(function, MakeSingleRow(), false, scope)
                       : BindTableFunction(function, scope.query);
          },
          [&](const sql::Pivot& pivot) {
            return BindPivot(pivot, BindTable(*pivot.input, scope), scope.query);
          },
          [&](const sql::Unpivot& unpivot) {
            return BindUnpivot(unpivot, BindTable(*unpivot.input, scope), scope.query);
          },
          [&](const sql::Sample& sample) {
            return BindSample(sample, BindTable(*sample.input, scope), scope.query);
          },
          [&](const sql::Join& join) { return JoinTo(BindFrom(*join.left, scope), join, scope); }},
      table.node);
  scope.binder().CheckExtent(source.plan, table.position);
  return ApplyAliases(std::move(source), table);
}

}  // namespace

Source BindFrom(const sql::TableRef& table, const Scope& scope) {
  return BindTable(table, {.query = scope.query, .aliases = scope.aliases});
}

ScopeColumns JoinColumns(const ScopeColumns& left, const ScopeColumns& right, Position position) {
  std::set<catalog::Name> tables;
  for (const ScopeColumn& column : right) tables.insert(column.table);
  for (const ScopeColumn& column : left) {
    if (column.table.empty() || !tables.contains(column.table)) continue;
    throw Error(ErrorCode::kCompilation,
                fmt::format("duplicate alias '{}'", SpellName({column.table.back()})), position);
  }
  return Concat(left, right);
}

}  // namespace firn::plan::binder
