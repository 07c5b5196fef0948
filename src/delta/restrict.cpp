#include "delta/restrict.h"

#include <algorithm>
#include <utility>

#include "plan/barrier.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;
using Kind = Join::Kind;

// A value of the restricted rows that must be among a key's.
struct Match {
  ExprPtr value;
  Column key;
  bool has_null = false;
  bool leads = false;
};
using Matches = std::vector<Match>;

// Takes out the matches on plain `columns`. A computed value stays where it is: further down it
// would meet rows that a filter or join was to keep from it, and could fail on them.
Matches Take(Matches& matches, const Columns& columns) {
  const ColumnSet ids = IdsOf(columns);
  const auto first = std::stable_partition(matches.begin(), matches.end(), [&](const Match& match) {
    const auto* ref = match.value->As<ColumnRef>();
    return ref == nullptr || !ids.contains(ref->id);
  });
  Matches taken(first, matches.end());
  matches.erase(first, matches.end());
  return taken;
}

bool AnyNull(const Matches& matches) {
  return std::any_of(matches.begin(), matches.end(), [](const Match& m) { return m.has_null; });
}

class Restrictor {
 public:
  Restrictor(PlanPtr keys, Staging& staging) : keys_(std::move(keys)), staging_(staging) {}

  PlanPtr Push(const PlanPtr& plan, const Matches& matches) {
    if (matches.empty()) return plan;
    if (plan->As<UnionAll>() != nullptr) {
      return MapInputs(plan, [&](const PlanPtr& input) {
        return Push(input, Substituted(matches, Replacing(plan->columns, Refs(input->columns))));
      });
    }
    Matches above = matches;
    const PlanPtr pushed = PushBelow(plan, above);
    return above.empty() ? pushed : SemiJoin(pushed, matches);
  }

 private:
  static Matches Substituted(Matches matches, const Substitution& replacements) {
    for (Match& match : matches) match.value = Substitute(match.value, replacements);
    return matches;
  }

  // An engine filters its scan by the values of one key, but only by the ranges of several.
  PlanPtr SemiJoin(PlanPtr plan, const Matches& matches) const {
    Exprs pairs;
    for (const Match& match : matches) {
      if (match.leads && matches.size() > 1) plan = SemiJoin(plan, {match});
      pairs.push_back(
          Compare(match.has_null ? op::kSame : op::kEqual, match.value, Ref(match.key)));
    }
    return MakeJoin(Kind::kSemi, plan, keys_, And(pairs));
  }

  // Empties `matches` only if the result meets them all.
  PlanPtr PushBelow(const PlanPtr& plan, Matches& matches) {
    if (plan->As<Join>() != nullptr) return PushIntoJoin(plan, matches);
    if (const auto* project = plan->As<Project>()) {
      Matches inner =
          Substituted(Take(matches, plan->columns), Replacing(plan->columns, project->exprs));
      for (Match& match : inner) match.value = BehindBarrier(match.value);
      const Matches below = Take(inner, plan->input()->columns);
      matches = Concat(std::move(matches), inner);
      return WithInputs(plan, {Push(plan->input(), below)});
    }
    if (plan->As<Filter>() == nullptr && plan->As<Flatten>() == nullptr) return plan;
    return WithInputs(plan, {Push(plan->input(), Take(matches, plan->input()->columns))});
  }

  // Restricts one side by the keys, and the other by what is left of the first.
  PlanPtr PushIntoJoin(const PlanPtr& plan, Matches& matches) {
    const Join& join = *plan->As<Join>();
    for (size_t side = 0; side < 2; ++side) {
      Matches rest = matches;
      const Matches own = Take(rest, plan->inputs[side]->columns);
      const bool padded =
          join.kind == Kind::kFull || join.kind == (side == 0 ? Kind::kRight : Kind::kLeft);
      // Rows padded on this side hold NULL there, and cannot be found from it.
      if (own.empty() || (padded && AnyNull(own))) continue;
      std::vector<PlanPtr> inputs = plan->inputs;
      inputs[side] = staging_.Stage(Push(inputs[side], own)).plan;
      const Kind kind = padded ? WithoutPadding(join.kind, side) : join.kind;
      if (kind != Kind::kInner || !PrunesItself(inputs[1 - side], join.condition)) {
        inputs[1 - side] =
            RestrictToPartners(inputs[1 - side], inputs[side], join.condition, staging_);
      }
      matches = std::move(rest);
      return MakeJoin(kind, inputs[0], inputs[1], join.condition);
    }
    return plan;
  }

  static Kind WithoutPadding(Kind kind, size_t side) {
    if (kind != Kind::kFull) return Kind::kInner;
    return side == 0 ? Kind::kLeft : Kind::kRight;
  }

