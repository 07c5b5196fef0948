#include "plan/binder/grouping.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/binder/expressions.h"
#include "plan/binder/ordering.h"
#include "plan/binder/query.h"
#include "plan/walk.h"
#include "sql/printer.h"

namespace firn::plan::binder {
namespace {

constexpr size_t kMaxCubeParts = 7;
constexpr size_t kMaxSets = size_t{1} << kMaxCubeParts;
constexpr size_t kMaxMaskBits = 126;

Error TooManySets(Position position) {
  return {ErrorCode::kCompilation,
          fmt::format("GROUP BY makes more than {} grouping sets", kMaxSets), position};
}

}  // namespace

Grouping::Grouping(Columns input, Exprs values, BoundNodes nodes)
    : input_(std::move(input)), values_(std::move(values)), nodes_(std::move(nodes)) {}

void Grouping::GroupBy(const std::vector<sql::GroupingElement>& elements, const Scope& scope,
                       const std::vector<bool>& item_has_calls) {
  const auto bind_key = [&](const sql::Expr& expr) {
    const std::optional<size_t> item = BindOrdinal(expr, values_.size(), "GROUP BY");
    if (item && item_has_calls[*item]) {
      throw Error(ErrorCode::kNotGrouped,
                  fmt::format("select item {} is not a valid group by expression: it holds an "
                              "aggregate or window function",
                              *item + 1),
                  expr.position);
    }
    const ExprPtr value = item ? values_[*item] : BindExpr(expr, scope);
    const size_t key = AddKey(value);
    if (!item && Contains<Subquery>(value)) keys_[key].text = sql::Print(expr);
    return key;
  };
  for (const sql::GroupingElement& element : elements) {
    std::vector<KeySet> parts;
    for (const sql::Exprs& exprs : element.sets) {
      KeySet& part = parts.emplace_back();
      for (const sql::ExprPtr& expr : exprs) part.insert(bind_key(*expr));
    }
    std::vector<KeySet> product;
    for (const KeySet& addition : Expand(element, parts)) {
      for (KeySet set : sets_) {
        set.insert(addition.begin(), addition.end());
        product.push_back(std::move(set));
      }
      if (product.size() > kMaxSets) throw TooManySets(element.position);
    }
    sets_ = std::move(product);
  }
  if (sets_.size() == 1) return;
  for (Key& key : keys_) key.output = NewColumn(key.output.type);
}

void Grouping::GroupByAll(const std::vector<bool>& item_has_calls) {
  for (size_t i = 0; i < values_.size(); ++i) {
    if (!item_has_calls[i]) sets_.front().insert(AddKey(values_[i]));
  }
}

std::vector<Grouping::KeySet> Grouping::Expand(const sql::GroupingElement& element,
                                               const std::vector<KeySet>& parts) {
  using Kind = sql::GroupingElement::Kind;
  if (element.kind == Kind::kPlain || element.kind == Kind::kSets) return parts;
  const bool is_cube = element.kind == Kind::kCube;
  if (parts.size() > (is_cube ? kMaxCubeParts : kMaxSets)) throw TooManySets(element.position);
  std::vector<KeySet> sets = {KeySet()};
  for (const KeySet& part : parts) {
    // CUBE adds each part to every set so far, ROLLUP to the last one.
    for (KeySet set : is_cube ? sets : std::vector{sets.back()}) {
      set.insert(part.begin(), part.end());
      sets.push_back(std::move(set));
    }
  }
  std::ranges::reverse(sets);
  return sets;
}

// A constant is a key only where GROUP BY points at it, not wherever else it is written.
std::optional<size_t> Grouping::FindKey(const ExprPtr& value) const {
  if (value->As<Literal>() == nullptr) return places_.Find(value);
  const auto found = std::ranges::find(keys_, value, &Key::value);
  return found != keys_.end() ? std::optional<size_t>(found - keys_.begin()) : std::nullopt;
}

size_t Grouping::AddKey(const ExprPtr& value) {
  if (const auto known = FindKey(value)) return *known;
  places_.Add(value, keys_.size());
  const auto* ref = value->As<ColumnRef>();
  const bool is_input = ref && std::ranges::count(input_, ref->id, &Column::id) > 0;
  const Column input =
      is_input ? Column{ref->id, value->type} : computed_.emplace_back(Assign(value)).column;
  const GroupKey group = GroupKeyFor(input);
  keys_.push_back({value, group, group.output});
  return keys_.size() - 1;
}

ExprPtr Grouping::KeyOf(const ExprPtr& value) const {
  const auto place = FindKey(value);
  return place ? ValueOf(keys_[*place].output) : nullptr;
}

ExprPtr Grouping::KeyOf(const Column& column) const { return KeyOf(Ref(column)); }

ExprPtr Grouping::KeyOf(const sql::Expr& node) const {
  const auto found = nodes_.find(&node);
  if (found == nodes_.end()) return nullptr;
  for (const Key& key : keys_) {
    if (!key.text.empty() && key.text == sql::Print(node)) return ValueOf(key.output);
  }
  return KeyOf(found->second);
}

ExprPtr Grouping::MaskValue(const std::vector<size_t>& keys, const KeySet& set) {
  Int128 mask = 0;
  for (const size_t key : keys) mask = mask * 2 + (set.contains(key) ? 0 : 1);
  return Constant(Type::Number(), mask);
}

ExprPtr Grouping::MaskOf(const Exprs& keys, Position position) {
  if (keys.empty() || keys.size() > kMaxMaskBits) {
    throw Error(ErrorCode::kArgumentCount,
                fmt::format("GROUPING takes 1 to {} arguments", kMaxMaskBits), position);
  }
  std::vector<size_t> indexes;
  for (const ExprPtr& value : keys) {
    const auto found = std::ranges::find_if(
        keys_, [&](const Key& key) { return Equal(ValueOf(key.output), value); });
    if (found == keys_.end()) {
      throw Error(ErrorCode::kNotGrouped,
                  "the arguments of GROUPING must be expressions of the GROUP BY clause", position);
    }
    indexes.push_back(found - keys_.begin());
  }
  if (sets_.size() == 1) return MaskValue(indexes, sets_.front());
  const auto known = std::ranges::find(masks_, indexes, &Mask::keys);
  if (known != masks_.end()) return Ref(known->column);
  masks_.push_back({std::move(indexes), NewColumn(Type::Number())});
  return Ref(masks_.back().column);
}

PlanPtr Grouping::BuildSet(const PlanPtr& input, const KeySet& set,
                           const Assignments& calls) const {
  std::vector<GroupKey> groups;
  Exprs outputs;
  for (size_t i = 0; i < keys_.size(); ++i) {
    const Column& key = keys_[i].group.input;
    outputs.push_back(set.contains(i) ? Ref(groups.emplace_back(GroupKeyFor(key)).output)
                                      : Null(key.type));
  }
  for (const Mask& mask : masks_) outputs.push_back(MaskValue(mask.keys, set));
  Assignments own_calls;
  for (const Assignment& call : calls) {
    outputs.push_back(Ref(own_calls.emplace_back(Assign(call.expr)).column));
  }
  return Compute(GroupRows(input, groups, own_calls), outputs);
}

PlanPtr Grouping::Build(const PlanPtr& rows, const Assignments& calls) const {
  const PlanPtr input = MakeExtend(rows, computed_);
  if (sets_.size() == 1) {
    std::vector<GroupKey> groups;
    for (const Key& key : keys_) groups.push_back(key.group);
    return GroupRows(input, groups, calls);
  }
  std::vector<PlanPtr> branches;
  for (const KeySet& set : sets_) branches.push_back(BuildSet(input, set, calls));
  Columns columns;
  for (const Key& key : keys_) columns.push_back(key.output);
  for (const Mask& mask : masks_) columns.push_back(mask.column);
  return MakeUnionAll(std::move(branches), Concat(std::move(columns), ColumnsOf(calls)));
}

}  // namespace firn::plan::binder
