#include "session/dynamic/facts.h"

#include "refresh/status.h"
#include "session/access/visibility.h"

namespace firn::session::fact {
namespace {

const store::RefreshProgress& ProgressOf(const Subject& subject) {
  return subject.context.transaction().snapshot().Progress(subject.object.id);
}

template <typename Item>
Value IfAny(const std::optional<Item>& item) {
  return item ? Value(*item) : Value();
}

}  // namespace

Suspensions CurrentSuspensions(StatementContext& context) {
  return refresh::Suspensions(*context.pipelines().GraphOf(context.catalog()),
                              context.transaction().snapshot());
}

Fact SchedulingState(const Suspensions& suspensions) {
  return [&](const Subject& subject) {
    return suspensions.contains(subject.object.id) ? "SUSPENDED" : "ACTIVE";
  };
}

Fact LastSuspendedOn(const Suspensions& suspensions) {
  return [&](const Subject& subject) {
    const auto found = suspensions.find(subject.object.id);
    return found != suspensions.end() ? Value(found->second.since)
                                      : IfAny(ProgressOf(subject).suspended_on);
  };
}

Value TargetLag(const Subject& subject) {
  return IfAny(refresh::TargetLagText(*subject.object.dynamic()));
}

Value RefreshMode(const Subject& subject) {
  return std::string(
      refresh::ResolvedMode(*subject.object.dynamic(), ProgressOf(subject).full_reason));
}

Value RefreshModeReason(const Subject& subject) {
  const std::string& reason = ProgressOf(subject).full_reason;
  const bool automatic = subject.object.dynamic()->configured_mode == catalog::RefreshMode::kAuto;
  if (!automatic || reason.empty() || !MayReadDefinition(subject.object, subject.context))
    return {};
  return "FULL was selected because " + (HoldsSecrets(subject.object, subject.context)
                                             ? "of its query or a secure object"
                                             : reason);
}

Value DataTimestamp(const Subject& subject) {
  StatementContext& context = subject.context;
  return IfAny(
      context.pipelines().DataTimestamp(subject.object.id, context.transaction().snapshot()));
}

}  // namespace firn::session::fact
