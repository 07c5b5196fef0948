#include "refresh/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "delta/active_rows.h"
#include "delta/changes.h"
#include "plan/build.h"
#include "plan/walk.h"
#include "refresh/compile.h"
#include "refresh/frozen/frozen_rows.h"
#include "refresh/stage_writer.h"

namespace firn::refresh {
namespace {

constexpr double kRelativeTolerance = 1e-9;
// For a sum whose terms cancel.
constexpr double kAbsoluteTolerance = 1e-12;

std::string WhyUnverifiable(const Compiled& compiled, const store::RefreshProgress& progress,
                            const store::Snapshot& snapshot) {
  if (progress.fingerprint != compiled.fingerprint) {
    return "its query or a source's definition has changed since its last refresh";
  }
  if (progress.thawed) return "rows have been thawed since its last refresh";
  for (const auto& [source, mark] : progress.consumed) {
    const store::TableState& state = snapshot.Table(source);
    if (state.iceberg || mark.version >= state.oldest_version) continue;
    return fmt::format("the rows that it read from {} are past their retention",
                       snapshot.catalog.QualifiedName(snapshot.catalog.Get(source)));
  }
  std::string reason;
  plan::VisitExprs(compiled.query, [&](const plan::ExprPtr& expr) {
    const auto* call = expr->As<plan::Call>();
    if (call == nullptr || call->volatile_name.empty()) return;
    reason = "its query uses the non-deterministic function " + call->volatile_name;
  });
  return reason;
}

plan::PlanPtr ExpectedRows(const Compiled& compiled, const store::RefreshProgress& progress) {
  delta::Interval interval{.from = *progress.data_timestamp, .to = *progress.data_timestamp};
  for (const auto& [source, mark] : progress.consumed) {
    interval.tables[source] = ChangeBetween(source, mark, mark);
  }
  return delta::Pin(compiled.query, interval, delta::Side::kNew);
}

bool IsRounded(const Value& value) {
  const auto* real = std::get_if<double>(&value.data());
  return real != nullptr && std::isfinite(*real);
}

bool AreClose(double a, double b) {
  return std::abs(a - b) <=
         kRelativeTolerance * std::max(std::abs(a), std::abs(b)) + kAbsoluteTolerance;
}

// A difference that rounding may explain.
struct Leftover {
  Difference difference;
  std::vector<double> reals;
};

// Equal for rows that differ in nothing but finite FLOATs.
using ExactPart = std::vector<std::remove_cvref_t<decltype(Value().data())>>;

ExactPart ExactPartOf(const Row& row) {
  ExactPart part;
  for (const Value& value : row) {
    const bool real = std::holds_alternative<double>(value.data());
    // NaN has no order, so the special values go by their names.
    const Value exact = !real              ? value
                        : IsRounded(value) ? Value(true)
                                           : Value(fmt::format("{}", value.real()));
    part.push_back(exact.data());
  }
  return part;
}

// Cancels extra rows against missing ones that are close to them.
void PairOff(std::vector<Leftover>& rows) {
  std::ranges::sort(rows, {}, &Leftover::reals);
  for (size_t i = 0; i < rows.size(); ++i) {
    int64_t& surplus = rows[i].difference.surplus;
    for (Leftover& other : std::span(rows).subspan(i + 1)) {
      if (surplus == 0 || !AreClose(rows[i].reals.front(), other.reals.front())) break;
      int64_t& opposite = other.difference.surplus;
      if ((surplus > 0) == (opposite > 0) ||
          !std::ranges::equal(rows[i].reals, other.reals, AreClose))
        continue;
      const int64_t paired =
          surplus > 0 ? std::min(surplus, -opposite) : std::max(surplus, -opposite);
      surplus -= paired;
      opposite += paired;
    }
  }
}

void Note(Difference difference, Verification& verification) {
  if (difference.surplus == 0) return;
  (difference.surplus > 0 ? verification.extra : verification.missing) +=
      std::abs(difference.surplus);
  if (verification.examples.size() < kMostExamples)
    verification.examples.push_back(std::move(difference));
}

Verification CompareRows(const plan::PlanPtr& expected, const plan::PlanPtr& stored,
                         store::Transaction& transaction) {
  Verification verification;
  std::map<ExactPart, std::vector<Leftover>> leftovers;
  transaction.Query(delta::CountDifferences(expected, stored), [&](Row row) {
    const int64_t surplus = row.back().int64();
    row.pop_back();
    std::vector<double> reals;
    for (const Value& value : row) {
      if (IsRounded(value)) reals.push_back(value.real());
    }
    if (reals.empty()) {
      Note({std::move(row), surplus}, verification);
    } else {
      std::vector<Leftover>& alike = leftovers[ExactPartOf(row)];
      alike.push_back({{std::move(row), surplus}, std::move(reals)});
    }
  });
  for (auto& [part, rows] : leftovers) {
    PairOff(rows);
    for (Leftover& row : rows) Note(std::move(row.difference), verification);
  }
  return verification;
}

}  // namespace

Verification Verify(ObjectId table, Pipelines& pipelines, store::Transaction& transaction) {
  const store::Snapshot& snapshot = transaction.snapshot();
  const store::RefreshProgress& progress = snapshot.Progress(table);
  if (!progress.data_timestamp) return {.skipped = "it is not initialized"};
  std::shared_ptr<const Compiled> compiled;
  try {
    compiled = pipelines.CompiledFor(table, snapshot.catalog, transaction);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kCancelled) throw;
    return {.skipped = fmt::format("its query no longer compiles: {}", error.what())};
  }
  std::string obstacle = WhyUnverifiable(*compiled, progress, snapshot);
  if (!obstacle.empty()) return {.skipped = std::move(obstacle)};
  const catalog::Object& object = snapshot.catalog.Get(table);
  const auto active = [&](const plan::PlanPtr& rows) {
    return progress.region
               ? delta::OnlyActiveRows(
                     rows, plan::IsNotTrue(FrozenCondition(object, rows->columns, transaction)))
               : rows;
  };
  Verification verification =
      CompareRows(active(ExpectedRows(*compiled, progress)),
                  active(store::MakeScan(table, store::FieldsOf(object.table()))), transaction);
  if (progress.region)
    verification.frozen = CountRows(FrozenRows(object, transaction), transaction);
  return verification;
}

}  // namespace firn::refresh
