#include "project/jinja/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/overloaded.h"
#include "base/utf8.h"

namespace firn::project::jinja {
namespace {

// Equal for equal values.
std::string HashKey(const Value& value) {
  if (const Text* text = value.text()) {
    Budget::SpendOnText(text->bytes.size());
    return "s" + text->bytes;
  }
  if (value.is_none()) return "n";
  if (value.is_whole()) return fmt::format("{}", value.AsInteger());
  if (const double* real = value.real())
    return *real == std::floor(*real) ? fmt::format("{:.0f}", *real + 0.0) : fmt::to_string(*real);
  if (!value.is_tuple()) value.FailToBe("a string, a number or a tuple as a key");
  const Descent descent;
  std::string key = "t";
  for (const Value& item : value.sequence()->items) {
    const std::string part = HashKey(item);
    key += fmt::format("{}:{}", part.size(), part);
    Budget::Spend();
    CheckTextSize(key.size());
  }
  return key;
}

bool AreAlikeSequences(const Value& left, const Value& right) {
  return (left.is_list() && right.is_list()) || (left.is_tuple() && right.is_tuple());
}

bool EqualSequences(const Value& left, const Value& right) {
  if (left.IsSameAs(right)) return true;
  const Sequence& a = *left.sequence();
  const Sequence& b = *right.sequence();
  if (left.is_iterator() || (a.kind != b.kind && !AreAlikeSequences(left, right))) return false;
  const Descent descent;
  if (a.kind == SequenceKind::kView) return std::ranges::is_permutation(a.items, b.items, Equal);
  return std::ranges::equal(a.items, b.items, Equal);
}

bool EqualDictionaries(const Dictionary& left, const Dictionary& right) {
  const Descent descent;
  return left.entries().size() == right.entries().size() &&
         std::ranges::all_of(left.entries(), [&](const auto& entry) {
           const Value* other = right.Find(entry.first);
           return other != nullptr && Equal(entry.second, *other);
         });
}

long double WideReal(const Value& number) {
  return number.is_whole() ? static_cast<long double>(number.AsInteger()) : number.AsReal();
}

bool IsLenientlyUndefined(const Value& value) {
  if (value.undefined() == nullptr) return false;
  if (value.undefined()->strict) value.CheckDefined();
  return true;
}

}  // namespace

Value::Value(Text text) {
  Budget::SpendOnText(text.bytes.size());
  data_ = std::make_shared<const Text>(std::move(text));
}

Value::Value(Undefined undefined)
    : data_(std::make_shared<const Undefined>(std::move(undefined))) {}

Value::Value(Values items, SequenceKind kind) {
  Budget::Spend(items.size() + 1);
  auto sequence = std::make_shared<Sequence>();
  for (const Value& item : items) sequence->depth = std::max(sequence->depth, item.Depth() + 1);
  CheckNesting(sequence->depth);
  sequence->items = std::move(items);
  sequence->kind = kind;
  data_ = std::move(sequence);
}

Value::Value(Dictionary dictionary) {
  Budget::Spend(dictionary.entries().size() * 2 + 2);
  dictionary.depth = 1;
  dictionary.given = dictionary.tracked = false;
  for (const auto& [key, value] : dictionary.entries())
    dictionary.depth = std::max({dictionary.depth, key.Depth() + 1, value.Depth() + 1});
  CheckNesting(dictionary.depth);
  data_ = std::make_shared<Dictionary>(std::move(dictionary));
}

Value Value::Given(const Variable& variable) {
  const auto list = [](const Variable::List& given) {
    Values items;
    for (const Variable& item : given) items.push_back(Given(item));
    Value result(std::move(items));
    result.sequence()->given = true;
    return result;
  };
  const auto dictionary = [](const Variable::Dictionary& given) {
    Dictionary entries;
    for (const auto& [key, value] : given) entries.Set(Given(key), Given(value));
    Value result(std::move(entries));
    result.dictionary()->given = true;
    return result;
  };
  return std::visit(Overloaded{[](Variable::Null) { return Value(); }, list, dictionary,
                               [](const auto& scalar) { return Value(scalar); }},
                    variable.value);
}

bool Value::is_list() const { return sequence() && sequence()->kind == SequenceKind::kList; }

bool Value::is_tuple() const {
  return sequence() &&
         (sequence()->kind == SequenceKind::kTuple || sequence()->kind == SequenceKind::kGroup);
}

bool Value::is_iterator() const {
  return sequence() && sequence()->kind == SequenceKind::kIterator;
}

bool Value::is_indexed() const {
  return sequence() && !is_iterator() && sequence()->kind != SequenceKind::kView;
}

Integer Value::AsInteger() const {
  if (integer()) return *integer();
  if (!boolean()) FailToBe("an integer");
  return *boolean() ? 1 : 0;
}

double Value::AsReal() const {
  if (real()) return *real();
  if (!is_whole()) FailToBe("a number");
  return static_cast<double>(AsInteger());
}

const std::string& Value::AsString() const {
  if (!text()) FailToBe("a string");
  Budget::SpendOnText(text()->bytes.size());
  return text()->bytes;
}

int64_t Value::AsIndex() const {
  constexpr Integer kFar = Integer{1} << 31;
  return static_cast<int64_t>(std::clamp(AsInteger(), -kFar, kFar));
}

std::string Value::TypeName() const {
  static constexpr std::array kTypes = {"none",    "a boolean",          "an integer",
                                        "a float", "an undefined value", "a string"};
  static constexpr std::array kSequences = {"a list",  "a tuple",           "a tuple",
                                            "a range", "a dictionary view", "an iterator"};
  if (sequence()) return kSequences.at(static_cast<size_t>(sequence()->kind));
  if (dictionary()) return "a dictionary";
  return object() ? object()->TypeName() : kTypes.at(data_.index());
}

int Value::Depth() const {
  if (sequence()) return sequence()->depth;
  return dictionary() ? dictionary()->depth : 0;
}

void Value::WillChange() const {
  if (sequence()) Budget::Track(std::get<std::shared_ptr<Sequence>>(data_));
  if (dictionary()) Budget::Track(std::get<std::shared_ptr<Dictionary>>(data_));
}

void Value::CheckDefined() const {
  if (undefined()) throw Fault(undefined()->cause, undefined()->variable);
}

void Value::FailToBe(std::string_view wanted) const {
  CheckDefined();
  throw Fault(fmt::format("expected {}, not {}{}", wanted, TypeName(),
                          is_iterator() ? "; add | list" : ""));
}

const Value* Dictionary::Find(const Value& key) const {
  const auto found = places_.find(HashKey(key));
  return found == places_.end() ? nullptr : &entries_[found->second].second;
}

bool Dictionary::Set(const Value& key, Value value) {
  Budget::Spend(2);
  const auto [place, is_new] = places_.emplace(HashKey(key), entries_.size());
  if (is_new) entries_.emplace_back(key, Value());
  entries_[place->second].second = std::move(value);
  return is_new;
}

void Dictionary::Erase(const Value& key) {
  const auto erased = places_.extract(HashKey(key));
  if (!erased) return;
  Budget::Spend(entries_.size());
  entries_.erase(entries_.begin() + static_cast<ptrdiff_t>(erased.mapped()));
  for (auto& [other, place] : places_) place -= place > erased.mapped() ? 1 : 0;
}

void Dictionary::DropContents() {
  entries_.clear();
  places_.clear();
}

void Object::SetAttribute(const std::string& /*name*/, const Value& /*value*/) {
  throw Fault("only the attributes of a namespace() can be set");
}

Value Object::Invoke(Arguments /*arguments*/) { throw Fault(TypeName() + " cannot be called"); }

Value Object::InvokeMethod(std::string_view name, Arguments arguments) {
  const std::optional<Value> function = Attribute(name);
  if (!function) throw Fault(fmt::format("{} has no method '{}'", TypeName(), name));
  return jinja::Invoke(*function, std::move(arguments));
}

Value Invoke(const Value& function, Arguments arguments) {
  function.CheckDefined();
  if (!function.object()) throw Fault(function.TypeName() + " cannot be called");
  return function.object()->Invoke(std::move(arguments));
}

bool IsTrue(const Value& value) {
  if (value.is_number()) return value.AsReal() != 0;
  if (value.is_none() || IsLenientlyUndefined(value)) return false;
  if (value.text()) return !value.text()->bytes.empty();
  return value.object() || value.is_iterator() || Length(value) > 0;
}

bool Equal(const Value& left, const Value& right) {
  Budget::Spend();
  const bool left_missing = IsLenientlyUndefined(left);
  const bool right_missing = IsLenientlyUndefined(right);
  if (left_missing || right_missing) return left_missing == right_missing;
  if (left.text() && right.text()) return left.AsString() == right.text()->bytes;
  if (left.is_whole() && right.is_whole()) return left.AsInteger() == right.AsInteger();
  if (left.is_number() && right.is_number()) return WideReal(left) == WideReal(right);
  if (left.sequence() && right.sequence()) return EqualSequences(left, right);
  if (left.dictionary() && right.dictionary())
    return EqualDictionaries(*left.dictionary(), *right.dictionary());
  return left.IsSameAs(right);
}

bool Less(const Value& left, const Value& right) {
  Budget::Spend();
  if (left.text() && right.text()) return left.AsString() < right.text()->bytes;
  if (left.is_whole() && right.is_whole()) return left.AsInteger() < right.AsInteger();
  if (left.is_number() && right.is_number()) return WideReal(left) < WideReal(right);
  left.CheckDefined();
  right.CheckDefined();
  if (!AreAlikeSequences(left, right))
    throw Fault(fmt::format("cannot order {} and {}", left.TypeName(), right.TypeName()));
  const Descent descent;
  const Values& a = left.sequence()->items;
  const Values& b = right.sequence()->items;
  const auto [first, second] = std::ranges::mismatch(a, b, Equal);
  return second != b.end() && (first == a.end() || Less(*first, *second));
}

size_t Length(const Value& value) {
  if (value.text()) return CharacterCount(value.AsString());
  if (value.dictionary()) return value.dictionary()->entries().size();
  if (IsLenientlyUndefined(value)) return 0;
  if (!value.sequence() || value.is_iterator()) value.FailToBe("a string, a list or a dictionary");
  return value.sequence()->items.size();
}

Values Items(const Value& value) {
  if (value.is_iterator()) return std::exchange(value.sequence()->items, {});
  if (!value.sequence() && !value.text() && !value.dictionary() && !value.undefined())
    value.FailToBe("a list or something else to loop over");
  Budget::Spend(Length(value) * (value.text() ? 4 : 1));
  if (value.sequence()) return value.sequence()->items;
  Values items;
  if (value.text())
    for (const char32_t c : ToCodePoints(value.AsString())) items.emplace_back(EncodeUtf8(c));
  if (value.dictionary())
    for (const auto& entry : value.dictionary()->entries()) items.push_back(entry.first);
  return items;
}

Values Pairs(const Value& dictionary) {
  if (!dictionary.dictionary()) dictionary.FailToBe("a dictionary");
  Values pairs;
  for (const auto& [key, value] : dictionary.dictionary()->entries())
    pairs.emplace_back(Values{key, value}, SequenceKind::kTuple);
  return pairs;
}

}  // namespace firn::project::jinja
