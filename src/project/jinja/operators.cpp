#include "project/jinja/operators.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "project/jinja/builtins.h"
#include "project/jinja/printing.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

[[noreturn]] void FailTooLarge() { throw Fault("the number is too large"); }

Integer IntegerPower(Integer base, Integer exponent) {
  Integer result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = CheckedMultiply(result, base);
    if (exponent > 1) base = CheckedMultiply(base, base);
  }
  return result;
}

double RealPower(double base, double exponent) {
  if (base == 0 && exponent < 0) throw Fault("division by zero");
  const double result = std::pow(base, exponent);
  if (std::isfinite(base) && std::isfinite(exponent) && !std::isfinite(result))
    throw Fault("the power is too large or not a real number");
  return result;
}

// Division rounds down, so a remainder has the sign of the divisor.
Value CalculateReals(std::string_view operation, double left, double right) {
  if (operation == "+") return left + right;
  if (operation == "-") return left - right;
  if (operation == "*") return left * right;
  if (operation == "**") return RealPower(left, right);
  if (right == 0) throw Fault("division by zero");
  if (operation == "/") return left / right;
  const double rest = std::fmod(left, right);
  const bool wraps = rest != 0 && (rest < 0) != (right < 0);
  if (operation == "%") return wraps ? rest + right : std::copysign(rest, right);
  const double quotient = std::round((left - rest) / right) - (wraps ? 1 : 0);
  return quotient == 0 ? std::copysign(0.0, left / right) : quotient;
}

Value CalculateIntegers(std::string_view operation, Integer left, Integer right) {
  if (operation == "+") return CheckedAdd(left, right);
  if (operation == "-") return CheckedAdd(left, CheckedMultiply(right, -1));
  if (operation == "*") return CheckedMultiply(left, right);
  if (operation == "**" && right >= 0) return IntegerPower(left, right);
  if (operation == "**" || operation == "/" || right == 0)
    return CalculateReals(operation, static_cast<double>(left), static_cast<double>(right));
  if (right == -1) return operation == "%" ? 0 : CheckedMultiply(left, -1);
  const Integer rest = left % right;
  const bool wraps = rest != 0 && (rest < 0) != (right < 0);
  return operation == "%" ? rest + (wraps ? right : 0) : left / right - (wraps ? 1 : 0);
}

SequenceKind KindOfCopy(const Value& sequence) {
  return sequence.is_tuple() ? SequenceKind::kTuple : sequence.sequence()->kind;
}

bool IsRepeatable(const Value& value) {
  return value.text() || value.is_list() || value.is_tuple();
}

Value RepeatValue(const Value& value, int64_t count) {
  if (value.text()) return Repeat(value.AsString(), count);
  const Values& items = value.sequence()->items;
  if (count < 0 || items.empty()) count = 0;
  Budget::Spend(items.size() * count);
  Values repeated;
  while (count-- > 0) repeated.insert(repeated.end(), items.begin(), items.end());
  return Value(std::move(repeated), KindOfCopy(value));
}

bool Contains(const Value& whole, const Value& part) {
  if (whole.text()) return FindText(whole.AsString(), part.AsString()) != std::string::npos;
  if (whole.dictionary()) return whole.dictionary()->Find(part) != nullptr;
  const auto is_part = [&](const Value& item) { return Equal(item, part); };
  if (whole.is_indexed()) return std::ranges::any_of(whole.sequence()->items, is_part);
  return std::ranges::any_of(Items(whole), is_part);
}

std::optional<Value> FindAttribute(const Value& value, std::string_view name) {
  if (value.object()) return value.object()->Attribute(name);
  if (value.sequence() && value.sequence()->kind == SequenceKind::kGroup &&
      (name == "grouper" || name == "list"))
    return value.sequence()->items[name == "list" ? 1 : 0];
  const Builtin* method = FindMethod(value, name);
  return method ? std::optional(Bind(*method, value)) : std::nullopt;
}

std::optional<Value> FindItem(const Value& value, const Value& key) {
  if (value.dictionary()) {
    const Value* found =
        key.is_list() || key.dictionary() ? nullptr : value.dictionary()->Find(key);
    return found ? std::optional(*found) : std::nullopt;
  }
  if (!key.is_whole() || (!value.is_indexed() && !value.text())) return std::nullopt;
  const auto size = static_cast<int64_t>(Length(value));
  const int64_t index = key.AsIndex() + (key.AsIndex() < 0 ? size : 0);
  if (index < 0 || index >= size) return std::nullopt;
  if (value.sequence()) return value.sequence()->items[index];
  const std::string_view text = value.AsString();
  const std::string_view rest = text.substr(CharacterOffset(text, index));
  return rest.substr(0, DecodeUtf8(rest)->size);
}

