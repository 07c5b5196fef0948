#include "plan/binder/select.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "plan/binder/call_set.h"
#include "plan/binder/distinct.h"
#include "plan/binder/expressions.h"
#include "plan/binder/from.h"
#include "plan/binder/grouping.h"
#include "plan/binder/ordering.h"
#include "plan/binder/query.h"
#include "plan/binder/star.h"
#include "plan/binder/windows.h"
#include "plan/expr_index.h"
#include "plan/walk.h"
#include "sql/limits.h"

namespace firn::plan::binder {
namespace {

// The clauses that come after grouping, bound over either the input rows or the groups.
struct Clauses {
  Exprs values;
  std::vector<bool> has_calls;  // for each value: of an aggregate or window function
  ExprPtr having;
  ExprPtr qualify;
  SortKeys order;
  CallSet aggregates;
  CallSet windows;
};

ExprPtr ReplaceOutputs(const ExprPtr& expr, const ExprIndex& outputs, const Columns& columns) {
  if (expr->As<Literal>()) return expr;
  if (const auto place = outputs.Find(expr)) return Ref(columns[*place]);
  return MapOperands(
      expr, [&](const ExprPtr& operand) { return ReplaceOutputs(operand, outputs, columns); });
}

class SelectBinder {
 public:
  SelectBinder(const sql::Query& query, const QueryContext& context)
      : query_(query), select_(*query.As<sql::Select>()), context_(context) {}

  BoundQuery Bind() {
    BindSource();
    ListItems();
    BoundNodes nodes;
    Scope rows = ScopeOf("the select list");
    rows.record = &nodes;
    Clauses clauses = BindClauses(rows);
    const ExprPtr where =
        select_.where ? BindCondition(*select_.where, ScopeOf("the WHERE clause")) : Bool(true);
    const PlanPtr plan =
        IsGrouped(clauses) ? Group(where, std::move(nodes), clauses) : FilterRows(where);
    BoundQuery result;
    result.plan = Finish(ApplyWindows(plan, clauses), clauses);
    result.names = names_;
    for (const Item& item : items_)
      result.named.push_back(item.naming != Item::Naming::kExpression);
    return result;
  }

 private:
  Scope ScopeOf(std::string_view clause) {
    return {.query = context_,
            .columns = source_.columns,
            .clause = clause,
            .aliases = aliases_,
            .draws = &draws_,
            .named_windows = select_.windows};
  }

  void BindSource() {
    std::vector<Alias> unbound;
    for (const sql::SelectItem& item : select_.items) {
      if (item.alias) unbound.push_back({item.alias->name, item.expr.get()});
    }
    source_ = select_.from ? BindFrom(*select_.from, {.query = context_, .aliases = unbound})
                           : Source{MakeSingleRow(), {}};
  }

  Item ItemOf(const sql::SelectItem& written) const {
    Item item{.source = written.expr.get(), .position = written.expr->position};
    if (written.alias) {
      item.name = written.alias->name;
      item.naming = Item::Naming::kAlias;
    } else if (const auto* column = written.expr->As<sql::ColumnName>()) {
      item.name = ResolveName(column->name, context_.binder->environment()).back();
    } else {
      item.name = AsciiUpper(written.text);
      item.naming = Item::Naming::kExpression;
    }
    return item;
  }

  void ListItems() {
    for (const sql::SelectItem& written : select_.items) {
      if (const auto* star = written.expr->As<sql::Star>()) {
        items_ = Concat(std::move(items_), ExpandStar(*star, written.expr->position, ScopeOf("")));
      } else {
        items_.push_back(ItemOf(written));
      }
      sql::CheckColumnCount(items_.size(), written.expr->position);
    }
    if (items_.empty()) {
      const bool is_staged = select_.from && select_.from->As<sql::StagedTable>();
      throw Error(ErrorCode::kCompilation,
                  is_staged
                      ? "SELECT with no columns: name the fields of a file as $1, $2 and so on"
                      : "SELECT with no columns",
                  query_.position);
    }
    context_.binder->Spend(std::ssize(items_), query_.position);
    for (const Item& item : items_) {
      names_.push_back(item.name);
      if (item.naming == Item::Naming::kAlias) aliases_.push_back({item.name, item.source});
    }
  }

  // `alias` is null for an item without one.
  void BindOutput(const Item& item, Alias* alias, const Scope& scope, Clauses& clauses) const {
    const int aggregates_before = clauses.aggregates.uses();
    const int windows_before = clauses.windows.uses();
    const int64_t steps_before = context_.binder->spent();
    ExprPtr value = BindItem(item, scope);
    const bool aggregated = clauses.aggregates.uses() > aggregates_before;
    const bool windowed = clauses.windows.uses() > windows_before;
    if (alias) {
      (scope.grouping ? alias->grouped_value : alias->value) = value;
      alias->aggregated |= aggregated;
      alias->windowed |= windowed;
      alias->steps = context_.binder->spent() - steps_before;
    }
    clauses.values.push_back(std::move(value));
    clauses.has_calls.push_back(aggregated || windowed);
  }

