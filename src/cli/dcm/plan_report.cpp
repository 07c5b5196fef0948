#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "cli/dcm/line_diff.h"
#include "cli/dcm/reports.h"
#include "cli/output/display_text.h"
#include "cli/output/formats.h"

namespace firn::cli {
namespace {

// The changes, as lines that start with +, -, a mark for what is altered, or a space.
class ChangeWriter {
 public:
  explicit ChangeWriter(char altered) : altered_(altered) {}

  void AddEntity(Node entity) {
    const std::string type = entity["type"].text();
    const char mark = type == "CREATE" ? '+' : type == "DROP" ? '-' : altered_;
    AddLine(mark, 0,
            fmt::format("{} {} {}", type, entity["object_id"]["domain"].text(),
                        entity["object_id"]["fqn"].text()));
    for (const Node change : entity["changes"].items()) {
      // A new object's definition is there to read; what others are given on it is not.
      const std::string collection = change["collection_name"].text();
      if (type == "ALTER" || collection == "grants" || collection == "data_metric_functions")
        AddChange(change, 1);
    }
  }

  const std::string& text() const { return text_; }

 private:
  void AddLine(char mark, size_t depth, std::string_view text) {
    for (const std::string& line : LinesOf(text.empty() ? "\n" : text))
      text_ += fmt::format("{} {:{}}{}\n", mark, "", depth * 4, line);
  }

  void AddChange(Node change, size_t depth) {
    if (change["kind"].text() == "collection") {
      for (const Node item : change["changes"].items())
        AddItem(change["collection_name"].text(), item, depth);
      return;
    }
    const std::string name = change["attribute_name"].text();
    const std::string was = change["prev_value"].text();
    const std::string is = change["value"].text();
    if ((was + is).find('\n') != std::string::npos || (was + is).size() > kLongestPair) {
      AddLine(altered_, depth, name + ":");
      for (const DiffLine& line : DiffLines(was, is)) AddLine(line.mark, depth + 1, line.text);
    } else if (change["prev_value"].missing()) {
      AddLine('+', depth, fmt::format("{}: {}", name, is));
    } else if (change["value"].missing()) {
      AddLine('-', depth, fmt::format("{}: {}", name, was));
    } else {
      AddLine(altered_, depth, fmt::format("{}: {} -> {}", name, was, is));
    }
  }

  void AddItem(std::string noun, Node item, size_t depth) {
    const std::string kind = item["kind"].text();
    const Node id = item["item_id"];
    noun.pop_back();
    std::ranges::replace(noun, '_', ' ');
    std::string line =
        id["desc"].missing() ? noun + " " + id.text() : "grant on " + id["desc"].text();
    std::vector<Node> rest;
    for (const Node change : item["changes"].items()) {
      const std::string name = change["attribute_name"].text();
      if (kind != "added" || name.empty()) {
        rest.push_back(change);
      } else {
        line += fmt::format(", {}: {}", name, change["value"].text());
      }
    }
    AddLine(kind == "added" ? '+' : kind == "removed" ? '-' : altered_, depth, line);
    for (const Node change : rest) AddChange(change, depth + 1);
  }

