#pragma once

#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace firn::project {

// Plain data that a template is given.
struct Variable {
  using Null = std::monostate;
  using Integer = __int128;
  using List = std::vector<Variable>;
  using Dictionary = std::vector<std::pair<Variable, Variable>>;  // in the order written

  std::variant<Null, bool, Integer, double, std::string, List, Dictionary> value;
};

// Names are case-sensitive.
using Variables = std::map<std::string, Variable>;

}  // namespace firn::project