Value Missing(const Value& value, const Value& key) {
  const char* what = value.dictionary() ? "key" : key.text() ? "attribute" : "item";
  return Value(Undefined{fmt::format("{} has no {} {}", value.TypeName(), what, Represent(key))});
}

template <typename Row>
Row SliceOf(const Row& row, const Value& start, const Value& stop, int64_t step) {
  const auto size = static_cast<int64_t>(row.size());
  const int64_t lowest = step > 0 ? 0 : -1;
  const int64_t highest = step > 0 ? size : size - 1;
  const auto bound = [&](const Value& given, int64_t otherwise) {
    if (given.is_none()) return otherwise;
    return std::clamp(given.AsIndex() + (given.AsIndex() < 0 ? size : 0), lowest, highest);
  };
  const int64_t end = bound(stop, step > 0 ? highest : lowest);
  Row result;
  for (int64_t i = bound(start, step > 0 ? lowest : highest); step > 0 ? i < end : i > end;
       i += step)
    result.push_back(row[i]);
  return result;
}

}  // namespace

Integer CheckedAdd(Integer left, Integer right) {
  if (__builtin_add_overflow(left, right, &left)) FailTooLarge();
  return left;
}

Integer CheckedMultiply(Integer left, Integer right) {
  if (__builtin_mul_overflow(left, right, &left)) FailTooLarge();
  return left;
}

Integer Truncate(double value) {
  if (!(std::abs(value) < 0x1p127)) FailTooLarge();
  return static_cast<Integer>(value);
}

Value Calculate(std::string_view operation, const Value& left, const Value& right) {
  if (left.is_whole() && right.is_whole())
    return CalculateIntegers(operation, left.AsInteger(), right.AsInteger());
  if (left.is_number() && right.is_number())
    return CalculateReals(operation, left.AsReal(), right.AsReal());
  if (operation == "%" && left.text()) return FormatWithPercent(left.AsString(), right);
  if (operation == "*" && IsRepeatable(left) && right.is_whole())
    return RepeatValue(left, right.AsIndex());
  if (operation == "*" && left.is_whole() && IsRepeatable(right))
    return RepeatValue(right, left.AsIndex());
  if (operation == "+" && left.text() && right.text())
    return left.text()->bytes + right.text()->bytes;
  if (operation == "+" && IsRepeatable(left) && left.TypeName() == right.TypeName()) {
    Values items = left.sequence()->items;
    items.insert(items.end(), right.sequence()->items.begin(), right.sequence()->items.end());
    return Value(std::move(items), KindOfCopy(left));
  }
  left.CheckDefined();
  right.CheckDefined();
  const bool joins = operation == "+" && (left.text() || right.text());
  throw Fault(fmt::format("cannot apply {} to {} and {}{}", operation, left.TypeName(),
                          right.TypeName(), joins ? "; join text with ~" : ""));
}

bool Compare(std::string_view operation, const Value& left, const Value& right) {
  if (operation == "==") return Equal(left, right);
  if (operation == "!=") return !Equal(left, right);
  if (operation.ends_with("in")) return Contains(right, left) == (operation == "in");
  if (operation.starts_with('<') ? Less(left, right) : Less(right, left)) return true;
  return operation.ends_with('=') && Equal(left, right);
}

Value Negate(const Value& value) {
  if (value.is_whole()) return CheckedMultiply(value.AsInteger(), -1);
  return -value.AsReal();
}

Value GetAttribute(const Value& value, std::string_view name) {
  value.CheckDefined();
  if (auto found = FindAttribute(value, name)) return *found;
  const Value key(name);
  if (auto found = FindItem(value, key)) return *found;
  return Missing(value, key);
}

Value GetItem(const Value& value, const Value& key) {
  value.CheckDefined();
  if (auto found = FindItem(value, key)) return *found;
  if (auto found = key.text() ? FindAttribute(value, key.AsString()) : std::nullopt) return *found;
  return key.undefined() ? key : Missing(value, key);
}

Value GetSlice(const Value& value, const Value& start, const Value& stop, const Value& step) {
  const int64_t stride = step.is_none() ? 1 : step.AsIndex();
  if (stride == 0) throw Fault("the step of a slice cannot be zero");
  if (value.text())
    return FromCodePoints(SliceOf(ToCodePoints(value.AsString()), start, stop, stride));
  if (!value.is_indexed()) value.FailToBe("a string or a list to slice");
  return Value(SliceOf(value.sequence()->items, start, stop, stride), KindOfCopy(value));
}

}  // namespace firn::project::jinja
