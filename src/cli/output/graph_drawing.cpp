#include "cli/output/graph_drawing.h"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "base/error.h"
#include "base/json/json.h"
#include "cli/output/display_text.h"

namespace firn::cli {
namespace {

std::string OnOneLine(std::string_view name) {
  std::string line;
  for (const char c : Printable(name)) line += c == '\n' ? "\\n" : std::string(1, c);
  return line;
}

std::string MermaidLabel(std::string_view text) {
  constexpr std::string_view kSpecial = "\"#&<>`\\%$*:;";
  std::string label;
  for (const char c : OnOneLine(text)) {
    label += kSpecial.find(c) != kSpecial.npos ? fmt::format("#{};", int{c}) : std::string(1, c);
  }
  return label;
}

std::string DotLabel(std::string_view text) {
  std::string label;
  for (const char c : OnOneLine(text)) {
    if (c == '"' || c == '\\') label += '\\';
    label += c == '&' ? "&amp;" : std::string(1, c);
  }
  return label;
}

class TreeDrawing {
 public:
  explicit TreeDrawing(const GraphNodes& nodes)
      : nodes_(nodes), readers_(nodes.size()), drawn_(nodes.size()) {
    for (size_t i = 0; i < nodes.size(); ++i) {
      for (const size_t input : nodes[i].inputs) readers_[input].push_back(i);
    }
  }

  std::string Draw(size_t place, const std::string& indent) {
    const GraphNode& node = nodes_[place];
    if (drawn_[place]) return OnOneLine(node.name) + " (see above)\n";
    drawn_[place] = true;
    std::string text = fmt::format("{} ({})\n", OnOneLine(node.name), node.note);
    for (const size_t reader : readers_[place]) {
      const bool last = reader == readers_[place].back();
      text += indent + (last ? "└─> " : "├─> ") + Draw(reader, indent + (last ? "    " : "│   "));
    }
    return text;
  }

 private:
  const GraphNodes& nodes_;
  std::vector<std::vector<size_t>> readers_;
  std::vector<bool> drawn_;
};

}  // namespace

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

std::string DrawAsText(const GraphNodes& nodes) {
  TreeDrawing drawing(nodes);
  std::string text;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].inputs.empty()) text += drawing.Draw(i, "");
  }
  return text;
}

std::string DrawAsMermaid(const GraphNodes& nodes) {
  constexpr std::array kOpen = {"[(", "([", "["};
  constexpr std::array kClose = {")]", "])", "]"};
  std::string text = "flowchart LR\n";
  for (size_t i = 0; i < nodes.size(); ++i) {
    const auto kind = static_cast<size_t>(nodes[i].kind);
    text += fmt::format("  n{}{}\"{}<br>{}\"{}\n", i, kOpen.at(kind), MermaidLabel(nodes[i].name),
                        MermaidLabel(nodes[i].note), kClose.at(kind));
    for (const size_t input : nodes[i].inputs) text += fmt::format("  n{} --> n{}\n", input, i);
  }
  return text;
}

std::string DrawAsDot(const GraphNodes& nodes) {
  constexpr std::array kShapes = {"cylinder", "ellipse", "box"};
  std::string text = "digraph firn {\n  rankdir=LR;\n";
  for (size_t i = 0; i < nodes.size(); ++i) {
    text += fmt::format("  n{} [shape={}, label=\"{}\\n{}\"];\n", i,
                        kShapes.at(static_cast<size_t>(nodes[i].kind)), DotLabel(nodes[i].name),
                        DotLabel(nodes[i].note));
    for (const size_t input : nodes[i].inputs) text += fmt::format("  n{} -> n{};\n", input, i);
  }
  return text + "}\n";
}

}  // namespace firn::cli
