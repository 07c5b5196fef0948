#include <fmt/core.h>

#include <algorithm>

#include "project/jinja/builtins.h"
#include "project/jinja/operators.h"
#include "project/jinja/printing.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

Value Iterator(Values items) { return Value(std::move(items), SequenceKind::kIterator); }

Values SplitAt(const Value& text, const char* separator) {
  return Items(ApplyMethod(text, "split", {{separator}}));
}

// `path` is none for the item itself, an index, or names and indexes with dots between them.
Value Reach(Value item, const Value& path, const Value& otherwise = {}) {
  if (path.is_none()) return item;
  const bool dotted = path.text() && path.AsString().find('.') != std::string::npos;
  for (const Value& step : dotted ? SplitAt(path, ".") : Values(1, path)) {
    const bool numeric =
        step.text() && IsTrue(step) && std::ranges::all_of(step.AsString(), IsDigit);
    item = GetItem(item, numeric ? Value(*ParseInteger(step.AsString(), 10)) : step);
    if (item.undefined() && !otherwise.is_none()) item = otherwise;
  }
  return item;
}

Values ReachInAll(const Value& collection, const Value& path) {
  Values items = Items(collection);
  for (Value& item : items) item = Reach(item, path);
  return items;
}

Value Folded(const Value& key, const Value& case_sensitive) {
  return key.text() && !IsTrue(case_sensitive) ? Lower(key.AsString()) : key;
}

template <typename KeyOf>
Dictionary::Entries SortedWithKeys(const Values& items, bool reverse, KeyOf key_of) {
  Dictionary::Entries keyed;
  for (const Value& item : items) keyed.emplace_back(key_of(item), item);
  std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
    return reverse ? Less(b.first, a.first) : Less(a.first, b.first);
  });
  return keyed;
}

Value WithoutKeys(const Dictionary::Entries& keyed) {
  Values items;
  for (const auto& entry : keyed) items.push_back(entry.second);
  return Value(std::move(items));
}

Value SortFilter(const Call& call) {
  const Values paths = call[2].text() ? SplitAt(call[2], ",") : Values(1, call[2]);
  return WithoutKeys(SortedWithKeys(Items(call.self), IsTrue(call[0]), [&](const Value& item) {
    Values key;
    for (const Value& path : paths) key.push_back(Folded(Reach(item, path), call[1]));
    return Value(std::move(key));
  }));
}

Value DictSortFilter(const Call& call) {
  const std::string by = call.Or(1, "key").AsString();
  if (by != "key" && by != "value") throw Fault("'dictsort' sorts by 'key' or by 'value'");
  return WithoutKeys(SortedWithKeys(Pairs(call.self), IsTrue(call[2]), [&](const Value& pair) {
    return Folded(pair.sequence()->items[by == "key" ? 0 : 1], call[0]);
  }));
}

Value GroupByFilter(const Call& call) {
  const auto grouper = [&](const Value& item) { return Reach(item, call[0], call[1]); };
  const auto keyed = SortedWithKeys(
      Items(call.self), false, [&](const Value& item) { return Folded(grouper(item), call[2]); });
  Values groups;
  for (size_t first = 0; first < keyed.size();) {
    Values members = {keyed[first].second};
    while (first + members.size() < keyed.size() &&
           Equal(keyed[first + members.size()].first, keyed[first].first))
      members.push_back(keyed[first + members.size()].second);
    first += members.size();
    groups.emplace_back(Values{grouper(members[0]), Value(members)}, SequenceKind::kGroup);
  }
  return Value(std::move(groups));
}

Value UniqueFilter(const Call& call) {
  Dictionary seen;
  Values kept;
  for (const Value& item : Items(call.self))
    if (seen.Set(Folded(Reach(item, call[1]), call[0]), {})) kept.push_back(item);
  return Iterator(std::move(kept));
}

Value NoItem(std::string_view which) {
  return Value(Undefined{fmt::format("there is no {} item, since the list is empty", which)});
}

template <bool kLargest>
Value ExtremeFilter(const Call& call) {
  const Values items = Items(call.self);
  if (items.empty()) return NoItem(kLargest ? "largest" : "smallest");
  const auto key = [&](const Value& item) { return Folded(Reach(item, call[1]), call[0]); };
  return kLargest ? std::ranges::max(items, Less, key) : std::ranges::min(items, Less, key);
}

Value FirstFilter(const Call& call) {
  Values items = Items(call.self);
  if (items.empty()) return NoItem("first");
  if (call.self.is_iterator()) call.self.sequence()->items.assign(items.begin() + 1, items.end());
  return items.front();
}

Value LastFilter(const Call& call) {
  return Length(call.self) == 0 ? NoItem("last") : Items(call.self).back();
}

Value ReverseFilter(const Call& call) {
  if (call.self.text()) return GetSlice(call.self, {}, {}, -1);
  Values items = Items(call.self);
  std::ranges::reverse(items);
  return call.self.is_iterator() ? Value(std::move(items)) : Iterator(std::move(items));
}

Value SumFilter(const Call& call) {
  Value total = call.Or(1, 0);
  for (const Value& item : ReachInAll(call.self, call[0])) total = Calculate("+", total, item);
  return total;
}

