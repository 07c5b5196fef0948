#include <fmt/core.h>

#include <algorithm>

#include "plan/binder/expressions.h"
#include "plan/binder/from.h"
#include "plan/binder/query.h"
#include "session/dml/dml.h"
#include "session/dml/target.h"

namespace firn::session {
namespace {

using Action = sql::MergeClause::Action;
using dml::Target;
using plan::Assignment;
using plan::Column;
using plan::ExprPtr;
using plan::PlanPtr;
using plan::Ref;
using plan::binder::Scope;
using plan::binder::ScopeColumns;
using plan::binder::Source;

struct BoundClause {
  Action action = Action::kUpdate;
  ExprPtr applies;
  dml::RowValues values;  // where one is missing, the row keeps its own
};

struct Counts {
  int64_t inserted = 0;
  int64_t updated = 0;
  int64_t deleted = 0;
  int64_t in_conflict = 0;
};

ExprPtr CodeOf(Action action) { return plan::Counter(static_cast<int64_t>(action)); }

ExprPtr Equals(const Column& column, ExprPtr value) {
  return plan::Compare(plan::op::kEqual, Ref(column), std::move(value));
}

bool HasAction(const sql::Merge& merge, Action action) {
  return std::ranges::count(merge.clauses, action, &sql::MergeClause::action) > 0;
}

void RefuseUnreachable(const std::vector<sql::MergeClause>& clauses) {
  bool matched_taken = false;
  bool unmatched_taken = false;
  for (const sql::MergeClause& clause : clauses) {
    bool& taken = clause.action == Action::kInsert ? unmatched_taken : matched_taken;
    if (taken) {
      throw Error(ErrorCode::kCompilation,
                  "unreachable merge case: an earlier one without a condition takes all its rows",
                  clause.position);
    }
    taken = !clause.condition;
  }
}

dml::RowValues BindByName(const Source& source, Position position, Target& target) {
  const ScopeColumns given = plan::binder::StarColumns(source.columns, {});
  std::vector<sql::Identifier> names;
  for (const plan::binder::ScopeColumn& column : given) names.push_back({column.name, position});
  const std::vector<size_t> columns = target.ColumnsFor(names, target.columns().size(), position);
  dml::RowValues values(columns.size());
  for (size_t i = 0; i < given.size(); ++i) {
    values[columns[i]] =
        target.Convert(columns[i], plan::binder::ValueOf(given[i].column), position);
  }
  return values;
}

dml::RowValues BindInserted(const sql::MergeClause& clause, const Scope& scope, Target& target) {
  const std::vector<size_t> columns =
      target.ColumnsFor(clause.columns, clause.values.size(), clause.position);
  dml::RowValues values(target.columns().size());
  for (size_t i = 0; i < columns.size(); ++i) {
    values[columns[i]] = target.BindValue(columns[i], *clause.values[i], scope);
  }
  return target.WithDefaults(std::move(values));
}

// `both` holds the columns of the table and of the source.
BoundClause BindClause(const sql::MergeClause& clause, const Source& both, const Source& source,
                       Target& target) {
  const bool inserts = clause.action == Action::kInsert;
  const Scope scope = target.ScopeOf(inserts ? source.columns : both.columns, "a MERGE clause");
  const ExprPtr unmatched = plan::IsNull(Ref(both.plan->columns.back()));
  BoundClause bound{clause.action, inserts ? unmatched : plan::Not(unmatched)};
  if (clause.condition) {
    // Not an AND, which could evaluate the condition for rows that the clause is not about.
    bound.applies = plan::If(bound.applies, plan::binder::BindCondition(*clause.condition, scope),
                             plan::Bool(false));
  }
  if (clause.all_by_name) {
    bound.values = BindByName(source, clause.position, target);
  } else {
    bound.values =
        inserts ? BindInserted(clause, scope, target) : target.BindSet(clause.set, scope);
  }
  return bound;
}

// A CASE over the clauses, leaving out those for which `result` gives null.
template <typename Condition, typename Outcome>
ExprPtr ChooseByClause(size_t clauses, Condition condition, Outcome result, ExprPtr otherwise) {
  plan::Exprs arms;
  for (size_t i = 0; i < clauses; ++i) {
    if (ExprPtr value = result(i)) arms.insert(arms.end(), {condition(i), std::move(value)});
  }
  if (arms.empty()) return otherwise;
  const Type type = otherwise->type;
  arms.push_back(std::move(otherwise));
  return plan::MakeCall(plan::op::kCase, type, std::move(arms));
}

// For each pairing that a clause takes: the new values, the row's handle (NULL to insert), the
// action.
PlanPtr PlanChanges(const PlanPtr& pairs, const plan::Columns& table, const plan::Columns& handle,
                    const std::vector<BoundClause>& clauses) {
  const auto number = [](size_t i) { return plan::Counter(static_cast<int64_t>(i)); };
  const Assignment chosen = plan::Assign(ChooseByClause(
      clauses.size(), [&](size_t i) { return clauses[i].applies; }, number,
      plan::Null(Type::Counter())));
  const auto is_chosen = [&](size_t i) { return Equals(chosen.column, number(i)); };
  plan::Exprs outputs;
  for (size_t column = 0; column < table.size(); ++column) {
    outputs.push_back(ChooseByClause(
        clauses.size(), is_chosen, [&](size_t i) { return clauses[i].values[column]; },
        Ref(table[column])));
  }
  outputs = plan::Concat(std::move(outputs), plan::Refs(handle));
  outputs.push_back(ChooseByClause(
      clauses.size(), is_chosen, [&](size_t i) { return CodeOf(clauses[i].action); },
      plan::Null(Type::Counter())));
  return plan::binder::Compute(
      plan::MakeFilter(plan::MakeExtend(pairs, {chosen}), plan::IsNotNull(Ref(chosen.column))),
      outputs);
}

PlanPtr BindChanges(const sql::Merge& merge, Target& target) {
  RefuseUnreachable(merge.clauses);
  const Source table = target.Scan(merge.target.alias);
  const Source source = plan::binder::BindFrom(*merge.source, {.query = target.query_context()});
  Source both{.columns =
                  plan::binder::JoinColumns(table.columns, source.columns, merge.source->position)};
  both.plan = plan::MakeJoin(
      HasAction(merge, Action::kInsert) ? plan::Join::Kind::kLeft : plan::Join::Kind::kInner,
      source.plan, table.plan,
      plan::binder::BindCondition(*merge.on, target.ScopeOf(both.columns, "the ON clause")));
  std::vector<BoundClause> clauses;
  for (const sql::MergeClause& clause : merge.clauses) {
    clauses.push_back(BindClause(clause, both, source, target));
  }
  plan::Columns stored = table.plan->columns;
  stored.resize(target.columns().size());
  return PlanChanges(both.plan, stored, target.HandleOf(*table.plan), clauses);
}

// Several source rows may delete one target row, but an update must be all that happens to it.
Counts CountChanges(const PlanPtr& changes, const Column& row_id, const Column& action,
                    const Target& target) {
  const auto count = [&](Action kind) { return plan::CountIf(Equals(action, CodeOf(kind))); };
  const auto above = [](const Assignment& counted, int64_t floor) {
    return plan::Compare(plan::op::kGreater, Ref(counted.column), plan::Counter(floor));
  };
  const Assignment inserts = count(Action::kInsert);
  const Assignment updates = count(Action::kUpdate);
  const Assignment deletes = count(Action::kDelete);
  const ExprPtr conflict =
      plan::Or({above(updates, 1), plan::And({above(updates, 0), above(deletes, 0)})});
  const Row totals = target.OnlyRow(
      plan::MakeAggregate(plan::MakeAggregate(changes, {row_id}, {inserts, updates, deletes}), {},
                          {plan::Assign(plan::MakeAggregateCall(plan::op::kMax, Type::Counter(),
                                                                {Ref(inserts.column)})),
                           plan::CountIf(above(updates, 0)), plan::CountIf(above(deletes, 0)),
                           plan::CountIf(conflict)}));
  return {totals[0].int64(), totals[1].int64(), totals[2].int64(), totals[3].int64()};
}

// One change for each target row, a delete if it has any, and all inserts.
PlanPtr OneChangePerRow(const PlanPtr& changes) {
  const ExprPtr row_id = Ref(changes->columns.end()[-2]);
  const ExprPtr deletes = Equals(changes->columns.back(), CodeOf(Action::kDelete));
  const Assignment number = plan::Assign(plan::MakeExpr(
      {Type::Counter(), plan::WindowCall{.function = {std::string(plan::op::kRowNumber)},
                                         .partition = {row_id},
                                         .order = {{deletes, true}}}}));
  const ExprPtr kept = plan::Or({plan::IsNull(row_id), Equals(number.column, plan::Counter(1))});
  return plan::MakeSelect(plan::MakeFilter(plan::MakeWindow(changes, {number}), kept),
                          changes->columns);
}

Counts ApplyChanges(const PlanPtr& changes, Position position, const Target& target) {
  plan::Columns stored = changes->columns;
  const Column action = stored.back();
  stored.pop_back();
  const Column row_id = stored.back();
  const Counts counts = CountChanges(changes, row_id, action, target);
  if (counts.in_conflict > 0) {
    throw Error(ErrorCode::kDuplicateRow,
                fmt::format("duplicate row detected during DML action: several source rows would "
                            "change the same target row, for {} of them",
                            counts.in_conflict),
                position);
  }
  const auto handle = stored.begin() + std::ssize(target.columns());
  plan::RowChange change;
  if (counts.updated + counts.deleted > 0) {
    change.went = plan::MakeAggregate(plan::MakeFilter(changes, plan::IsNotNull(Ref(row_id))),
                                      {handle, stored.end()});
  }
  if (counts.updated + counts.inserted > 0) {
    const ExprPtr kept = plan::Not(Equals(action, CodeOf(Action::kDelete)));
    change.came = plan::MakeSelect(plan::MakeFilter(changes, kept),
                                   plan::Concat<Column>({stored.begin(), handle}, {row_id}));
  }
  target.Change(change);
  return counts;
}

}  // namespace

Result Execute(const sql::Merge& merge, StatementContext& context) {
  dml::Operation operation{"MERGE"};
  if (HasAction(merge, Action::kInsert))
    operation.privileges.push_back(catalog::privilege::kInsert);
  if (HasAction(merge, Action::kUpdate))
    operation.privileges.push_back(catalog::privilege::kUpdate);
  if (HasAction(merge, Action::kDelete))
    operation.privileges.push_back(catalog::privilege::kDelete);
  Target target = dml::OpenTarget(merge.target.table, operation, context);
  const PlanPtr all = BindChanges(merge, target);
  const bool strict = context.state().parameters.IsOn("ERROR_ON_NONDETERMINISTIC_MERGE");
  const plan::Staged changes = target.Stage(strict ? all : OneChangePerRow(all));
  const Counts counts =
      changes.rows > 0 ? ApplyChanges(changes.plan, merge.on->position, target) : Counts();
  std::vector<std::pair<std::string_view, int64_t>> shown;
  if (HasAction(merge, Action::kInsert)) shown.emplace_back("rows inserted", counts.inserted);
  if (HasAction(merge, Action::kUpdate)) shown.emplace_back("rows updated", counts.updated);
  if (HasAction(merge, Action::kDelete)) shown.emplace_back("rows deleted", counts.deleted);
  return dml::CountsResult(shown);
}

}  // namespace firn::session