  PlanPtr keys_;
  Staging& staging_;
};

// A key of text is the dearer to test, so it must be clearly the better one.
std::optional<size_t> ChooseLead(const KeySet& set, const std::vector<int64_t>& distinct) {
  constexpr int64_t kFewValues = 50;
  std::optional<size_t> lead;
  int64_t best = kFewValues;
  for (size_t i = 0; i < distinct.size(); ++i) {
    const bool is_text =
        set.keys[i].type.Is(TypeKind::kVarchar) || set.keys[i].type.IsSemiStructured();
    const int64_t merit = is_text ? distinct[i] / 2 : distinct[i];
    if (set.has_null[i] || merit <= best) continue;
    lead = i;
    best = merit + merit / 2;
  }
  return lead;
}

KeySet Survey(const PlanPtr& rows, Staging& staging) {
  const size_t width = rows->columns.size();
  Assignments measures = {Assign(MakeAggregateCall(op::kCount, Type::Counter()))};
  for (const Column& key : rows->columns) {
    measures.push_back(Assign(MakeAggregateCall(op::kCount, Type::Counter(), {Ref(key)})));
    if (width > 1)
      measures.push_back(
          Assign(MakeAggregateCall(op::kRoughCountDistinct, Type::Counter(), {Ref(key)})));
  }
  const Row found = staging.Rows(MakeAggregate(rows, {}, measures))[0];
  KeySet set{.rows = rows, .keys = rows->columns, .is_empty = found[0].int64() == 0};
  std::vector<int64_t> distinct;
  for (size_t i = 1; i < found.size(); ++i) {
    set.has_null.push_back(found[i] != found[0]);
    if (width > 1) distinct.push_back(found[++i].int64());
  }
  set.lead = ChooseLead(set, distinct);
  return set;
}

}  // namespace

KeySet MakeKeySet(const PlanPtr& staged, const Columns& keys, Staging& staging) {
  if (keys.empty()) return {staged};
  return Survey(MakePlan({Project{Refs(keys)}, {staged}, NewColumnsLike(keys)}), staging);
}

PlanPtr Restrict(const PlanPtr& rows, const Columns& columns, const KeySet& set, Staging& staging) {
  Matches matches;
  for (size_t i = 0; i < columns.size(); ++i) {
    matches.push_back({Ref(columns[i]), set.keys[i], set.has_null[i], set.lead == i});
  }
  return Restrictor(set.rows, staging).Push(rows, matches);
}

PlanPtr RestrictToPartners(const PlanPtr& rows, const PlanPtr& staged, const ExprPtr& condition,
                           Staging& staging) {
  const ColumnSet own = IdsOf(rows->columns);
  const ColumnSet theirs = IdsOf(staged->columns);
  Matches matches;
  Assignments keys;
  for (const ExprPtr& part : Conjuncts(condition)) {
    const Call* same = AsCall(part, op::kSame);
    const Call* equality = same != nullptr ? same : AsCall(part, op::kEqual);
    for (size_t side = 0; equality != nullptr && side < 2; ++side) {
      const ExprPtr& value = equality->args[side];
      const ExprPtr& key = equality->args[1 - side];
      if (FreeColumns(value).empty() || !ReadsOnly(value, own) || !ReadsOnly(key, theirs)) continue;
      matches.push_back({value, keys.emplace_back(Assign(key)).column, same != nullptr});
    }
  }
  const PlanPtr key_rows = MakeProject(staged, keys);
  if (AnyNull(matches) || matches.size() > 1) {
    const KeySet set = Survey(key_rows, staging);
    for (size_t i = 0; i < matches.size(); ++i) {
      matches[i].has_null &= set.has_null[i];
      matches[i].leads = set.lead == i;
    }
  }
  return Restrictor(key_rows, staging).Push(rows, matches);
}

bool PrunesItself(const PlanPtr& rows, const ExprPtr& condition) {
  const auto null_safe = [](const ExprPtr& part) { return AsCall(part, op::kSame) != nullptr; };
  const Exprs parts = Conjuncts(condition);
  if (std::any_of(parts.begin(), parts.end(), null_safe)) return false;
  if (const auto* join = rows->As<Join>()) {
    const auto prunes = [&](const PlanPtr& input) { return PrunesItself(input, join->condition); };
    return join->kind == Kind::kInner &&
           std::all_of(rows->inputs.begin(), rows->inputs.end(), prunes);
  }
  if (rows->As<UnionAll>() != nullptr || rows->As<Flatten>() != nullptr || IsBarrier(*rows))
    return false;
  return rows->inputs.empty() || PrunesItself(rows->input(), condition);
}

}  // namespace firn::delta
