#include "plan/binder/calls.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "plan/binder/call_set.h"
#include "plan/binder/expressions.h"
#include "plan/binder/grouping.h"
#include "plan/binder/lambdas.h"
#include "plan/binder/metric_calls.h"
#include "plan/binder/operators.h"
#include "plan/binder/ordering.h"
#include "plan/binder/roles.h"
#include "plan/binder/star.h"
#include "plan/binder/user_functions.h"
#include "plan/binder/windows.h"
#include "plan/functions/functions.h"

namespace firn::plan::binder {
namespace {

Error Misuse(const sql::Call& call, std::string_view problem, Position position) {
  return {ErrorCode::kCompilation, fmt::format("{} {}", call.name, problem), position};
}

Error UnknownFunction(const sql::Call& call, Position position, const QueryContext& context) {
  const bool is_snowflakes = call.qualifier.size() == 2 && call.qualifier[0] == "SNOWFLAKE";
  if (is_snowflakes || IsUnsupportedFunction(call.name)) {
    return Unsupported("the function " + SpellName(Concat(call.qualifier, {call.name})), position);
  }
  std::vector<std::string> names = UserFunctionNames(context);
  for (const Function& function : AllFunctions()) {
    names.insert(names.end(), function.names.begin(), function.names.end());
  }
  return {ErrorCode::kUnknownFunction,
          fmt::format("unknown function {}{}", SpellName(Concat(call.qualifier, {call.name})),
                      call.qualifier.empty() ? DidYouMean(call.name, names) : ""),
          position};
}

void CheckScalarClauses(const sql::Call& call, Position position) {
  if (call.over) throw Misuse(call, "is not a window function, so it takes no OVER", position);
  if (call.distinct) throw Misuse(call, "does not take DISTINCT", position);
  if (!call.within_group.empty()) throw Misuse(call, "does not take WITHIN GROUP", position);
}

void CheckClauses(const sql::Call& call, const Function& function, Position position) {
  if (function.kind == FunctionKind::kScalar) CheckScalarClauses(call, position);
  if (function.kind == FunctionKind::kWindow && !call.over) {
    throw Misuse(call, "is a window function, so it needs an OVER clause", position);
  }
  if (function.needs_order && call.over && call.over->order.empty()) {
    throw Misuse(call, "requires ORDER BY in its window specification", position);
  }
  if (call.ignore_nulls && !function.takes_null_treatment) {
    throw Misuse(call, "does not take IGNORE NULLS or RESPECT NULLS", position);
  }
  if (call.from_last && call.name != "NTH_VALUE") {
    throw Misuse(call, "does not take FROM LAST", position);
  }
}

// The arguments in the order of the function's parameters, however they were passed.
sql::Exprs ArgumentsInOrder(const sql::Call& call, const Function& function) {
  const auto& names = function.parameter_names;
  sql::Exprs args = call.args;
  for (const auto& [name, value] : call.named_args) {
    const size_t index = std::ranges::find(names, name.name) - names.begin();
    if (index == names.size())
      throw Misuse(call, "has no argument named " + name.name, name.position);
    args.resize(std::max(args.size(), index + 1));
    if (args[index]) throw Misuse(call, "is given " + name.name + " twice", name.position);
    args[index] = value;
  }
  if (const auto gap = std::ranges::find(args, nullptr); gap != args.end()) {
    throw Misuse(call, fmt::format("needs the argument {}", names[gap - args.begin()]),
                 call.named_args.front().name.position);
  }
  return args;
}

void AddStarArguments(const sql::Star& star, const Scope& scope, CallSite& site) {
  const bool every_column = star.qualifier.empty() && !star.ilike && star.exclude.empty();
  if (site.name == "COUNT" && every_column && !site.distinct) return;
  const bool with_names = site.name.starts_with("OBJECT_CONSTRUCT");
  for (const Item& item : ExpandStar(star, site.position, scope)) {
    if (with_names) site.args.push_back(Text(item.name));
    site.args.push_back(BindItem(item, scope));
  }
}

// The text of a date part that is written as a bare word.
ExprPtr DatePartWord(const sql::Expr& argument) {
  const auto* word = argument.As<sql::ColumnName>();
  return word && word->name.parts.size() == 1 ? Text(word->name.parts.front()) : nullptr;
}

CallSite BindArguments(const sql::Call& call, const Function& function, Position position,
                       const Scope& scope) {
  CallSite site{.name = call.name,
                .position = position,
                .conventions = scope.binder().conventions(),
                .distinct = call.distinct,
                .over = call.over.has_value()};
  sql::Exprs args = ArgumentsInOrder(call, function);
  if (function.takes_lambda && !args.empty() && args.back()->As<sql::Lambda>()) {
    site.lambda = BindLambda(*args.back()->As<sql::Lambda>(), scope);
    args.pop_back();
  }
  for (const sql::ExprPtr& argument : args) {
    const bool is_date_part = function.date_part_arg == static_cast<int>(site.args.size());
    if (const auto* star = argument->As<sql::Star>()) {
      AddStarArguments(*star, scope, site);
    } else if (ExprPtr word = is_date_part ? DatePartWord(*argument) : nullptr) {
      site.args.push_back(std::move(word));
    } else {
      site.args.push_back(BindExpr(*argument, scope));
    }
  }
  site.within_group = BindSortKeys(call.within_group, scope);
  return site;
}

bool IsOuterColumn(const Column& column, const Scope& scope) {
  for (const Scope* level = scope.query.outer; level; level = level->query.outer) {
    if (std::ranges::count(level->columns, column, &ScopeColumn::column) > 0) return true;
  }
  return false;
}

// SQL gives such a call to the outer query, whose rows it would then group.
void RefuseOuterAggregate(const CallSite& site, const Scope& scope) {
  Columns read;
  for (const ExprPtr& argument : site.args) read = Concat(std::move(read), FreeColumns(argument));
  const auto is_outer = [&](const Column& column) { return IsOuterColumn(column, scope); };
  if (!read.empty() && std::ranges::all_of(read, is_outer)) {
    throw Unsupported("an aggregate in a subquery of the outer query's columns alone",
                      site.position);
  }
}

// The parameters of a function are its caller's columns, yet their aggregates are the body's own.
void LocalizeParameters(const sql::Call& call, const Scope& scope, CallSite& site) {
  if (!scope.query.view || scope.query.view->parameters.empty() || !scope.draws) return;
  const auto is_own = [&](const Column& column) {
    return std::ranges::count(scope.columns, column, &ScopeColumn::column) > 0;
  };
  for (ExprPtr& argument : site.args) {
    const Columns read = FreeColumns(argument);
    if (read.empty()) continue;
    if (std::ranges::none_of(read, is_own)) argument = scope.draws->Add(call, argument);
    return;
  }
}

Error NotAllowed(std::string_view kind, const sql::Call& call, const Scope& scope,
                 Position position) {
  return {ErrorCode::kCompilation,
          fmt::format("{} function {} is not allowed in {}", kind, call.name, scope.clause),
          position};
}

ExprPtr BindAggregate(const sql::Call& call, const Function& function, Position position,
                      const Scope& scope) {
  if (!scope.aggregates) throw NotAllowed("aggregate", call, scope, position);
  const Scope rows{.query = scope.query,
                   .columns = scope.columns,
                   .clause = "the arguments of an aggregate function",
                   .aliases = scope.aliases,
                   .draws = scope.draws};
  CallSite site = BindArguments(call, function, position, rows);
  RefuseOuterAggregate(site, scope);
  LocalizeParameters(call, scope, site);
  site.aggregate = [&](AggregateCall primitive, Type type) {
    return scope.aggregates->Add(MakeExpr({type, std::move(primitive)}));
  };
  return BindCall(function, site);
}

ExprPtr BindWindow(const sql::Call& call, const Function& function, Position position,
                   const Scope& scope) {
  if (!scope.windows) throw NotAllowed("window", call, scope, position);
  Scope rows = scope;
  rows.clause = "a window function";
  if (!function.takes_windows) rows.windows = nullptr;
  rows.aliases_first = false;
  CallSite site = BindArguments(call, function, position, rows);
  rows.windows = nullptr;
  const WindowCall over = BindOver(call, function.default_frame, rows);
  site.aggregate = [&](AggregateCall primitive, Type type) {
    return AddWindowCall(over, std::move(primitive), type, *scope.windows);
  };
  return BindCall(function, site);
}

ExprPtr BindScalarCall(const sql::Call& call, const Function& function, Position position,
                       const Scope& scope) {
  const CallSite site = BindArguments(call, function, position, scope);
  ExprPtr value = BindCall(function, site);
  Draws* draws = scope.draws && scope.grouping ? &scope.grouping->draws() : scope.draws;
  const auto is_literal = [](const ExprPtr& argument) {
    return argument->As<Literal>() != nullptr;
  };
  if (draws && !site.lambda && std::ranges::all_of(site.args, is_literal) && IsVolatile(value)) {
    return draws->Add(call, std::move(value));
  }
  return value;
}

ExprPtr BindGroupingCall(const sql::Call& call, Position position, const Scope& scope) {
  CheckScalarClauses(call, position);
  if (!scope.aggregates) throw NotAllowed("aggregate", call, scope, position);
  scope.aggregates->NoteUse();
  const Exprs keys = BindExprs(call.args, scope);
  return scope.grouping ? scope.grouping->MaskOf(keys, position) : Null(Type::Number());
}

// Of a function of the session, or else of a user's.
ExprPtr BindContextCall(const sql::Call& call, Position position, const Scope& scope) {
  if (const SystemMetric* metric = FindSystemMetric(Concat(call.qualifier, {call.name}))) {
    CheckScalarClauses(call, position);
    return CallSystemMetric(*metric, call, position, scope);
  }
  Environment& environment = scope.binder().environment();
  if (ExprPtr value = call.qualifier.empty() ? BindRoleCall(call, position, scope) : nullptr) {
    CheckScalarClauses(call, position);
    return value;
  }
  if (!call.qualifier.empty() || !environment.HasContextFunction(call.name)) {
    const UserFunctions overloads =
        FindUserFunctions(Concat(call.qualifier, {call.name}), scope.query);
    if (overloads.empty()) throw UnknownFunction(call, position, scope.query);
    CheckScalarClauses(call, position);
    return CallUserFunction(overloads, call, position, scope);
  }
  CheckScalarClauses(call, position);
  TypedValue result = environment.CallContextFunction(
      call.name, BindConstantArguments(call.args, call.named_args, position, scope.query));
  return Constant(result.type, std::move(result.value));
}

}  // namespace

ExprPtr BindFunctionCall(const sql::Call& call, Position position, const Scope& scope) {
  if (call.over && call.over->base) {
    sql::Call spelt_out = call;
    spelt_out.over = ResolveWindow(*call.over, scope.named_windows);
    return BindFunctionCall(spelt_out, position, scope);
  }
  if (ExprPtr special = BindSpecialOperator(call, position, scope)) return special;
  if (call.name == "GROUPING" || call.name == "GROUPING_ID") {
    return BindGroupingCall(call, position, scope);
  }
  const Function* function = call.qualifier.empty() ? FindFunction(call.name) : nullptr;
  if (!function) return BindContextCall(call, position, scope);
  CheckClauses(call, *function, position);
  if (call.over) return BindWindow(call, *function, position, scope);
  if (function->kind == FunctionKind::kAggregate) {
    return BindAggregate(call, *function, position, scope);
  }
  return BindScalarCall(call, *function, position, scope);
}

}  // namespace firn::plan::binder
