#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace firn::cli {

struct DiffLine {
  char mark = ' ';  // or + or -
  std::string text;
};

std::vector<std::string> LinesOf(std::string_view text);

// The lines that differ and a few around them, with "..." for each run that is left out.
std::vector<DiffLine> DiffLines(std::string_view before, std::string_view after);

}  // namespace firn::cli
