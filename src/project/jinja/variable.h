#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace firn::project {

// Plain data that a template is given.
struct Variable {
  using Null = std::monostate;
  using Integer = __int128;
  using List = std::vector<Variable>;
  struct Entry;
  using Dictionary = std::vector<Entry>;  // in the order written

  std::variant<Null, bool, Integer, double, std::string, List, Dictionary> value;
};

struct Variable::Entry {
  Variable key;
  Variable value;
};

// Names are case-sensitive.
using Variables = std::map<std::string, Variable>;

}  // namespace firn::project
