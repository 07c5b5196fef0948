#include <memory>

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
