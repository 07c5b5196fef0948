#include "base/suggestion.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace firn {
namespace {

// Comparing two words takes the product of their lengths.
constexpr size_t kLongestCompared = 255;

// Edit distance in which swapping two neighbours is one edit.
size_t Distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> current(b.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], before[j - 2] + 1);
      }
    }
  }
  return current.back();
}

}  // namespace

std::string DidYouMean(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string folded = AsciiUpper(word);
  size_t limit = std::min<size_t>(word.size() / 3, 3) + 1;
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    if (std::max(word.size(), candidate.size()) > kLongestCompared) continue;
    const size_t distance = Distance(folded, AsciiUpper(candidate));
    if (distance < limit) {
      limit = distance;
      best = &candidate;
    }
  }
  return best != nullptr ? "; did you mean " + *best + "?" : "";
}

}  // namespace firn
