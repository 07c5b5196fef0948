#include "plan/binder/binder.h"

#include <algorithm>

#include "plan/functions/functions.h"
#include "sql/limits.h"

namespace firn::plan::binder {
namespace {

// docs/limits.md lists these.
constexpr int kMaxDepth = 2000;
constexpr int64_t kMaxTerms = 250'000;
constexpr int64_t kMaxOperators = 25'000;
constexpr int64_t kMaxJoined = 256;
constexpr int64_t kMaxSteps = 4'000'000;

Error TooLarge(int64_t limit, std::string_view unit, Position position) {
  return sql::PastLimit(
      "the statement is too large once its views, CTEs, functions and aliases are expanded", limit,
      unit, position);
}

Error TooDeep(Position position) {
  return sql::PastLimit(
      "the statement is nested too deeply once its views, CTEs, functions and aliases are expanded",
      kMaxDepth, "levels", position);
}

void RequireWithinLimits(const Extent& extent, Position position) {
  if (extent.terms > kMaxTerms) throw TooLarge(kMaxTerms, "terms", position);
  if (extent.operators > kMaxOperators) throw TooLarge(kMaxOperators, "operators", position);
  if (extent.depth > kMaxDepth) throw TooDeep(position);
  if (extent.widest_join > kMaxJoined)
    throw TooLarge(kMaxJoined, "tables and subqueries in one inner join", position);
}

void AddOnce(std::vector<catalog::ObjectId>& ids, catalog::ObjectId id) {
  if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
}

}  // namespace

catalog::SearchPath Binder::PathOf(const catalog::Object& definition) const {
  catalog::SearchPath path = catalog().PathOf(definition);
  path.session = context_.path.session;
  return path;
}

ExprPtr Binder::Convert(const ExprPtr& value, Type to, Position position) const {
  if (value->type == to) return value;
  return Cast(value, to, CastMode::kImplicit, conventions(), position);
}

ExprPtr Binder::Apply(std::string_view function, Exprs args, Position position) const {
  return BindCall(function, std::move(args), conventions(), position);
}

void Binder::Spend(int64_t steps, Position position) {
  spent_ += steps;
  if (spent_ > kMaxSteps) throw TooLarge(kMaxSteps, "steps of binding", position);
}

void Binder::CheckExtent(const ExprPtr& expr, Position position) {
  RequireWithinLimits(meter_.Of(expr), position);
}

void Binder::CheckExtent(const PlanPtr& plan, Position position) {
  RequireWithinLimits(meter_.Of(plan), position);
}

Binder::Level::Level(Binder& binder, Position position) : binder_(binder) {
  if (binder.depth_ == kMaxDepth) throw TooDeep(position);
  ++binder.depth_;
}

void Binder::NoteSource(catalog::ObjectId id, bool direct) {
  if (direct) AddOnce(direct_sources_, id);
  AddOnce(all_sources_, id);
}

}  // namespace firn::plan::binder
