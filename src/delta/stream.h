#pragma once

#include <vector>

#include "plan/plan.h"

namespace firn::delta {

// A plan of scans, filters, projections, joins, unions and flattens, in which every row carries
// what tells it from all others: the ids of the rows that it was made from.
struct Stream {
  plan::PlanPtr plan;
  // COUNTER columns of the plan. Some are NULL in a padded row or a union's, but never all.
  plan::Columns identity;
  std::vector<Stream> inputs;  // of the plan's top operator
};

// Adds the identity to every operator. A union's begins with the number of the branch.
Stream MakeStream(const plan::PlanPtr& plan);

// The same without any identity.
Stream MakeValueStream(const plan::PlanPtr& plan);

bool ContainsJoin(const Stream& stream);

}  // namespace firn::delta
