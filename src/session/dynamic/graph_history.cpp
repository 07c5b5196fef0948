#include "refresh/graph_history.h"

#include <algorithm>

#include "plan/build.h"
#include "refresh/history.h"
#include "session/access/visibility.h"
#include "session/dynamic/function_arguments.h"
#include "session/dynamic/table_functions.h"

namespace firn::session {
namespace {

namespace version = refresh::graph_history;

plan::ExprPtr WantedVersions(const plan::Exprs& of, const plan::ConstantArguments& written,
                             StatementContext& context) {
  using namespace plan;
  const FunctionArguments arguments(written, {"AS_OF", "HISTORY_START", "HISTORY_END"}, context);
  const std::optional<Instant> as_of = arguments.Time("AS_OF");
  const std::optional<Instant> start = arguments.Time("HISTORY_START");
  const std::optional<Instant> end = arguments.Time("HISTORY_END");
  if (as_of && start)
    throw Error(ErrorCode::kInvalidValue, "give AS_OF or HISTORY_START, not both",
                written.position);
  if (end && !start)
    throw Error(ErrorCode::kInvalidValue, "HISTORY_END needs HISTORY_START", written.position);

  const ExprPtr current = IsNull(of[version::kValidTo]);
  if (!as_of && !start) return current;
  const auto time = [](Instant instant) { return Constant(refresh::kHistoryTime, instant); };
  const Instant from =
      std::max(as_of ? *as_of : *start, context.now() - refresh::kHistoryRetention);
  Exprs conditions = {Or({current, Compare(op::kGreater, of[version::kValidTo], time(from))})};
  if (const std::optional<Instant> until = as_of ? as_of : end) {
    conditions.push_back(Compare(op::kLessOrEqual, of[version::kValidFrom], time(*until)));
  }
  return And(conditions);
}

plan::ExprPtr InputsUnlessSecret(const plan::Exprs& of, StatementContext& context) {
  using namespace plan;
  Exprs operands{of[version::kTable]};
  for (const catalog::ObjectId id : TablesWithSecrets(context)) operands.push_back(Counter(id));
  const ExprPtr& inputs = of[version::kInputs];
  if (operands.size() == 1) return inputs;
  return If(MakeCall(op::kIn, Type::Boolean(), operands), Null(inputs->type), inputs);
}

}  // namespace

plan::Relation GraphHistory(const plan::ConstantArguments& written, StatementContext& context) {
  const plan::PlanPtr versions = MonitoredRows(refresh::GraphVersions(), version::kTable, context);
  const plan::Exprs of = plan::Refs(versions->columns);
  const plan::PlanPtr rows = plan::MakeFilter(versions, WantedVersions(of, written, context));
  return ProjectNamed(
      plan::MakeSort(rows, {{{of[version::kQualifiedName]}, {of[version::kValidFrom], true}}}),
      {{"NAME", of[version::kName]},
       {"SCHEMA_NAME", of[version::kSchema]},
       {"DATABASE_NAME", of[version::kDatabase]},
       {"QUALIFIED_NAME", of[version::kQualifiedName]},
       {"INPUTS", InputsUnlessSecret(of, context)},
       {"TARGET_LAG_TYPE", of[version::kTargetLagType]},
       {"TARGET_LAG_SEC", WholeSeconds(of[version::kTargetLag])},
       {"QUERY_TEXT", of[version::kQuery]},
       {"VALID_FROM", of[version::kValidFrom]},
       {"VALID_TO", of[version::kValidTo]},
       {"SCHEDULING_STATE", of[version::kSchedulingState]},
       {"ALTER_TRIGGER", of[version::kAlterTrigger]}});
}

}  // namespace firn::session
