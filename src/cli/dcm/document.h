#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json/json.h"

namespace firn::cli {

// A part of a canonical JSON document, which must outlive it. A missing part reads as empty.
class Node {
 public:
  explicit Node(std::string_view json) : json_(json) {}

  Node operator[](std::string_view key) const {
    return Node(json::Field(json_, key).value_or(json::kNull));
  }
  std::vector<Node> items() const {
    std::vector<Node> nodes;
    for (const std::string_view element : json::ElementsOf(json_)) nodes.emplace_back(element);
    return nodes;
  }
  bool missing() const { return json_ == json::kNull; }
  std::string text() const { return missing() ? "" : json::ToText(json_); }
  int64_t number() const { return missing() ? 0 : std::stoll(text()); }
  std::string_view json() const { return json_; }

 private:
  std::string_view json_;
};

}  // namespace firn::cli
