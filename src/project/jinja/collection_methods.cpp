#include <algorithm>

#include "project/jinja/builtins.h"
#include "project/jinja/printing.h"

namespace firn::project::jinja {
namespace {

Values& ListToChange(const Call& call) {
  call.self.WillChange();
  return call.self.sequence()->items;
}

Dictionary& DictionaryToChange(const Call& call) {
  call.self.WillChange();
  return *call.self.dictionary();
}

Value IndexOfItem(const Call& call) {
  const Values& items = call.self.sequence()->items;
  for (size_t i = 0; i < items.size(); ++i)
    if (Equal(items[i], call[0])) return i;
  throw Fault(Represent(call[0]) + " is not in the list");
}

Value CountOfItem(const Call& call) {
  return Integer{std::ranges::count_if(call.self.sequence()->items,
                                       [&](const Value& item) { return Equal(item, call[0]); })};
}

Value TakeFromList(Values& items, int64_t index) {
  if (index < 0) index += std::ssize(items);
  if (index < 0 || index >= std::ssize(items)) throw Fault("the list has no such item to take");
  Budget::Spend(items.size() - index);
  Value taken = items[index];
  items.erase(items.begin() + index);
  return taken;
}

Value AppendMethod(const Call& call) {
  ListToChange(call).push_back(call[0]);
  return {};
}

Value ExtendMethod(const Call& call) {
  std::ranges::move(Items(call[0]), std::back_inserter(ListToChange(call)));
  return {};
}

Value InsertMethod(const Call& call) {
  Values& items = ListToChange(call);
  const int64_t index = call[0].AsIndex() + (call[0].AsIndex() < 0 ? std::ssize(items) : 0);
  Budget::Spend(items.size());
  items.insert(items.begin() + std::clamp<int64_t>(index, 0, std::ssize(items)), call[1]);
  return {};
}

Value RemoveMethod(const Call& call) {
  TakeFromList(ListToChange(call), IndexOfItem(call).AsIndex());
  return {};
}

Value ReverseMethod(const Call& call) {
  Budget::Spend(Length(call.self));
  std::ranges::reverse(ListToChange(call));
  return {};
}

Value SortMethod(const Call& call) {
  ListToChange(call) = Items(ApplyFilter("sort", call.self, {{call[0], true}}));
  return {};
}

Value ClearMethod(const Call& call) {
  if (call.self.sequence()) ListToChange(call).clear();
  if (call.self.dictionary()) DictionaryToChange(call).DropContents();
  return {};
}

Value ValuesMethod(const Call& call) {
  Values values;
  for (const auto& entry : call.self.dictionary()->entries()) values.push_back(entry.second);
  return Value(std::move(values), SequenceKind::kView);
}

Value GetMethod(const Call& call) {
  const Value* found = call.self.dictionary()->Find(call[0]);
  return found ? *found : call[1];
}

Value UpdateMethod(const Call& call) {
  UpdateDictionary(DictionaryToChange(call), call.rest);
  return {};
}

Value SetDefaultMethod(const Call& call) {
  Value value = GetMethod(call);
  DictionaryToChange(call).Set(call[0], value);
  return value;
}

Value PopKeyMethod(const Call& call) {
  if (!call.bound[1] && !call.self.dictionary()->Find(call[0]))
    throw Fault("the dictionary has no key " + Represent(call[0]));
  Value value = GetMethod(call);
  DictionaryToChange(call).Erase(call[0]);
  return value;
}

}  // namespace

const Builtins& SequenceMethods() {
  static const Builtins methods = {{"index", {"value"}, IndexOfItem},
                                   {"count", {"value"}, CountOfItem}};
  return methods;
}

const Builtins& ListMethods() {
  static const Builtins methods = {
      {"append", {"object"}, AppendMethod},
      {"extend", {"iterable"}, ExtendMethod},
      {"insert", {"index", "object"}, InsertMethod},
      {"pop",
       {"index?"},
       [](const Call& call) { return TakeFromList(ListToChange(call), call.Or(0, -1).AsIndex()); }},
      {"remove", {"value"}, RemoveMethod},
      {"reverse", {}, ReverseMethod},
      {"sort", {"reverse?"}, SortMethod},
      {"clear", {}, ClearMethod},
      {"copy", {}, [](const Call& call) { return Value(Items(call.self)); }},
  };
  return methods;
}

const Builtins& DictionaryMethods() {
  static const Builtins methods = {
      {"items", {}, [](const Call& call) { return Value(Pairs(call.self), SequenceKind::kView); }},
      {"keys", {}, [](const Call& call) { return Value(Items(call.self), SequenceKind::kView); }},
      {"values", {}, ValuesMethod},
      {"get", {"key", "default?"}, GetMethod},
      {"update", {"..."}, UpdateMethod},
      {"setdefault", {"key", "default?"}, SetDefaultMethod},
      {"pop", {"key", "default?"}, PopKeyMethod},
      {"clear", {}, ClearMethod},
      {"copy", {}, [](const Call& call) { return Value(*call.self.dictionary()); }},
  };
  return methods;
}

}  // namespace firn::project::jinja
