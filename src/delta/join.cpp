#include <utility>

#include "delta/changes.h"
#include "delta/restrict.h"
#include "plan/build.h"
#include "plan/op.h"
#include "plan/walk.h"

namespace firn::delta {

using namespace plan;
using Kind = Join::Kind;

// The terms of a join's change, seen from one of its inputs, `near`.
class Changes::JoinRule {
 public:
  JoinRule(Changes& changes, const Stream& join, size_t near)
      : changes_(changes),
        near_(join.inputs[near]),
        far_(join.inputs[1 - near]),
        condition_(join.plan->As<Join>()->condition) {}

  // The changed near rows, joined with the whole far side.
  PlanPtr OfChanged(Kind kind, Side side) {
    const PlanPtr far = changes_.State(far_, side);
    if (kind == Kind::kInner && PrunesItself(far, condition_)) {
      // The other term reads the near change too if the far side has one.
      const PlanPtr rows = changes_.Delta(far_, side) ? changes_.StagedDelta(near_, side)
                                                      : changes_.Delta(near_, side);
      return rows ? MakeJoin(kind, rows, far, condition_) : nullptr;
    }
    return JoinWithFar(kind, changes_.StagedDelta(near_, side), condition_, side);
  }

  // The unchanged near rows, joined with the changed far rows.
  PlanPtr OfUnchanged(Kind kind, Side side) {
    return JoinUnchanged(kind, changes_.StagedDelta(far_, side), condition_, side);
  }

  // The unchanged near rows that have a partner on the other side, and none on this one.
  PlanPtr Orphaned(Side side) { return Orphaned(side, near_.plan->columns); }

  // Fetches no more of them than `wanted` and what the condition reads.
  PlanPtr Orphaned(Side side, const Columns& wanted) {
    if (const auto keys = Equalities(); !keys.empty()) return OrphanedByKey(keys, side);
    const PlanPtr candidates = OfUnchanged(Kind::kSemi, Other(side));
    if (!candidates) return nullptr;
    const ColumnSet needed = IdsOf(Concat(wanted, FreeColumns(condition_)));
    Columns fetched = candidates->columns;
    std::erase_if(fetched, [&](const Column& column) { return !needed.contains(column.id); });
    const PlanPtr staged = changes_.StageIfAny(MakeSelect(candidates, fetched));
    return JoinWithFar(Kind::kAnti, staged, condition_, side);
  }

  PlanPtr Padded(const PlanPtr& rows) const {
    return rows ? MakePadded(rows, far_.plan->columns) : nullptr;
  }

  // Picks the padded rows of the near rows that have gained a partner.
  void RetractPadding(Retractions& retractions) {
    const Columns identity = Concat(near_.identity, far_.identity);
    Add(Padded(OfUnchanged(Kind::kSemi, Side::kNew)), identity, retractions);
  }

  void Add(const PlanPtr& rows, const Columns& identity, Retractions& retractions) {
    if (!rows) return;
    const PlanPtr ids = changes_.StageIfAny(MakeSelect(rows, identity));
    if (ids) retractions.push_back({identity, ids});
  }

 private:
  // The parts of the condition, each from near to far, if it has no others.
  std::vector<Equality> Equalities() const {
    std::vector<Equality> equalities;
    for (const ExprPtr& part : Conjuncts(condition_)) {
      const auto equality = AsEquality(part, near_.plan->columns, far_.plan->columns);
      if (!equality) return {};
      equalities.push_back(*equality);
    }
    return equalities;
  }

  // The far side alone tells which keys have no row there, and the near side is searched only for
  // those: not at all, if far rows were merely updated.
  PlanPtr OrphanedByKey(const std::vector<Equality>& equalities, Side side) {
    const PlanPtr changed = changes_.StagedDelta(far_, Other(side));
    if (!changed) return nullptr;
    Assignments keys;
    Exprs with_near;
    Exprs with_far;
    for (const Equality& equality : equalities) {
      const ExprPtr key = Ref(keys.emplace_back(Assign(equality.right)).column);
      const std::string_view test = equality.null_matches ? op::kSame : op::kEqual;
      with_near.push_back(Compare(test, equality.left, key));
      with_far.push_back(Compare(test, key, equality.right));
    }
    const PlanPtr vacant = changes_.StageIfAny(
        JoinWithFar(Kind::kAnti, MakeProject(changed, keys), And(with_far), side));
    return JoinUnchanged(Kind::kSemi, vacant, And(with_near), Other(side));
  }

  PlanPtr JoinWithFar(Kind kind, const PlanPtr& staged, const ExprPtr& condition, Side side) {
    if (!staged) return nullptr;
    const PlanPtr far =
        RestrictToPartners(changes_.State(far_, side), staged, condition, changes_.staging());
    return MakeJoin(kind, staged, far, condition);
  }

  PlanPtr JoinUnchanged(Kind kind, const PlanPtr& staged, const ExprPtr& condition, Side side) {
    if (!staged) return nullptr;
    PlanPtr near = changes_.State(near_, side);
    const bool one_key = kind == Kind::kSemi && AsCall(condition, op::kEqual) != nullptr;
    if ((kind != Kind::kInner && !one_key) || !PrunesItself(near, condition)) {
      near = RestrictToPartners(near, staged, condition, changes_.staging());
    }
    return changes_.Unchanged(MakeJoin(kind, near, staged, condition), near_, side);
  }

  Changes& changes_;
  const Stream& near_;
  const Stream& far_;
  ExprPtr condition_;
};

PlanPtr Changes::JoinDelta(const Stream& stream, Side side) {
  Kind kind = stream.plan->As<Join>()->kind;
  JoinRule rule(*this, stream, kind == Kind::kRight ? 1 : 0);
  const bool full = kind == Kind::kFull;
  if (full || kind == Kind::kRight) kind = Kind::kLeft;

  std::vector<PlanPtr> terms = {rule.OfChanged(kind, side)};
  if (kind == Kind::kSemi) {
    terms.push_back(rule.Orphaned(Other(side)));
  } else if (kind == Kind::kAnti) {
    terms.push_back(rule.Orphaned(side));
  } else {
    terms.push_back(rule.OfUnchanged(Kind::kInner, side));
  }
  if (kind == Kind::kLeft) terms.push_back(rule.Padded(rule.Orphaned(side)));
  if (full) {
    JoinRule mirrored(*this, stream, 1);
    terms.push_back(mirrored.Padded(mirrored.OfChanged(Kind::kAnti, side)));
    terms.push_back(mirrored.Padded(mirrored.Orphaned(side)));
  }
  return UnionOfAny(terms, stream.plan->columns);
}

Retractions Changes::RetractJoin(const Stream& stream) {
  const Kind kind = stream.plan->As<Join>()->kind;
  JoinRule rule(*this, stream, 0);
  Retractions retractions = Retract(stream.inputs[0]);
  if (kind == Kind::kSemi) {
    rule.Add(rule.Orphaned(Side::kNew, stream.identity), stream.identity, retractions);
  } else if (kind == Kind::kAnti) {
    rule.Add(rule.OfUnchanged(Kind::kSemi, Side::kNew), stream.identity, retractions);
  } else {
    retractions = Concat(std::move(retractions), Retract(stream.inputs[1]));
  }
  if (kind == Kind::kLeft || kind == Kind::kFull) rule.RetractPadding(retractions);
  if (kind == Kind::kRight || kind == Kind::kFull) {
    JoinRule(*this, stream, 1).RetractPadding(retractions);
  }
  return retractions;
}

}  // namespace firn::delta
