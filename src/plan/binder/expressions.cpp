#include "plan/binder/expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/overloaded.h"
#include "plan/binder/calls.h"
#include "plan/binder/grouping.h"
#include "plan/binder/staged_tables.h"
#include "plan/binder/subqueries.h"
#include "plan/build.h"
#include "plan/column_rules.h"
#include "plan/walk.h"

namespace firn::plan::binder {
namespace {

constexpr std::array<std::string_view, 6> kFunctionsWithoutParentheses = {
    "CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP",
    "CURRENT_USER", "LOCALTIME",    "LOCALTIMESTAMP"};

ExprPtr TextLiteral(const std::string& text) {
  const auto characters =
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
  const auto length = std::clamp<int64_t>(characters, 1, Type::kMaxLength);
  return Constant(Type::Varchar(static_cast<int>(length)), text);
}

ExprPtr BindLiteral(const sql::Literal& literal, Position position) {
  switch (literal.kind) {
    case sql::Literal::Kind::kNull:
      return Null(Type::Null());
    case sql::Literal::Kind::kBoolean:
      return Bool(literal.text == "TRUE");
    case sql::Literal::Kind::kNumber:
      return NumberLiteral(literal.text, position);
    case sql::Literal::Kind::kText:
      return TextLiteral(literal.text);
    case sql::Literal::Kind::kBinary:
      return Cast(Text(literal.text), Type::Binary(), CastMode::kExplicit, {}, position);
  }
  FIRN_FAIL("unknown kind of literal");
}

ExprPtr BindColumnName(const sql::ColumnName& column, Position position, const Scope& scope) {
  const catalog::Name name = ResolveName(column.name, scope.binder().environment());
  if (ExprPtr value = FindValue(name, scope, position)) return value;
  if (scope.query.outer == nullptr && scope.query.view == nullptr) {
    if (const auto variable = scope.binder().environment().BareVariable(name)) {
      return Constant(variable->type, variable->value);
    }
  }
  if (name.size() == 1 && std::ranges::count(kFunctionsWithoutParentheses, name.front()) > 0) {
    return BindFunctionCall({.name = name.front()}, position, scope);
  }
  if (name.size() > 1 && name.back() == "NEXTVAL") {
    ExprPtr value = BindNextValue({name.begin(), name.end() - 1}, position, scope.query);
    Draws* draws = scope.draws && scope.grouping ? &scope.grouping->draws() : scope.draws;
    return draws ? draws->Add(column, std::move(value)) : value;
  }
  throw InvalidIdentifier(name, scope, position);
}

ExprPtr BindColumnPosition(const sql::ColumnPosition& column, Position position,
                           const Scope& scope) {
  if (const ScopeColumn* field = FindFileField(column, position, scope)) {
    return ReadColumn(*field, scope, position);
  }
  const ScopeColumns columns = StarColumns(scope.columns, column.qualifier);
  if (column.number < 1 || static_cast<size_t>(column.number) > columns.size()) {
    throw Error(ErrorCode::kInvalidIdentifier,
                fmt::format("invalid identifier '${}'", column.number), position);
  }
  return ReadColumn(columns[column.number - 1], scope, position);
}

ExprPtr BindNode(const sql::Expr& expr, const Scope& scope) {
  const Position at = expr.position;
  const Binder& binder = scope.binder();
  const auto misplaced = [&](std::string_view what) -> ExprPtr {
    throw Error(ErrorCode::kCompilation, std::string(what), at);
  };
  return std::visit(
      Overloaded{
          [&](const sql::Literal& node) { return BindLiteral(node, at); },
          [&](const sql::ColumnName& node) { return BindColumnName(node, at, scope); },
          [&](const sql::ColumnPosition& node) { return BindColumnPosition(node, at, scope); },
          [&](const sql::Variable& node) {
            const TypedValue value = ReadVariable(node, at, binder.environment());
            return Constant(value.type, value.value);
          },
          [&](const sql::Call& node) { return BindFunctionCall(node, at, scope); },
          [&](const sql::Subquery& node) { return BindSubquery(node, at, scope); },
          [&](const sql::Cast& node) {
            return Cast(BindExpr(*node.value, scope), node.type,
                        node.is_try ? CastMode::kTry : CastMode::kExplicit, binder.conventions(),
                        at);
          },
          [&](const sql::DefaultValue&) {
            return misplaced("DEFAULT can only be a whole value that is inserted or assigned");
          },
          [&](const sql::Star&) { return misplaced("* can only be a select item or an argument"); },
          [&](const sql::Interval&) {
            return misplaced("an INTERVAL can only be added to or subtracted from a date or time");
          },
          [&](const sql::Lambda&) {
            return misplaced(
                "a lambda can only be the last argument of FILTER, TRANSFORM or REDUCE");
          },
          [&](const sql::Tuple&) {
            return misplaced("a list of values can only be compared with =, <> or IN");
          }},
      expr.node);
}

ExprPtr BindWithoutColumns(const sql::Expr& expr, std::string_view what, QueryContext context) {
  context.outer = nullptr;
  return BindExpr(expr, {.query = context, .clause = what});
}

}  // namespace

ExprPtr BindExpr(const sql::Expr& expr, const Scope& scope) {
  const Binder::Level level(scope.binder(), expr.position);
  // A driver may bind millions of cells to one INSERT.
  const bool is_cell =
      level.is_outermost() && (expr.As<sql::Literal>() || expr.As<sql::Variable>());
  if (!is_cell) scope.binder().Spend(1, expr.position);
  if (scope.grouping) {
    if (ExprPtr key = scope.grouping->KeyOf(expr)) return key;
  }
  ExprPtr bound = BindNode(expr, scope);
  scope.binder().CheckExtent(bound, expr.position);
  if (scope.record) (*scope.record)[&expr] = bound;
  return bound;
}

Exprs BindExprs(const sql::Exprs& exprs, const Scope& scope) {
  Exprs bound;
  for (const sql::ExprPtr& expr : exprs) bound.push_back(BindExpr(*expr, scope));
  return bound;
}

ExprPtr BindCondition(const sql::Expr& expr, const Scope& scope) {
  return scope.binder().Convert(BindExpr(expr, scope), Type::Boolean(), expr.position);
}

Exprs BindRow(const sql::Expr& expr, const Scope& scope) {
  const auto* tuple = expr.As<sql::Tuple>();
  return tuple ? BindExprs(tuple->values, scope) : Exprs{BindExpr(expr, scope)};
}

ExprPtr BindNextValue(const catalog::Name& sequence, Position position,
                      const QueryContext& context) {
  const catalog::Object& object = context.binder->catalog().Resolve(
      catalog::NameSpace::kSequence, sequence, context.path(), position);
  context.access().Require(catalog::privilege::kUsage, object, position);
  return NextValue(*object.As<catalog::Sequence>(), position);
}

TypedValue ReadVariable(const sql::Variable& variable, Position position,
                        Environment& environment) {
  if (variable.bound) {
    if (std::optional<TypedValue> value = environment.BoundValue(variable.name))
      return *std::move(value);
    throw Error(ErrorCode::kInvalidIdentifier,
                fmt::format("bind variable :{} is not set", variable.name), position);
  }
  try {
    if (std::optional<TypedValue> value = environment.Variable(variable.name))
      return *std::move(value);
  } catch (const Error& refusal) {
    throw refusal.At(position);
  }
  throw Error(ErrorCode::kNotFound,
              fmt::format("session variable '${}' does not exist", variable.name), position);
}

Value Evaluate(const ExprPtr& value, std::string_view what, Position position, Binder& binder) {
  if (const auto* literal = value->As<Literal>()) return literal->value;
  if (!FreeColumns(value).empty()) {
    throw Error(ErrorCode::kCompilation, fmt::format("{} needs a constant, not a column", what),
                position);
  }
  bool reads_clock = false;
  VisitExprs(value, [&](const ExprPtr& part) { reads_clock |= part->As<ClockRead>() != nullptr; });
  const std::optional<Instant>& now = binder.context().now;
  if (reads_clock && !now) throw Unsupported(fmt::format("the current time in {}", what), position);
  try {
    return binder.environment().Evaluate(reads_clock ? BindClock(value, *now) : value);
  } catch (const Error& error) {
    throw error.At(position);
  }
}

TypedValue BindConstant(const sql::Expr& expr, std::string_view what, const QueryContext& context) {
  const ExprPtr value = BindWithoutColumns(expr, what, context);
  return {value->type, Evaluate(value, what, expr.position, *context.binder)};
}

Value BindConstantAs(Type type, const sql::Expr& expr, std::string_view what,
                     const QueryContext& context) {
  Binder& binder = *context.binder;
  const ExprPtr value =
      binder.Convert(BindWithoutColumns(expr, what, context), type, expr.position);
  return Evaluate(value, what, expr.position, binder);
}

ConstantArguments BindConstantArguments(const sql::Exprs& positional,
                                        const std::vector<sql::NamedArgument>& named,
                                        Position position, const QueryContext& context) {
  constexpr std::string_view kPlace = "a constant argument";
  ConstantArguments arguments{.position = position};
  for (const sql::ExprPtr& argument : positional) {
    arguments.positional.push_back(BindConstant(*argument, kPlace, context));
  }
  for (const auto& [name, value] : named) {
    // A list, as in FILES => ('a', 'b'), is passed as an array.
    const auto* list = value->As<sql::Tuple>();
    const sql::Expr given =
        list ? sql::Expr{sql::Call{"[]", list->values}, value->position} : *value;
    if (!arguments.named.emplace(name.name, BindConstant(given, kPlace, context)).second) {
      throw Error(ErrorCode::kArgumentCount, fmt::format("argument {} is given twice", name.name),
                  name.position);
    }
  }
  return arguments;
}

std::optional<int64_t> BindCount(const sql::Expr& expr, std::string_view what,
                                 const QueryContext& context) {
  const Value count = BindConstantAs(Type::Number(), expr, what, context);
  if (count.is_null()) return std::nullopt;
  // More than any table holds, yet a limit and an offset can still be added.
  constexpr int64_t kLargest = std::numeric_limits<int64_t>::max() / 4;
  if (count.integer() < 0) {
    throw Error(ErrorCode::kInvalidValue, fmt::format("{} must not be negative", what),
                expr.position);
  }
  return count.integer() > kLargest ? kLargest : count.int64();
}

}  // namespace firn::plan::binder
