#include "project/jinja/builtins.h"
#include "project/jinja/operators.h"
#include "project/jinja/printing.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

template <char... kOperation>
Value ComparisonTest(const Call& call) {
  return Compare(std::string{kOperation...}, call.self, call[0]);
}

Value HasRemainder(const Value& value, const Value& divisor, int remainder) {
  return Equal(Calculate("%", value, divisor), remainder);
}

Value SequenceTest(const Call& call) {
  const Value& value = call.self;
  return value.text() || value.dictionary() || value.is_indexed() ||
         (value.undefined() && !value.undefined()->strict);
}

Value IterableTest(const Call& call) {
  const Value& value = call.self;
  if (value.undefined() && value.undefined()->strict) value.CheckDefined();
  return value.text() || value.dictionary() || value.sequence() || value.undefined();
}

Value CallableTest(const Call& call) {
  return call.self.undefined() || (call.self.object() && call.self.object()->IsCallable());
}

}  // namespace

const Builtins& Tests() {
  static const Builtins tests = {
      {"defined", {}, [](const Call& call) -> Value { return !call.self.undefined(); }},
      {"undefined", {}, [](const Call& call) -> Value { return !!call.self.undefined(); }},
      {"none", {}, [](const Call& call) -> Value { return call.self.is_none(); }},
      {"boolean", {}, [](const Call& call) -> Value { return !!call.self.boolean(); }},
      {"true", {}, [](const Call& call) -> Value { return call.self.IsSameAs(true); }},
      {"false", {}, [](const Call& call) -> Value { return call.self.IsSameAs(false); }},
      {"integer", {}, [](const Call& call) -> Value { return !!call.self.integer(); }},
      {"float", {}, [](const Call& call) -> Value { return !!call.self.real(); }},
      {"number", {}, [](const Call& call) -> Value { return call.self.is_number(); }},
      {"string", {}, [](const Call& call) -> Value { return !!call.self.text(); }},
      {"mapping", {}, [](const Call& call) -> Value { return !!call.self.dictionary(); }},
      {"sequence", {}, SequenceTest},
      {"iterable", {}, IterableTest},
      {"callable", {}, CallableTest},
      {"lower", {}, [](const Call& call) -> Value { return IsLower(Print(call.self)); }},
      {"upper", {}, [](const Call& call) -> Value { return IsUpper(Print(call.self)); }},
      {"odd", {}, [](const Call& call) { return HasRemainder(call.self, 2, 1); }},
      {"even", {}, [](const Call& call) { return HasRemainder(call.self, 2, 0); }},
      {"divisibleby",
       {"num"},
       [](const Call& call) { return HasRemainder(call.self, call[0], 0); }},
      {"sameas", {"other"}, [](const Call& call) -> Value { return call.self.IsSameAs(call[0]); }},
      {"filter", {}, [](const Call& call) -> Value { return !!FindFilter(Print(call.self)); }},
      {"test", {}, [](const Call& call) -> Value { return !!FindTest(Print(call.self)); }},
      {"in", {"seq"}, ComparisonTest<'i', 'n'>},
      {"==", {"other"}, ComparisonTest<'=', '='>},
      {"eq", {"other"}, ComparisonTest<'=', '='>},
      {"equalto", {"other"}, ComparisonTest<'=', '='>},
      {"!=", {"other"}, ComparisonTest<'!', '='>},
      {"ne", {"other"}, ComparisonTest<'!', '='>},
      {"<", {"other"}, ComparisonTest<'<'>},
      {"lt", {"other"}, ComparisonTest<'<'>},
      {"lessthan", {"other"}, ComparisonTest<'<'>},
      {"<=", {"other"}, ComparisonTest<'<', '='>},
      {"le", {"other"}, ComparisonTest<'<', '='>},
      {">", {"other"}, ComparisonTest<'>'>},
      {"gt", {"other"}, ComparisonTest<'>'>},
      {"greaterthan", {"other"}, ComparisonTest<'>'>},
      {">=", {"other"}, ComparisonTest<'>', '='>},
      {"ge", {"other"}, ComparisonTest<'>', '='>},
  };
  return tests;
}

}  // namespace firn::project::jinja