Value BatchFilter(const Call& call) {
  const int64_t size = call[0].AsIndex();
  if (size <= 0) throw Fault("the size of a batch must be positive");
  Values batches;
  Values batch;
  for (const Value& item : Items(call.self)) {
    batch.push_back(item);
    if (std::ssize(batch) == size) batches.emplace_back(std::exchange(batch, {}));
  }
  if (!batch.empty() && !call[1].is_none()) {
    Budget::Spend(size);
    batch.resize(size, call[1]);
  }
  if (!batch.empty()) batches.emplace_back(std::move(batch));
  return Iterator(std::move(batches));
}

Value SliceFilter(const Call& call) {
  const int64_t count = call[0].AsIndex();
  if (count <= 0) throw Fault("the number of slices must be positive");
  Budget::Spend(count);
  const Values items = Items(call.self);
  const int64_t longer = std::ssize(items) % count;
  Values slices;
  auto start = items.begin();
  for (int64_t i = 0; i < count; ++i) {
    Values slice(start, start + std::ssize(items) / count + (i < longer ? 1 : 0));
    start += std::ssize(slice);
    if (i >= longer && !call[1].is_none()) slice.push_back(call[1]);
    slices.emplace_back(std::move(slice));
  }
  return Iterator(std::move(slices));
}

// Takes the first of the arguments.
Value Shift(Arguments& arguments, std::string_view wanted) {
  if (arguments.positional.empty()) throw Fault(fmt::format("the filter needs {}", wanted));
  Value first = arguments.positional.front();
  arguments.positional.erase(arguments.positional.begin());
  return first;
}

Values ItemsIfTrue(const Value& value) { return IsTrue(value) ? Items(value) : Values(); }

Value MapFilter(const Call& call) {
  static const Builtin by_attribute = {"map", {"attribute", "default?"}, [](const Call& step) {
                                         return Reach(step.self, step[0], step[1]);
                                       }};
  Arguments arguments = call.rest;
  Value filter;
  if (!arguments.positional.empty()) filter = Shift(arguments, "a filter");
  Values items = ItemsIfTrue(call.self);
  for (Value& item : items) {
    item = filter.is_none() ? Apply(by_attribute, item, arguments)
                            : ApplyFilter(filter.AsString(), item, arguments);
  }
  return Iterator(std::move(items));
}

template <bool kKeeps, bool kByAttribute>
Value SelectFilter(const Call& call) {
  Arguments arguments = call.rest;
  Value path;
  if (kByAttribute) path = Shift(arguments, "an attribute");
  Value test;
  if (!arguments.positional.empty()) test = Shift(arguments, "a test");
  Values items = ItemsIfTrue(call.self);
  std::erase_if(items, [&](const Value& item) {
    const Value tested = Reach(item, path);
    return kKeeps !=
           (test.is_none() ? IsTrue(tested) : ApplyTest(test.AsString(), tested, arguments));
  });
  return Iterator(std::move(items));
}

// Unlike a dot, it never gives a dictionary's item.
Value AttrFilter(const Call& call) {
  const std::string& name = call[0].AsString();
  if (call.self.dictionary() && !FindMethod(call.self, name))
    return Value(Undefined{fmt::format("a dictionary has no attribute '{}'", name)});
  return GetAttribute(call.self, name);
}

Value LengthFilter(const Call& call) { return Length(call.self); }

}  // namespace

const Builtins& CollectionFilters() {
  static const Builtins filters = {
      {"join",
       {"d?", "attribute?"},
       [](const Call& call) -> Value {
         return Join(ReachInAll(call.self, call[1]), Print(call.Or(0, "")));
       }},
      {"length", {}, LengthFilter},
      {"count", {}, LengthFilter},
      {"list", {}, [](const Call& call) { return Value(Items(call.self)); }},
      {"items",
       {},
       [](const Call& call) {
         return Iterator(call.self.undefined() ? Values() : Pairs(call.self));
       }},
      {"map", {"..."}, MapFilter},
      {"select", {"..."}, SelectFilter<true, false>},
      {"reject", {"..."}, SelectFilter<false, false>},
      {"selectattr", {"..."}, SelectFilter<true, true>},
      {"rejectattr", {"..."}, SelectFilter<false, true>},
      {"sort", {"reverse?", "case_sensitive?", "attribute?"}, SortFilter},
      {"dictsort", {"case_sensitive?", "by?", "reverse?"}, DictSortFilter},
      {"groupby", {"attribute", "default?", "case_sensitive?"}, GroupByFilter},
      {"unique", {"case_sensitive?", "attribute?"}, UniqueFilter},
      {"min", {"case_sensitive?", "attribute?"}, ExtremeFilter<false>},
      {"max", {"case_sensitive?", "attribute?"}, ExtremeFilter<true>},
      {"first", {}, FirstFilter},
      {"last", {}, LastFilter},
      {"reverse", {}, ReverseFilter},
      {"sum", {"attribute?", "start?"}, SumFilter},
      {"batch", {"linecount", "fill_with?"}, BatchFilter},
      {"slice", {"slices", "fill_with?"}, SliceFilter},
      {"attr", {"name"}, AttrFilter},
  };
  return filters;
}

}  // namespace firn::project::jinja
