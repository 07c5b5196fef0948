#pragma once

#include <string>
#include <vector>

#include "refresh/pipelines.h"

namespace firn::refresh {

// Throws if the table has a shorter lag than one upstream of it. Its readers only get a warning, so
// that the lags of a pipeline can be raised in the order in which it is built.
void CheckLags(ObjectId table, const Graph& graph, Position position);

// Sentences on what the table's author is unlikely to have meant.
std::vector<std::string> Warnings(ObjectId table, const catalog::Catalog& catalog,
                                  Pipelines& pipelines, plan::Staging& staging);

}  // namespace firn::refresh
