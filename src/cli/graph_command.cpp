#include <memory>

#include "base/json/json.h"
#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/output/graph_drawing.h"
#include "cli/output/streams.h"

namespace firn::cli {
namespace {

struct GraphFlags {
  ClientFlags client;
  std::string format = "text";
};

GraphNodes NodesOf(const session::Result& lineage) {
  using enum GraphNode::Kind;
  GraphNodes nodes;
  for (const Row& row : lineage.rows) {
    const std::string& kind = row.at(1).text();
    GraphNode node{kind == "TABLE"  ? kTable
                   : kind == "VIEW" ? kView
                                    : kDynamicTable,
                   row.at(0).text(), row.at(2).text()};
    for (const std::string_view place : json::ElementsOf(row.at(3).text())) {
      node.inputs.push_back(std::stoul(std::string(place)));
      FIRN_CHECK(node.inputs.back() < nodes.size());
    }
    nodes.push_back(std::move(node));
  }
  return nodes;
}

int RunGraph(const GraphFlags& flags) {
  const GraphNodes nodes =
      NodesOf(OpenClientOfExistingFolder(flags.client)->Perform(session::ReadLineage{}));
  if (nodes.empty()) WriteDiagnostic("firn: there are no dynamic tables");
  const auto draw = flags.format == "text"  ? DrawAsText
                    : flags.format == "dot" ? DrawAsDot
                                            : DrawAsMermaid;
  WriteOutput(draw(nodes));
  return 0;
}

}  // namespace

void AddGraphCommand(Command& root) {
  auto flags = std::make_shared<GraphFlags>();
  Command command = root.AddSubcommand("graph", "Draw the dynamic tables and all that they read");
  command.AddChoice({"--format", "text|mermaid|dot", "How the graph is drawn (default: text)"},
                    {"text", "mermaid", "dot"}, flags->format);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunGraph(*flags); });
}

}  // namespace firn::cli
