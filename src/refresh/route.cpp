#include "refresh/route.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/build.h"
#include "plan/walk.h"
#include "refresh/new_columns.h"

namespace firn::refresh {
namespace {

using store::RefreshProgress;

// Below this either route is quick, and the incremental one spares the table's readers.
constexpr int64_t kSmallSourceRows = 100'000;
// What a changed row costs, against one row of a rebuild. Measured with bench/routes.py.
struct RowCosts {
  double added = 0;
  double removed = 0;
};
constexpr RowCosts kTotalsCosts = {1.5, 3};
// A stored row that goes must be found, compared with its successor and copied aside.
constexpr RowCosts kStoredRowCosts = {1.5, 6};
// A measurement that keeps a table rebuilding may be out of date, so it is taken again.
constexpr int kRebuildsBeforeRetry = 8;
// A rebuild passes every row on to the readers, so a measurement must favour it clearly.
constexpr double kMeasuredMargin = 1.3;

double Real(int64_t number) { return static_cast<double>(number); }

bool ClockMoved(const Compiled& compiled, Instant from, Instant to, plan::Staging& staging) {
  if (ClockStandsStill(compiled, from, to)) return false;
  plan::Exprs same;
  for (const plan::ExprPtr& reading : compiled.clock_readings) {
    same.push_back(plan::Compare(plan::op::kSame, plan::BindClock(reading, from),
                                 plan::BindClock(reading, to)));
  }
  return staging.Rows(plan::MakeFilter(plan::MakeSingleRow(), plan::And(same))).empty();
}

std::string WhyPlanChanged(const Compiled& compiled, const RefreshProgress& progress,
                           const catalog::Catalog& catalog) {
  const auto is_new = [&](plan::TableId source) { return !progress.consumed.contains(source); };
  const auto newcomer = std::ranges::find_if(compiled.sources, is_new);
  if (newcomer != compiled.sources.end() && compiled.sources.size() == progress.consumed.size()) {
    return fmt::format("a source was replaced by {}",
                       catalog.QualifiedName(catalog.Get(*newcomer)));
  }
  return "the query, a view or function that it uses, or the columns of a source changed";
}

// Empty if the stored rows can be brought forward.
std::string WhyFromScratch(const Compiled& compiled, const RefreshProgress& progress,
                           const Target& target, const store::Snapshot& snapshot,
                           plan::Staging& staging) {
  if (!progress.data_timestamp) return "first refresh: every row was computed";
  if (progress.fingerprint.empty()) return "the rows were imported";
  if (progress.thawed) return "the frozen region shrank or was removed";
  for (const auto& [id, mark] : progress.consumed) {
    const bool is_source = std::ranges::count(compiled.sources, id) > 0;
    const auto log = target.logs.find(id);
    if (log != target.logs.end() && compiled.incremental() &&
        !log->second->Between(mark.snapshot, target.sources.at(id).snapshot)) {
      return fmt::format(
          "the snapshot of {} that was last read has {}",
          snapshot.catalog.QualifiedName(snapshot.catalog.Get(id)),
          log->second->Has(mark.snapshot) ? "been replaced or rolled back" : "expired");
    }
    if (!is_source || snapshot.Table(id).iceberg ||
        mark.version >= snapshot.Table(id).oldest_version)
      continue;
    return fmt::format("the changes of {} are past their retention",
                       snapshot.catalog.QualifiedName(snapshot.catalog.Get(id)));
  }
  if (progress.fingerprint == compiled.fingerprint ||
      OnlyGainsNullColumns(compiled, progress, staging))
    return "";
  return WhyPlanChanged(compiled, progress, snapshot.catalog);
}

// Fills in the size of the change, and returns its cost as a share of a rebuild's.
double MeasureChange(const Compiled& compiled, const RefreshProgress& progress,
                     const Target& target, Route& route) {
  const auto totals = [](const delta::Stage& stage) {
    return stage.rule == delta::Rule::kRunningTotals;
  };
  const RowCosts costs =
      std::ranges::all_of(compiled.stages, totals) ? kTotalsCosts : kStoredRowCosts;
  double share = 0;
  double cost = 0;
  for (const auto& [id, now] : target.sources) {
    const store::Mark& then = progress.consumed.at(id);
    const auto log = target.logs.find(id);
    const engine::ChangeSize size =
        log != target.logs.end() ? log->second->ChangeBetween(then.snapshot, now.snapshot)
                                 : engine::ChangeSize{now.total_added - then.total_added,
                                                      now.total_removed - then.total_removed};
    if (log != target.logs.end() ? size.empty() : now.version == then.version) continue;
    const InputChange& input = route.inputs.emplace_back(InputChange{id, size.added, size.removed});
    const double rows = Real(std::max({now.rows(), then.rows(), int64_t{1}}));
    share += Real(std::max(input.added, input.removed)) / rows;
    cost += (costs.added * Real(input.added) + costs.removed * Real(input.removed)) / rows;
  }
  route.affected_rows = static_cast<int64_t>(std::min(share, 1.0) * Real(route.source_rows));
  return cost;
}

// What the last incremental refresh cost, as a share of a rebuild, if it says anything of this one.
std::optional<double> MeasuredCost(const RefreshProgress& progress, const Route& route,
                                   double estimate) {
  if (!progress.last_increment || !progress.last_rebuild ||
      progress.rebuilds_in_a_row >= kRebuildsBeforeRetry) {
    return std::nullopt;
  }
  const auto [duration, rows] = *progress.last_increment;
  const double rebuild = Real(progress.last_rebuild->duration) * Real(route.source_rows) /
                         Real(std::max<int64_t>(progress.last_rebuild->rows, 1));
  const double cost = Real(duration) / rebuild;
  // A larger change costs no less than a smaller one did, and a smaller one no more.
  const bool slower =
      cost > kMeasuredMargin && route.affected_rows * 2 >= rows && duration > 100 * kMillisecond;
  const bool faster = cost < 1 && estimate > 1 && route.affected_rows <= rows;
  return slower || faster ? std::optional(cost) : std::nullopt;
}

void ChooseByCost(const RefreshProgress& progress, double estimate, Route& route) {
  if (route.source_rows < kSmallSourceRows) {
    route.reason = "the sources are small";
    return;
  }
  const std::optional<double> measured = MeasuredCost(progress, route, estimate);
  if (measured.value_or(estimate) > 1) route.action = Action::kReinitialize;
  const double percent = 100 * Real(route.affected_rows) / Real(route.source_rows);
  route.reason = fmt::format(
      "{}; applying that {} {:.2g} times a rebuild",
      route.clock_moved ? "the clock moved" : fmt::format("{:.3g}% of the input changed", percent),
      measured ? "last took" : "is estimated at", measured.value_or(estimate));
}

}  // namespace

bool ClockStandsStill(const Compiled& compiled, Instant from, Instant to) {
  return std::ranges::all_of(compiled.clock_readings, [&](const plan::ExprPtr& reading) {
    return plan::Equal(plan::BindClock(reading, from), plan::BindClock(reading, to));
  });
}

Route ChooseRoute(const catalog::Object& table, const Compiled& compiled, const Target& target,
                  const store::Snapshot& snapshot, plan::Staging& staging) {
  const RefreshProgress& progress = snapshot.Progress(table.id);
  const Action usual = compiled.incremental() ? Action::kIncremental : Action::kFull;
  Route route{.action = usual,
              .reason = WhyFromScratch(compiled, progress, target, snapshot, staging)};
  for (const auto& [id, mark] : target.sources) route.source_rows += mark.rows();
  if (!route.reason.empty()) {
    route.from_scratch = true;
    if (progress.data_timestamp) route.action = Action::kReinitialize;
    return route;
  }
  const double estimate = MeasureChange(compiled, progress, target, route);
  route.clock_moved =
      ClockMoved(compiled, *progress.data_timestamp, target.data_timestamp, staging);
  if (route.clock_moved) route.affected_rows = route.source_rows;
  route.gains_columns = progress.fingerprint != compiled.fingerprint;
  if (route.inputs.empty() && !route.clock_moved && route.gains_columns) {
    route.reason = "the new columns are NULL in every row";
  } else if (route.inputs.empty() && !route.clock_moved) {
    route.action = Action::kNoData;
  } else if (!compiled.incremental()) {
    route.reason = compiled.full_reason;
  } else if (table.dynamic()->configured_mode == catalog::RefreshMode::kIncremental) {
    route.reason = "REFRESH_MODE = INCREMENTAL was asked for";
  } else {
    ChooseByCost(progress, estimate, route);
  }
  return route;
}

void RecordTiming(const Route& route, Duration taken, RefreshProgress& progress) {
  if (route.action == Action::kNoData) return;
  if (route.action == Action::kIncremental && !route.from_scratch) {
    progress.last_increment = {taken, route.affected_rows};
    progress.rebuilds_in_a_row = 0;
    return;
  }
  progress.last_rebuild = {std::max<Duration>(taken, 1), route.source_rows};
  progress.rebuilds_in_a_row = route.from_scratch ? 0 : progress.rebuilds_in_a_row + 1;
  if (route.from_scratch) progress.last_increment.reset();
}

}  // namespace firn::refresh
