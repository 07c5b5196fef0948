#include <fmt/core.h>

#include "project/jinja/builtins.h"
#include "project/jinja/interpreter.h"
#include "project/jinja/operators.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {

Value Interpreter::Evaluate(const Expression& expression, const SharedScope& scope) {
  Budget::Spend();
  const int outer_line = std::exchange(place_.line, expression.line);
  Value value = EvaluateHere(expression, scope);
  place_.line = outer_line;
  return value;
}

Value Interpreter::EvaluateHere(const Expression& expression, const SharedScope& scope) {
  using Kind = Expression::Kind;
  const auto operand = [&](size_t i) { return Evaluate(expression.operands[i], scope); };
  switch (expression.kind) {
    case Kind::kConstant:
      return expression.constant;
    case Kind::kName:
    case Kind::kBody:
      return LookUp(expression.name, scope.get());
    case Kind::kAttribute:
      return GetAttribute(operand(0), expression.name);
    case Kind::kAnd:
    case Kind::kOr: {
      Value first = operand(0);
      return IsTrue(first) == (expression.kind == Kind::kOr) ? first : operand(1);
    }
    case Kind::kConditional:
      if (IsTrue(operand(1))) return operand(0);
      if (expression.operands.size() > 2) return operand(2);
      return Value(Undefined{"the condition is false and has no 'else'", "", false});
    case Kind::kComparison:
      return EvaluateComparison(expression, scope);
    case Kind::kCall:
      return EvaluateCall(expression, scope);
    case Kind::kFilter:
    case Kind::kTest: {
      const Value subject = operand(0);
      Arguments arguments = EvaluateArguments(expression, scope);
      if (expression.kind == Kind::kTest)
        return ApplyTest(expression.name, subject, std::move(arguments));
      return ApplyFilter(expression.name, subject, std::move(arguments));
    }
    default:
      return EvaluateOperation(expression, EvaluateOperands(expression, scope));
  }
}

Values Interpreter::EvaluateOperands(const Expression& expression, const SharedScope& scope) {
  Values values;
  values.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands) values.push_back(Evaluate(operand, scope));
  return values;
}

Value Interpreter::EvaluateOperation(const Expression& expression, Values operands) {
  using Kind = Expression::Kind;
  switch (expression.kind) {
    case Kind::kList:
      return Value(std::move(operands));
    case Kind::kTuple:
      return Value(std::move(operands), SequenceKind::kTuple);
    case Kind::kDictionary: {
      Dictionary dictionary;
      for (size_t i = 0; i < operands.size(); i += 2) dictionary.Set(operands[i], operands[i + 1]);
      return Value(std::move(dictionary));
    }
    case Kind::kNot:
      return !IsTrue(operands[0]);
    case Kind::kSign:
      return expression.name == "-" ? Negate(operands[0]) : Negate(Negate(operands[0]));
    case Kind::kArithmetic:
      return Calculate(expression.name, operands[0], operands[1]);
    case Kind::kConcatenation:
      return Join(operands, "");
    case Kind::kItem:
      return GetItem(operands[0], operands[1]);
    case Kind::kSlice:
      return GetSlice(operands[0], operands[1], operands[2], operands[3]);
    default:
      FIRN_FAIL("not an operation");
  }
}

Value Interpreter::EvaluateComparison(const Expression& chain, const SharedScope& scope) {
  Value left = Evaluate(chain.operands[0], scope);
  for (size_t i = 1; i < chain.operands.size(); ++i) {
    Value right = Evaluate(chain.operands[i].operands[0], scope);
    if (!Compare(chain.operands[i].name, left, right)) return false;
    left = std::move(right);
  }
  return true;
}

Value Interpreter::EvaluateCall(const Expression& call, const SharedScope& scope,
                                const Value& caller) {
  const Expression& callee = call.operands[0];
  const bool is_method = callee.kind == Expression::Kind::kAttribute;
  const Value subject = Evaluate(is_method ? callee.operands[0] : callee, scope);
  Arguments arguments = EvaluateArguments(call, scope);
  if (!caller.is_none()) arguments.keywords.emplace_back("caller", caller);
  return is_method ? ApplyMethod(subject, callee.name, std::move(arguments))
                   : Invoke(subject, std::move(arguments));
}

Arguments Interpreter::EvaluateArguments(const Expression& call, const SharedScope& scope) {
  Arguments arguments;
  for (size_t i = 1; i < call.operands.size(); ++i) {
    const Expression& argument = call.operands[i];
    const bool labelled = argument.kind == Expression::Kind::kLabelled;
    Value value = Evaluate(labelled ? argument.operands[0] : argument, scope);
    if (!labelled) {
      arguments.positional.push_back(std::move(value));
    } else if (argument.name == "*") {
      for (Value& item : Items(value)) arguments.positional.push_back(std::move(item));
    } else if (argument.name == "**") {
      for (const Value& pair : Pairs(value))
        arguments.keywords.emplace_back(GetItem(pair, 0).AsString(), GetItem(pair, 1));
    } else {
      arguments.keywords.emplace_back(argument.name, std::move(value));
    }
  }
  return arguments;
}

Value Interpreter::LookUp(const std::string& name, const Scope* scope) {
  for (; scope != nullptr; scope = scope->outer.get())
    if (const auto found = scope->names.find(name); found != scope->names.end())
      return found->second;
  if (const auto found = given_.find(name); found != given_.end()) return found->second;
  if (const auto found = shared_macros_.find(name); found != shared_macros_.end())
    return found->second.first;
  if (const auto found = variables_.find(name); found != variables_.end())
    return given_[found->first] = Value::Given(found->second);
  if (name == kReservedName) return reserved_;
  if (const Builtin* function = FindFunction(name)) return Bind(*function, {});
  return Value(Undefined{fmt::format("'{}' is not defined", name), name});
}

}  // namespace firn::project::jinja
