#include "store/widening.h"

#include <algorithm>

#include "plan/build.h"
#include "store/layout.h"
#include "store/store.h"

namespace firn::store {

using namespace plan;

Generation UndoAndWiden(const Generation& generation, const Overflow& overflow, Channel& channel) {
  Generation copy = {.id = channel.store().NewId(),
                     .first_version = generation.first_version,
                     .fields = generation.fields,
                     .narrow = generation.narrow};
  for (const FieldId field : overflow.fields) std::erase(copy.narrow, field);
  engine::Connection& connection = channel.connection();
  CreateTables(connection, copy, engine::Lifetime::kDurable);

  const Fields live = StoredFields(generation);
  PlanPtr rows = ReadWhole(*MakeScan(0, live), generation, false);
  const Column id = rows->columns[generation.fields.size()];
  rows = MakeFilter(rows, Compare(op::kLess, Ref(id), Counter(overflow.first_new_id)));
  if (overflow.kept_ids) rows = MatchIds(Join::Kind::kAnti, rows, id, overflow.kept_ids);
  connection.Insert(LiveTable(copy), FieldNames(IdsOf(live)), rows);

  const Fields removed = Concat(live, {kRemovedIn});
  connection.Insert(RemovedTable(copy), FieldNames(IdsOf(removed)),
                    ReadWhole(*MakeScan(0, removed), generation, true));
  DropTables(connection, generation);
  return copy;
}

}  // namespace firn::store