  Clauses BindClauses(Scope scope) {
    Clauses clauses;
    scope.aggregates = &clauses.aggregates;
    scope.windows = &clauses.windows;
    size_t known = 0;
    for (const Item& item : items_) {
      scope.aliases = std::span(aliases_).first(known);
      BindOutput(item, item.naming == Item::Naming::kAlias ? &aliases_[known++] : nullptr, scope,
                 clauses);
    }
    scope.aliases = aliases_;
    if (select_.qualify) {
      scope.clause = "the QUALIFY clause";
      clauses.qualify = BindCondition(*select_.qualify, scope);
      if (clauses.windows.uses() == 0) {
        throw Error(ErrorCode::kCompilation, "found a QUALIFY clause but no window function",
                    select_.qualify->position);
      }
    }
    Scope order = scope;
    if (select_.distinct) order.draws = nullptr;  // DISTINCT would not pass their columns on
    clauses.order = BindOrderBy(query_.order_by, names_, clauses.values, order);
    if (select_.having) {
      scope.clause = "the HAVING clause";
      scope.windows = nullptr;
      clauses.having = BindCondition(*select_.having, scope);
    }
    return clauses;
  }

  // A draw that the condition does not read is made only for the rows that pass it.
  PlanPtr FilterRows(const ExprPtr& condition) const {
    const ColumnSet read = IdsOf(FreeColumns(condition));
    Assignments before;
    Assignments after;
    for (const Assignment& draw : draws_.assignments()) {
      (read.contains(draw.column.id) ? before : after).push_back(draw);
    }
    return MakeExtend(MakeFilter(MakeExtend(source_.plan, before), condition), after);
  }

  bool IsGrouped(const Clauses& clauses) const {
    return !select_.group_by.empty() || select_.group_by_all || select_.having ||
           clauses.aggregates.uses() > 0;
  }

  // Binds `clauses` anew, over the groups.
  PlanPtr Group(const ExprPtr& where, BoundNodes nodes, Clauses& clauses) {
    Grouping grouping(source_.plan->columns, clauses.values, std::move(nodes));
    if (select_.group_by_all) {
      grouping.GroupByAll(clauses.has_calls);
    } else {
      grouping.GroupBy(select_.group_by, ScopeOf("the GROUP BY clause"), clauses.has_calls);
    }
    Scope groups = ScopeOf("the select list");
    groups.grouping = &grouping;
    clauses = BindClauses(groups);
    PlanPtr plan = MakeExtend(grouping.Build(FilterRows(where), clauses.aggregates.calls()),
                              grouping.draws().assignments());
    return clauses.having ? MakeFilter(plan, clauses.having) : plan;
  }

  static PlanPtr ApplyWindows(PlanPtr plan, const Clauses& clauses) {
    plan = ComputeWindows(plan, clauses.windows.calls());
    return clauses.qualify ? MakeFilter(plan, clauses.qualify) : plan;
  }

  // The select list, DISTINCT, ORDER BY and LIMIT.
  PlanPtr Finish(const PlanPtr& input, const Clauses& clauses) const {
    Assignments outputs;
    for (const ExprPtr& value : clauses.values) outputs.push_back(Assign(value));
    PlanPtr plan = MakeProject(input, outputs);
    if (select_.distinct) plan = DistinctRows(plan, plan->columns);
    const Columns columns = plan->columns;
    SortKeys order = clauses.order;
    ExprIndex places;
    for (size_t i = 0; !order.empty() && i < outputs.size(); ++i) places.Add(outputs[i].expr, i);
    bool reads_input = false;
    for (size_t i = 0; i < order.size(); ++i) {
      order[i].expr = ReplaceOutputs(order[i].expr, places, columns);
      if (!ReadsAny(FreeColumns(order[i].expr), input->columns)) continue;
      reads_input = true;
      if (select_.distinct) {
        throw Error(ErrorCode::kCompilation,
                    "not a valid order by expression: with DISTINCT it must be in the select list",
                    query_.order_by[i].expr->position);
      }
    }
    if (!reads_input) return SortAndLimit(plan, order, query_, context_);
    return MakeSelect(SortAndLimit(MakeExtend(input, outputs), order, query_, context_), columns);
  }

  const sql::Query& query_;
  const sql::Select& select_;
  const QueryContext& context_;
  Source source_;
  std::vector<Item> items_;
  std::vector<std::string> names_;
  std::vector<Alias> aliases_;
  Draws draws_;
};

}  // namespace

BoundQuery BindSelect(const sql::Query& query, const QueryContext& context) {
  return SelectBinder(query, context).Bind();
}

}  // namespace firn::plan::binder
