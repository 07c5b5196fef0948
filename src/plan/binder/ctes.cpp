#include "plan/binder/ctes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "plan/binder/query.h"
#include "plan/binder/set_operations.h"
#include "plan/build.h"
#include "plan/walk.h"
#include "sql/table_names.h"

namespace firn::plan::binder {

// What a recursive CTE's name means inside its definition.
struct Round {
  int64_t id = 0;
  std::vector<std::string> names;
  std::vector<Type> types;
  int reads = 0;
};

namespace {

const VisibleCte* FindCte(const std::string& name, const QueryContext& context) {
  const VisibleCte* visible = context.ctes;
  while (visible && visible->cte->name.name != name) visible = visible->context.ctes;
  return visible;
}

Error InvalidCte(const sql::Cte& cte, std::string_view problem) {
  return {ErrorCode::kCompilation, fmt::format("CTE '{}' {}", cte.name.name, problem),
          cte.name.position};
}

std::vector<std::string> NamesOf(const sql::Cte& cte, std::vector<std::string> names) {
  if (cte.columns.empty()) return names;
  if (cte.columns.size() != names.size()) {
    throw InvalidCte(cte, fmt::format("names {} columns, but its query has {}", cte.columns.size(),
                                      names.size()));
  }
  for (size_t i = 0; i < names.size(); ++i) names[i] = cte.columns[i].name;
  return names;
}

// The keyword RECURSIVE is optional, but without it the name keeps any meaning that it has outside.
bool MayReadItself(const VisibleCte& visible) {
  const sql::Query& query = *visible.cte->query;
  const auto* operation = query.As<sql::SetOperation>();
  if (!operation || operation->kind != sql::SetOperation::Kind::kUnion || !operation->all ||
      operation->by_name || !query.order_by.empty() || query.limit || query.offset) {
    return false;
  }
  const std::string& name = visible.cte->name.name;
  const QueryContext& context = visible.context;
  return visible.declared_recursive ||
         !(FindCte(name, context) || context.binder->catalog().TryResolve(
                                         catalog::NameSpace::kRelation, {name}, context.path()));
}

// Later rounds may make longer texts and larger numbers than the first.
std::vector<Type> Roomy(std::vector<Type> types) {
  for (Type& type : types) {
    if (type.Is(TypeKind::kNumber)) type.precision = Type::kMaxPrecision;
    if (type.Is(TypeKind::kVarchar)) type.precision = Type::kMaxLength;
  }
  return types;
}

// About the bytes that a row takes.
ExprPtr SizeOfRow(const Columns& columns) {
  constexpr int64_t kBytesOfValue = 16;
  ExprPtr size = Counter(kBytesOfValue * std::ssize(columns));
  for (const Column& column : columns) {
    const Type type = column.type;
    ExprPtr bytes = Ref(column);
    if (type.Is(TypeKind::kVarchar) || type.IsSemiStructured()) {
      bytes = MakeCall("text_to_bytes", Type::Binary(), {bytes});
    }
    if (!bytes->type.Is(TypeKind::kBinary)) continue;
    const ExprPtr length = MakeCall("byte_length", Type::Counter(), {bytes});
    size = MakeCall(op::kAdd, Type::Counter(), {size, Coalesce({length, Counter(0)})});
  }
  return size;
}

PlanPtr PreviousRows(const Round& round) {
  Columns columns;
  for (const Type type : Concat(round.types, {Type::Counter()})) columns.push_back(NewColumn(type));
  return MakePlan({PreviousRound{round.id}, {}, std::move(columns)});
}

// Adds a last column with the number of the round, and fails once the rounds or their rows go
// beyond what any recursion that ends is likely to need.
PlanPtr Guarded(const PlanPtr& step, const Round& round, const sql::Cte& cte,
                const Binder& binder) {
  constexpr int64_t kMaxGibibytes = 2;
  const int64_t max_rounds = binder.conventions().max_recursions;
  const PlanPtr previous = PreviousRows(round);
  const Assignment last =
      Assign(MakeAggregateCall(op::kMax, Type::Counter(), {Ref(previous->columns.back())}));
  const auto fail = [&](const std::string& excess) {
    return Fail(Type::Counter(), ErrorCode::kExecution,
                Text(fmt::format("recursive CTE '{}' {}; check that its data has no cycle and that "
                                 "it has a condition to stop",
                                 cte.name.name, excess)));
  };
  const ExprPtr affordable = MakeCall(op::kWithinBudget, Type::Boolean(),
                                      {SizeOfRow(step->columns), Counter(kMaxGibibytes << 30)});
  const ExprPtr number =
      MakeCall(op::kCase, Type::Counter(),
               {Compare(op::kGreaterOrEqual, Ref(last.column), Counter(max_rounds)),
                fail(fmt::format("did not end within {} rounds (MAX_RECURSIONS)", max_rounds)),
                Not(affordable), fail(fmt::format("made more than {} GiB of rows", kMaxGibibytes)),
                MakeCall(op::kAdd, Type::Counter(), {Ref(last.column), Counter(1)})});
  return MakeProject(
      MakeJoin(Join::Kind::kInner, step, MakeAggregate(previous, {}, {last}), Bool(true)),
      Concat(Keep(step->columns), {Assign(number)}));
}

// A UNION ALL whose later operands may read the CTE itself.
Relation BindRecursion(const VisibleCte& visible) {
  constexpr int kMaxTypeChanges = 16;
  const sql::Cte& cte = *visible.cte;
  Binder& binder = *visible.context.binder;
  const std::span<const sql::QueryPtr> operands = cte.query->As<sql::SetOperation>()->operands;
  const BoundQuery first =
      BindQuery(*operands.front(), WithClause(*cte.query, visible.context).context());
  const Branch anchor{first.plan, operands.front()->position};
  Round round{binder.NewRecursionId(), NamesOf(cte, first.names), Roomy(CommonTypes({anchor}))};

  VisibleCte itself = visible;
  itself.round = &round;
  QueryContext inside = visible.context;
  inside.ctes = &itself;
  const WithClause with(*cte.query, inside);
  for (int attempt = 0; attempt < kMaxTypeChanges; ++attempt) {
    Branches anchors = {anchor};
    Branches steps;
    for (const sql::QueryPtr& operand : operands.subspan(1)) {
      round.reads = 0;
      PlanPtr plan = BindQuery(*operand, with.context()).plan;
      (round.reads > 0 ? steps : anchors).push_back({std::move(plan), operand->position});
    }
    if (steps.empty()) return {Concatenate(anchors, CommonTypes(anchors), binder), round.names};
    const std::vector<Type> types = Roomy(CommonTypes(Concat(anchors, steps)));
    if (std::exchange(round.types, types) != types) continue;
    const PlanPtr start = Concatenate(anchors, types, binder);
    const Columns columns = NewColumnsLike(start->columns);
    const PlanPtr rounds =
        MakePlan({Recursion{round.id, cte.name.name, cte.name.position},
                  {MakeExtend(start, {Assign(Counter(0))}),
                   Guarded(Concatenate(steps, types, binder), round, cte, binder)},
                  Concat(columns, {NewColumn(Type::Counter())})});
    return {MakeSelect(rounds, columns), round.names};
  }
  throw InvalidCte(cte, "has columns whose types change in every round");
}

Relation ReadRound(Round& round) {
  ++round.reads;
  const PlanPtr rows = PreviousRows(round);
  return {MakeSelect(rows, {rows->columns.begin(), rows->columns.end() - 1}), round.names};
}

// Whether two runs would give different rows. Counters such as SEQ4 count alike each time.
bool DrawsValues(const PlanPtr& plan) {
  bool draws = false;
  VisitExprs(plan, [&](const ExprPtr& part) {
    const auto* call = part->As<Call>();
    draws |= call != nullptr && !call->volatile_name.empty() && call->op != "sequence";
  });
  return draws;
}

bool IsUsedTwice(const VisibleCte& visible) {
  sql::Query rest = *visible.owner;
  rest.with.erase(rest.with.begin(),
                  rest.with.begin() + (visible.cte - visible.owner->with.data()) + 1);
  return std::ranges::count(sql::NamesUsedBy(rest).tables, catalog::Name{visible.cte->name.name}) >
         1;
}

bool StandsAlone(const PlanPtr& plan, const QueryContext& context) {
  for (const VisibleCte* outer = context.ctes; outer; outer = outer->context.ctes) {
    if (outer->round) return false;
  }
  return FreeColumns(plan).empty();
}

Relation BindCte(const VisibleCte& visible) {
  if (MayReadItself(visible)) return BindRecursion(visible);
  BoundQuery bound = BindQuery(*visible.cte->query, visible.context);
  return {std::move(bound.plan), NamesOf(*visible.cte, std::move(bound.names))};
}

}  // namespace

WithClause::WithClause(const sql::Query& query, const QueryContext& context) : context_(context) {
  ctes_.reserve(query.with.size());
  std::set<std::string_view> names;
  for (const sql::Cte& cte : query.with) {
    if (!names.insert(cte.name.name).second) throw InvalidCte(cte, "is defined twice");
    ctes_.push_back({&cte, query.recursive, context_, nullptr, &query});
    context_.ctes = &ctes_.back();
  }
}

std::optional<Relation> ReadCte(const std::string& name, const QueryContext& context) {
  const VisibleCte* visible = FindCte(name, context);
  if (!visible) return std::nullopt;
  if (visible->argument) return visible->argument();
  if (visible->round) return ReadRound(*visible->round);
  if (!visible->staged) {
    Relation rows = BindCte(*visible);
    const bool shared =
        DrawsValues(rows.plan) && IsUsedTwice(*visible) && StandsAlone(rows.plan, visible->context);
    PlanPtr staged = shared ? context.binder->environment().Stage(rows.plan) : nullptr;
    if (!staged) return rows;
    visible->staged = Relation{std::move(staged), std::move(rows.names)};
  }
  const Plan& scan = *visible->staged->plan;
  return Relation{MakePlan({scan.node, {}, NewColumnsLike(scan.columns)}), visible->staged->names};
}

}  // namespace firn::plan::binder
