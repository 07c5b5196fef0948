#pragma once

#include <vector>

#include "store/channel.h"
#include "store/table_state.h"

namespace firn::store {

// An insertion that met values too large for some narrow fields, and so wrote wrong rows.
struct Overflow {
  std::vector<FieldId> fields;
  int64_t first_new_id = 0;  // of the rows that it numbered
  plan::PlanPtr kept_ids;    // of the others, if any; over physical tables
};

// Replaces the generation's physical tables by copies that lack those rows, and in which those
// fields have their full width.
Generation UndoAndWiden(const Generation& generation, const Overflow& overflow, Channel& channel);

}  // namespace firn::store
