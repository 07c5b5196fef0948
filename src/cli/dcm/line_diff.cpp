#include "cli/dcm/line_diff.h"

#include <algorithm>
#include <span>

namespace firn::cli {
namespace {

using LineSpan = std::span<const std::string>;

// By the longest common subsequence. Texts too large for that are replaced whole.
void AppendEdits(LineSpan before, LineSpan after, std::vector<DiffLine>& edits) {
  constexpr size_t kMostCells = 4'000'000;
  size_t i = 0;
  size_t j = 0;
  if (before.size() * after.size() <= kMostCells) {
    std::vector common(before.size() + 1, std::vector<int>(after.size() + 1));
    for (size_t a = before.size(); a-- > 0;) {
      for (size_t b = after.size(); b-- > 0;) {
        common[a][b] = before[a] == after[b] ? common[a + 1][b + 1] + 1
                                             : std::max(common[a + 1][b], common[a][b + 1]);
      }
    }
    while (i < before.size() && j < after.size()) {
      if (before[i] == after[j]) {
        edits.push_back({' ', after[j++]});
        ++i;
      } else if (common[i + 1][j] >= common[i][j + 1]) {
        edits.push_back({'-', before[i++]});
      } else {
        edits.push_back({'+', after[j++]});
      }
    }
  }
  for (const std::string& line : before.subspan(i)) edits.push_back({'-', line});
  for (const std::string& line : after.subspan(j)) edits.push_back({'+', line});
}

}  // namespace

std::vector<std::string> LinesOf(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::vector<DiffLine> DiffLines(std::string_view before, std::string_view after) {
  constexpr size_t kContext = 2;
  std::vector<DiffLine> edits;
  AppendEdits(LinesOf(before), LinesOf(after), edits);
  std::vector<DiffLine> shown;
  bool skipping = false;
  for (size_t i = 0; i < edits.size(); ++i) {
    const size_t first = i - std::min(i, kContext);
    const auto near =
        std::span(edits).subspan(first, std::min(i + kContext + 1, edits.size()) - first);
    const bool wanted =
        std::ranges::any_of(near, [](const DiffLine& line) { return line.mark != ' '; });
    if (wanted || !skipping) shown.push_back(wanted ? edits[i] : DiffLine{' ', "..."});
    skipping = !wanted;
  }
  return shown;
}

}  // namespace firn::cli
