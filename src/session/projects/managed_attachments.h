#pragma once

#include <functional>
#include <set>
#include <vector>

#include "project/changes/definitions.h"
#include "session/statement_context.h"

namespace firn::session {

// The data metric functions that a project's definitions attach. Others are left alone.
class ManagedAttachments {
 public:
  ManagedAttachments(std::set<catalog::ManagedAttachment> before, StatementContext& context)
      : before_(std::move(before)), context_(context) {}

  // An attachment holds on to its function and columns, which the definitions may drop. So those
  // that they cannot mean are detached before anything else.
  void DetachUndefined(const std::vector<project::Definition>& definitions);
  void Make(const sql::AttachMetric& attach);
  // For what the definition of a table or view has attached by itself.
  void NoteOwn(const project::Definition& definition, const catalog::Object& relation);
  // Detaches what has not been made again, and gives what is managed from now on.
  std::set<catalog::ManagedAttachment> Settle();

 private:
  void DetachIf(const std::function<bool(catalog::ObjectId, const catalog::MetricCall&)>& unwanted);

  std::set<catalog::ManagedAttachment> before_;
  StatementContext& context_;
  std::set<catalog::ManagedAttachment> made_;
};

}  // namespace firn::session
