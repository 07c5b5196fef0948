#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "project/jinja/variable.h"

namespace firn::project {

// Aliases share a node, and merge keys (<<) have been applied.
struct YamlNode {
  enum class Kind { kScalar, kList, kMap };
  using Shared = std::shared_ptr<const YamlNode>;

  bool is_null() const { return kind == Kind::kScalar && scalar.value.index() == 0; }
  Variable ToVariable() const;

  Kind kind = Kind::kScalar;
  int line = 0;
  std::string text;  // a scalar as written, without its quotes
  Variable scalar;
  std::vector<Shared> items;
  std::vector<std::pair<Shared, Shared>> entries;  // the keys are scalars
  // With aliases written out. Long text counts as many values.
  size_t values = 1;
  int depth = 1;
};

// One document, with its scalars typed by YAML 1.1 as PyYAML does it, except that dates stay text.
// Refuses duplicate keys and what is too large or too deep. `path` is for errors.
YamlNode::Shared ParseYaml(std::string_view path, std::string_view text);

}  // namespace firn::project
