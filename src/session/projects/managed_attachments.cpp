#include "session/projects/managed_attachments.h"

#include <algorithm>
#include <map>

#include "session/quality/attachments.h"

namespace firn::session {
namespace {

using catalog::MetricCall;
using catalog::ObjectId;

// The function's name may be partial.
bool MayMean(const sql::MetricBinding& binding, const MetricCall& call) {
  const catalog::Name name = project::PartsOf(binding.function);
  return name.size() <= call.function.size() &&
         std::equal(name.rbegin(), name.rend(), call.function.rbegin()) &&
         std::ranges::equal(binding.columns, call.columns, {}, &sql::Identifier::name);
}

}  // namespace

void ManagedAttachments::DetachIf(
    const std::function<bool(ObjectId, const MetricCall&)>& unwanted) {
  for (const auto& [relation, key] : before_) {
    if (!context_.catalog().IsLive(relation)) continue;
    const std::vector<catalog::AttachedMetric> metrics = context_.catalog().Get(relation).metrics;
    for (const catalog::AttachedMetric& metric : metrics) {
      if (ToString(metric.call) == key && unwanted(relation, metric.call))
        Detach({relation, metric.call}, context_);
    }
  }
}

void ManagedAttachments::DetachUndefined(const std::vector<project::Definition>& definitions) {
  std::multimap<ObjectId, const sql::MetricBinding*> written;
  for (const project::Definition& definition : definitions) {
    for (const sql::MetricBinding& binding : project::MetricsOf(definition)) {
      const sql::ObjectName& name = definition.attach ? definition.attach->name : definition.name;
      const catalog::Object* relation =
          context_.catalog().TryResolve(catalog::NameSpace::kRelation, project::PartsOf(name), {});
      if (relation != nullptr) written.emplace(relation->id, &binding);
    }
  }
  DetachIf([&](ObjectId relation, const MetricCall& call) {
    const auto [first, last] = written.equal_range(relation);
    return std::none_of(first, last,
                        [&](const auto& entry) { return MayMean(*entry.second, call); });
  });
}

void ManagedAttachments::Make(const sql::AttachMetric& attach) {
  const AttachmentKey key = Attach(attach, context_);
  if (!made_.insert({key.relation, ToString(key.call)}).second)
    throw Error(ErrorCode::kAlreadyExists, ToString(key.call) + " is attached twice");
}

void ManagedAttachments::NoteOwn(const project::Definition& definition,
                                 const catalog::Object& relation) {
  for (const sql::MetricBinding& binding : project::MetricsOf(definition)) {
    for (const catalog::AttachedMetric& metric : relation.metrics) {
      if (MayMean(binding, metric.call)) made_.insert({relation.id, ToString(metric.call)});
    }
  }
}

std::set<catalog::ManagedAttachment> ManagedAttachments::Settle() {
  DetachIf([&](ObjectId relation, const MetricCall& call) {
    return !made_.contains({relation, ToString(call)});
  });
  return made_;
}

}  // namespace firn::session
