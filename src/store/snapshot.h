#pragma once

#include <memory>
#include <vector>

#include "catalog/catalog.h"
#include "store/refresh_progress.h"
#include "store/table_state.h"
#include "store/tick_log.h"

namespace firn::store {

// Everything but rows, as of one commit. Like a Catalog, it is cheap to copy.
class Snapshot {
 public:
  Snapshot();

  int64_t commit = 0;
  catalog::Catalog catalog;
  // The last commit that the engine has, and the rows of those after it; null if there are none.
  int64_t engine_commit = 0;
  std::shared_ptr<const TickRows> ticks;

  // Null if there is none.
  const TableState* FindTable(TableId id) const;
  const RefreshProgress* FindProgress(TableId id) const;
  const StreamOffset* FindOffset(catalog::ObjectId stream) const;

  const TableState& Table(TableId id) const;
  // Of a table that has none yet, it is empty.
  const RefreshProgress& Progress(TableId id) const;
  std::vector<TableId> TableIds() const;

  // An empty value erases.
  void SetTable(TableId id, std::optional<TableState> state);
  void SetProgress(TableId id, std::optional<RefreshProgress> progress);
  void SetOffset(catalog::ObjectId stream, std::optional<StreamOffset> offset);

 private:
  struct Maps;
  std::shared_ptr<const Maps> maps_;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

}  // namespace firn::store
