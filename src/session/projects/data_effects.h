#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "project/changes/change_set.h"
#include "session/statement_context.h"

namespace firn::session {

// What a deployment means for the rows of one table, or the files of one stage.
struct DataEffect {
  enum class Action { kDrop, kDropColumns, kRebuild, kFreeze, kFail };
  catalog::ObjectId object = 0;
  Action action = Action::kDrop;
  std::string reason;
  int64_t rows = 0;
  int64_t recomputed = 0;  // by the next refresh
  int64_t frozen = 0;      // afterwards
  int64_t thawed = 0;
  int64_t lost = 0;  // whole rows, or their values in `lost_columns`
  std::vector<std::string> lost_columns;

  bool destroys() const { return lost > 0 || thawed > 0; }
};

// Of the changes that the open transaction has made, on all that they drop and on any other object
// that the session may see.
std::vector<DataEffect> DataEffectsOf(const project::ChangeSet& changes, StatementContext& context);

std::string DataEffectsJson(const std::vector<DataEffect>& effects, const catalog::Catalog& after);

// Throws kDataLoss, naming what would be destroyed, if anything would.
void RefuseDataLoss(const std::vector<DataEffect>& effects, const catalog::Catalog& after);

}  // namespace firn::session
