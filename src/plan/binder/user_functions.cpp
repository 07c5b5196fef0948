#include "plan/binder/user_functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "plan/barrier.h"
#include "plan/binder/call_set.h"
#include "plan/binder/expressions.h"
#include "plan/binder/grouping.h"
#include "plan/binder/metric_calls.h"
#include "plan/binder/ordering.h"
#include "plan/binder/python_calls.h"
#include "plan/binder/query.h"
#include "plan/binder/roles.h"
#include "plan/function_check.h"
#include "plan/overloads.h"
#include "plan/walk.h"
#include "sql/parse.h"

namespace firn::plan::binder {
namespace {

using catalog::Routine;

// A chosen overload, with a value for each of its parameters.
struct Invocation {
  const catalog::Object& function;
  std::vector<BoundParameter> parameters;
  Position position;

  const Routine& routine() const { return *function.As<Routine>(); }
  bool is_python() const { return routine().language == Routine::Language::kPython; }
};

// Gives `bind` the context of the function's own text.
template <typename Bind>
auto InsideFunction(const Invocation& call, const QueryContext& caller, const Bind& bind) {
  const catalog::Catalog& catalog = caller.binder->catalog();
  CheckMayOpen(call.function, caller.view, catalog, call.position);
  const OpenView open{call.function, caller.binder->PathOf(call.function), caller.view,
                      caller.view ? caller.view->at : nullptr, call.parameters};
  const bool secret = NoteIfSecret(call.function, caller);
  try {
    return bind(QueryContext{.binder = caller.binder, .view = &open});
  } catch (const Error& raised) {
    const Error error = secret ? InSecureObject(raised) : raised;
    // A place in the function's text would mislead, so point at the call.
    if (caller.view) throw Error(error.code(), error.cause(), call.position);
    throw Error(error.code(),
                fmt::format("failure during expansion of function {}: {}",
                            catalog.QualifiedName(call.function), error.cause()),
                call.position);
  }
}

bool IsMetric(const catalog::Object* function) { return function->As<Routine>()->is_metric(); }

UserFunctions OfForm(UserFunctions overloads, bool as_table, Position position) {
  const std::string name = SpellName({overloads.front()->name});
  std::erase_if(overloads, [&](const catalog::Object* overload) {
    return IsMetric(overload) || overload->As<Routine>()->returns_table != as_table;
  });
  if (!overloads.empty()) return overloads;
  throw Error(ErrorCode::kWrongObjectKind,
              as_table ? fmt::format("{} returns a value, not a table", name)
                       : fmt::format("{0} returns a table: call it as FROM TABLE({0}(...))", name),
              position);
}

ExprPtr BindDefault(const catalog::Parameter& parameter, const Invocation& call,
                    const QueryContext& caller) {
  return InsideFunction({call.function, {}, call.position}, caller, [&](const QueryContext& inner) {
    return BindExpr(*sql::ParseExpression(parameter.default_sql),
                    {.query = inner, .clause = "a default"});
  });
}

Invocation Invoke(const UserFunctions& overloads, const sql::Exprs& positional,
                  const std::vector<sql::NamedArgument>& named, Position position,
                  const Scope& scope) {
  Binder& binder = scope.binder();
  std::vector<RoutineArgument> arguments;
  std::map<ExprPtr, int64_t> steps;
  const auto add = [&](const std::string& name, const sql::Expr& written) {
    const int64_t before = binder.spent();
    arguments.push_back({name, BindExpr(written, scope)});
    steps[arguments.back().value] = binder.spent() - before;
  };
  for (const sql::ExprPtr& argument : positional) add("", *argument);
  for (const sql::NamedArgument& argument : named) add(argument.name.name, *argument.value);

  const RoutineMatch match = ChooseOverload(overloads, arguments, position);
  scope.query.access().Require(catalog::privilege::kUsage, *match.routine, position);
  Invocation call{*match.routine, {}, position};
  if (call.is_python()) NoteIfSecret(call.function, scope.query);
  for (size_t i = 0; i < match.arguments.size(); ++i) {
    catalog::Parameter parameter = call.routine().parameters[i];
    parameter.any_scale &= !call.is_python();  // which is promised an int
    const ExprPtr given =
        match.arguments[i] ? match.arguments[i] : BindDefault(parameter, call, scope.query);
    call.parameters.push_back(
        {parameter.name, PassAs(given, parameter, binder.conventions(), position), steps[given]});
  }
  return call;
}

PythonCall AsPythonCall(const Invocation& call) {
  PythonCall python{call.function, {}, call.position};
  for (const BoundParameter& parameter : call.parameters)
    python.arguments.push_back(parameter.value);
  return python;
}

// The x of a body that is no more than SELECT x.
const sql::Expr* LoneValue(const sql::Expr& body) {
  const auto* subquery = body.As<sql::Subquery>();
  if (!subquery || subquery->kind != sql::Subquery::Kind::kScalar) return nullptr;
  const sql::Query& query = *subquery->query;
  const auto* select = query.As<sql::Select>();
  const bool lone = select && select->items.size() == 1 && !select->from && !select->where &&
                    !select->top && select->group_by.empty() && !select->having &&
                    !select->qualify && query.with.empty() && !query.limit && !query.offset;
  return lone ? select->items.front().expr.get() : nullptr;
}

ExprPtr BindScalarBody(const sql::Expr& body, const Routine& function, const Scope& scope) {
  ExprPtr value;
  if (const sql::Expr* lone = LoneValue(body)) {
    CallSet calls;
    Scope select = scope;
    select.aggregates = select.windows = &calls;
    value = BindExpr(*lone, select);
    if (calls.uses() > 0) value = nullptr;
  }
  if (!value) value = BindExpr(body, scope);
  return ReturnAs(value, function.result, scope.binder().conventions(), body.position);
}

PlanPtr BindTableBody(const sql::Expr& body, const Routine& function, const QueryContext& context) {
  const PlanPtr rows = BindQuery(*body.As<sql::Subquery>()->query, context).plan;
  if (rows->columns.size() != function.columns.size()) {
    throw Error(ErrorCode::kColumnCount,
                fmt::format("the function declares {} columns, but its query has {}",
                            function.columns.size(), rows->columns.size()),
                body.position);
  }
  Exprs values;
  for (size_t i = 0; i < function.columns.size(); ++i) {
    values.push_back(ReturnAs(ValueOf(rows->columns[i]), function.columns[i],
                              context.binder->conventions(), body.position));
  }
  return Compute(rows, values);
}

PlanPtr JoinSqlRows(const Invocation& call, PlanPtr input, bool outer, const QueryContext& caller) {
  PlanPtr rows = InsideFunction(call, caller, [&](const QueryContext& inner) {
    return BindTableBody(*sql::ParseFunctionBody(call.routine().body, true), call.routine(), inner);
  });
  if (IsSecretFrom(call.function, caller)) rows = MakeBarrier(rows);
  const auto* values = input->As<Values>();
  if (!outer && input->columns.empty() && values && values->rows.size() == 1) return rows;
  const bool lateral = ReadsAny(FreeColumns(rows), input->columns);
  return MakeJoin(outer ? Join::Kind::kLeft : Join::Kind::kInner, std::move(input), std::move(rows),
                  Bool(true), lateral);
}

PlanPtr JoinPartitions(const Invocation& call, const sql::WindowSpec& over, const PlanPtr& input,
                       const Scope& scope) {
  if (over.frame)
    throw Error(ErrorCode::kSyntax, "a table function takes no frame", over.frame->position);
  const PythonCall python = AsPythonCall(call);
  const Exprs keys = BindExprs(over.partition, scope);
  const SortKeys order = BindSortKeys(over.order, scope);
  for (const ExprPtr& value : Concat(python.arguments, keys)) {
    if (ReadsOnly(value, IdsOf(input->columns))) continue;
    throw Unsupported("OVER on a table function in an outer join or a correlated query",
                      call.position);
  }
  return ExpandPartitionsWithPython(python, input, keys, order, scope.binder());
}

// A name may have overloads of both kinds. Queries as arguments then mean a data metric function.
UserFunctions MetricsMeant(const UserFunctions& overloads, const sql::Call& written) {
  UserFunctions metrics = overloads;
  std::erase_if(metrics, [](const auto* overload) { return !IsMetric(overload); });
  const bool takes_query = !written.args.empty() && written.args.front()->As<sql::Subquery>();
  return takes_query || metrics.size() == overloads.size() ? metrics : UserFunctions();
}

ExprPtr CallUserMetric(const UserFunctions& overloads, const sql::Call& written, Position position,
                       const Scope& scope) {
  const Invocation call{ChooseMetric(overloads, written, position, scope), {}, position};
  scope.query.access().Require(catalog::privilege::kUsage, call.function, position);
  const auto rows = [&](size_t index) { return BindTableArgument(written, index, scope); };
  return InsideFunction(call, scope.query, [&](const QueryContext& inner) {
    const TableParameters tables(call.routine(), rows, inner);
    return BindScalarBody(*sql::ParseFunctionBody(call.routine().body, false), call.routine(),
                          {.query = tables.context(), .clause = "the body of a function"});
  });
}

void CheckMetricBody(const catalog::Object& function, const sql::Expr& body, Binder& binder) {
  const Routine& routine = *function.As<Routine>();
  const auto no_rows = [&](size_t index) {
    const auto widths = routine.table_widths.begin();
    const size_t first = std::accumulate(widths, widths + static_cast<int64_t>(index), size_t{0});
    Columns columns;
    for (size_t i = 0; i < routine.table_widths[index]; ++i)
      columns.push_back(NewColumn(routine.parameters[first + i].type));
    return MakeValues(columns, {});
  };
  const OpenView open{function, binder.PathOf(function)};
  const TableParameters tables(routine, no_rows, {.binder = &binder, .view = &open});
  const ExprPtr value = BindScalarBody(
      body, routine, {.query = tables.context(), .clause = "the body of a function"});
  if (!IsRepeatable(MakeProject(MakeSingleRow(), {Assign(value)}))) {
    throw Error(ErrorCode::kCompilation,
                "a data metric function must be deterministic, and cannot read the clock",
                body.position);
  }
}

// Binds the body with the text `stand_in` for each number and text that it takes, and NULL for the
// rest.
void BindWithStandIns(const catalog::Object& function, const sql::Expr& body, const Value& stand_in,
                      Binder& binder) {
  const Routine& routine = *function.As<Routine>();
  std::vector<BoundParameter> parameters;
  for (const catalog::Parameter& parameter : routine.parameters) {
    const Type type = parameter.type;
    const Value text = type.IsNumeric() || type.Is(TypeKind::kVarchar) ? stand_in : Value();
    parameters.push_back(
        {parameter.name,
         text.is_null() ? Null(type) : binder.Convert(Constant(Type::Varchar(), text), type, {})});
  }
  const OpenView open{function, binder.PathOf(function), nullptr, nullptr, parameters};
  const QueryContext inner{.binder = &binder, .view = &open};
  if (routine.returns_table) {
    BindTableBody(body, routine, inner);
  } else {
    BindScalarBody(body, routine, {.query = inner, .clause = "the body of a function"});
  }
}

}  // namespace

UserFunctions FindUserFunctions(const catalog::Name& name, const QueryContext& context) {
  return context.binder->catalog().Overloads(catalog::NameSpace::kFunction, name, context.path());
}

std::vector<std::string> UserFunctionNames(const QueryContext& context) {
  const catalog::Catalog& catalog = context.binder->catalog();
  const catalog::SearchPath& path = context.path();
  const auto* schema = catalog.TryResolve(catalog::NameSpace::kSchema, {path.schema}, path);
  if (!schema) return {};
  std::vector<std::string> names;
  for (const auto* function : catalog.Children(schema->id, catalog::NameSpace::kFunction)) {
    if (context.access().Sees(*function)) names.push_back(function->name);
  }
  return names;
}

ExprPtr CallUserFunction(const UserFunctions& overloads, const sql::Call& written,
                         Position position, const Scope& scope) {
  if (const UserFunctions metrics = MetricsMeant(overloads, written); !metrics.empty())
    return CallUserMetric(metrics, written, position, scope);
  const Invocation call =
      Invoke(OfForm(overloads, false, position), written.args, written.named_args, position, scope);
  Draws* draws = scope.draws && scope.grouping ? &scope.grouping->draws() : scope.draws;
  if (call.is_python()) {
    ExprPtr value = CallPython(AsPythonCall(call), scope.binder());
    const bool is_draw = draws && IsVolatile(value) && FreeColumns(value).empty();
    return is_draw ? draws->Add(written, std::move(value)) : value;
  }
  return InsideFunction(call, scope.query, [&](const QueryContext& inner) {
    sql::ExprPtr& body = scope.binder().BodyFor(&written, call.function.id);
    if (!body) body = sql::ParseFunctionBody(call.routine().body, false);
    return BindScalarBody(*body, call.routine(),
                          {.query = inner, .clause = "the body of a function", .draws = draws});
  });
}

Source CallUserTableFunction(const UserFunctions& overloads, const sql::TableFunction& written,
                             PlanPtr input, bool outer, const Scope& scope) {
  const Position position = written.name.position;
  const Invocation call =
      Invoke(OfForm(overloads, true, position), written.args, written.named_args, position, scope);
  if (written.over && (outer || !call.is_python())) {
    throw Unsupported(
        outer ? "OVER on a table function in an outer join" : "OVER on an SQL table function",
        position);
  }
  Source source;
  if (written.over) {
    source.plan = JoinPartitions(call, *written.over, input, scope);
  } else if (call.is_python()) {
    source.plan = ExpandWithPython(AsPythonCall(call), std::move(input), outer, scope.binder());
  } else {
    source.plan = JoinSqlRows(call, std::move(input), outer, scope.query);
  }
  const std::vector<catalog::Parameter>& declared = call.routine().columns;
  auto column = source.plan->columns.end() - std::ssize(declared);
  for (const catalog::Parameter& each : declared) {
    source.columns.push_back({each.name, *column++, {call.function.name}});
  }
  return source;
}

}  // namespace firn::plan::binder

namespace firn::plan {

void CheckFunction(const catalog::Object& function, Position body_position,
                   const BindContext& context) {
  binder::Binder binder(context);
  const catalog::Routine& routine = *function.As<catalog::Routine>();
  if (routine.language == catalog::Routine::Language::kPython) {
    context.environment.Evaluate(binder::LoadPython(function, binder));
    return;
  }
  const sql::ExprPtr body =
      sql::ParseFunctionBody(routine.body, routine.returns_table, body_position);
  if (routine.is_metric()) return binder::CheckMetricBody(function, *body, binder);
  try {
    binder::BindWithStandIns(function, *body, Value(), binder);
  } catch (const Error& error) {
    // Some built-in functions, such as NTILE, want a constant that is not NULL.
    if (error.code() != ErrorCode::kInvalidValue) throw;
    binder::BindWithStandIns(function, *body, "1", binder);
  }
}

}  // namespace firn::plan
