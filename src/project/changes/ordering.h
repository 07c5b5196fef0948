#pragma once

#include <vector>

#include "project/changes/definitions.h"

namespace firn::project {

// The kinds of one family cannot share a name: kTable stands for every relation.
sql::ObjectKind FamilyOf(sql::ObjectKind kind);

// Of objects that exist, as opposed to future ones.
bool TransfersOwnership(const sql::Grant& grant);

// Each after those that it needs, and otherwise by kind and then as written. Throws at a cycle.
std::vector<Definition> InOrderOfNeed(std::vector<Definition> definitions);

}  // namespace firn::project