  static constexpr size_t kLongestPair = 100;
  char altered_;
  std::string text_;
};

std::string SummaryOf(Node document) {
  const std::vector<Node> changes = document["changeset"].items();
  const Node metadata = document["metadata"];
  const auto count = [&](std::string_view type) {
    return std::ranges::count_if(changes,
                                 [&](Node change) { return change["type"].text() == type; });
  };
  const std::string entities =
      fmt::format("{} {}", changes.size(), changes.size() == 1 ? "entity" : "entities");
  if (metadata["command"].text() == "PLAN") {
    if (changes.empty()) return "No changes: the objects match their definitions.";
    return fmt::format("Planned {} ({} to create, {} to alter, {} to drop).", entities,
                       count("CREATE"), count("ALTER"), count("DROP"));
  }
  return fmt::format("{} {} ({} created, {} altered, {} dropped) as {}.",
                     metadata["command"].text() == "PURGE" ? "Purged" : "Deployed", entities,
                     count("CREATE"), count("ALTER"), count("DROP"),
                     metadata["deployment_name"].text());
}

std::string EffectText(Node effect) {
  const std::string action = effect["action"].text();
  const std::string reason = effect["reason"].text();
  std::vector<std::string> columns;
  for (const Node column : effect["lost_columns"].items()) columns.push_back(column.text());
  const std::string loss = "loses its values of " + JoinText(columns, ", ");
  if (action == "DROP") return "is dropped: " + reason;
  if (action == "DROP_COLUMNS") return loss;
  if (action == "FAIL") return "stops working: " + reason;
  if (action == "FREEZE") return "keeps its rows: " + reason;
  return (columns.empty() ? "" : loss + ", and ") + "rebuilds at its next refresh: " + reason;
}

constexpr auto kEffectCounts =
    std::to_array<std::pair<const char*, const char*>>({{"rows_recomputed", "recomputed"},
                                                        {"rows_frozen", "kept frozen"},
                                                        {"rows_thawed", "thawed"},
                                                        {"rows_lost", "lost"}});

std::string PlainEffects(const std::vector<Node>& effects) {
  std::string text = "Effect on data:\n";
  for (const Node effect : effects) {
    text += fmt::format("  {} {}\n", effect["object_id"]["fqn"].text(), EffectText(effect));
    std::vector<std::string> counts;
    for (const auto& [key, words] : kEffectCounts) {
      if (effect[key].number() > 0)
        counts.push_back(fmt::format("{} {}", effect[key].text(), words));
    }
    if (counts.empty()) continue;
    text += fmt::format("      {} {}(s): {}\n", effect["rows"].text(),
                        effect["object_id"]["domain"].text() == "STAGE" ? "file" : "row",
                        JoinText(counts, ", "));
  }
  return text;
}

std::string MarkdownEffects(const std::vector<Node>& effects) {
  session::Result table{
      {{"object", Type::Varchar()}, {"effect", Type::Varchar()}, {"rows", Type::Number()}}};
  for (const auto& [key, words] : kEffectCounts) table.columns.push_back({words, Type::Number()});
  for (const Node effect : effects) {
    Row& row = table.rows.emplace_back(
        Row{effect["object_id"]["fqn"].text(), EffectText(effect), effect["rows"].number()});
    for (const auto& [key, words] : kEffectCounts) row.emplace_back(effect[key].number());
  }
  return "#### Effect on data\n\n" + FormatMarkdown(table, TimeZone::Named("UTC"));
}

// No text inside can close it.
std::string Fenced(const std::string& lines) {
  std::string fence = "```";
  while (lines.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}diff\n{1}{0}\n", fence, lines);
}

}  // namespace

std::string PlanReport(Node document, Markup markup) {
  const bool markdown = markup == Markup::kMarkdown;
  const auto plain = [&](const std::string& text) { return markdown ? MarkdownText(text) : text; };
  std::vector<std::string> parts;
  if (markdown) {
    parts.push_back(fmt::format("### {} of {}\n", document["metadata"]["command"].text(),
                                plain(document["metadata"]["project_name"].text())));
    parts.push_back(SummaryOf(document) + "\n");
  }
  ChangeWriter writer(markdown ? '!' : '~');
  for (const char* type : {"CREATE", "ALTER", "DROP"}) {
    for (const Node entity : document["changeset"].items()) {
      if (entity["type"].text() == type) writer.AddEntity(entity);
    }
  }
  if (!writer.text().empty()) parts.push_back(markdown ? Fenced(writer.text()) : writer.text());
  if (const std::vector<Node> effects = document["data_effects"].items(); !effects.empty())
    parts.push_back(markdown ? MarkdownEffects(effects) : PlainEffects(effects));
  std::string warnings;
  for (const Node warning : document["warnings"].items())
    warnings += fmt::format("{}Warning: {}\n", markdown ? "- " : "", plain(warning.text()));
  if (!warnings.empty()) parts.push_back(warnings);
  if (document["data_loss"].text() == "true" && document["metadata"]["command"].text() == "PLAN") {
    parts.push_back(
        fmt::format("{0}This plan drops data or thaws frozen rows.{0}\n", markdown ? "**" : ""));
  }
  if (!markdown) parts.push_back(SummaryOf(document) + "\n");
  return Printable(JoinText(parts, "\n"));
}

}  // namespace firn::cli
