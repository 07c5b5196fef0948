#pragma once

#include <string>
#include <vector>

#include "session/result.h"

namespace firn::cli {

struct GraphNode {
  enum class Kind { kTable, kView, kDynamicTable };
  Kind kind = Kind::kTable;
  std::string name;
  std::string note;
  std::vector<size_t> inputs;  // places of earlier nodes
};
using GraphNodes = std::vector<GraphNode>;

// From the answer to session::ReadLineage.
GraphNodes NodesOf(const session::Result& lineage);

// Each ends in a line feed unless it is empty. No name can break out of its label.

// Trees that grow from the sources to their readers.
std::string DrawAsText(const GraphNodes& nodes);
std::string DrawAsMermaid(const GraphNodes& nodes);
std::string DrawAsDot(const GraphNodes& nodes);

}  // namespace firn::cli
