#include "project/render/yaml.h"

#include <fmt/core.h>
#include <re2/re2.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/utf8.h"
#include "project/jinja/operators.h"
#include "project/jinja/strings.h"
#include "project/source/files.h"

namespace firn::project {
namespace {

constexpr size_t kMaxYamlValues = 500'000;
constexpr size_t kYamlBytesPerValue = 64;
constexpr int kMaxYamlDepth = 50;

// Without its sign and underscores. Colons separate digits of base 60.
std::vector<std::string> NumberParts(std::string text) {
  std::erase(text, '_');
  std::istringstream stream(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, ':');) parts.push_back(part);
  return parts;
}

Variable YamlInteger(const std::string& text) {
  const std::vector<std::string> parts = NumberParts(text);
  Variable::Integer value = 0;
  for (const std::string& part : parts) {
    const bool octal = parts.size() == 1 && part[0] == '0' && jinja::IsDigit(part[1]);
    value = jinja::CheckedAdd(jinja::CheckedMultiply(value, 60),
                              jinja::ParseInteger(part, octal ? 8 : 0).value_or(0));
  }
  return {text.starts_with('-') ? -value : value};
}

Variable YamlReal(const std::string& text) {
  double value = 0;
  for (const std::string& part : NumberParts(text)) {
    const bool word = part[0] == '.' && jinja::IsLetter(part[1]);
    value = value * 60 + jinja::ParseReal(part.substr(word ? 1 : 0)).value_or(0);
  }
  return {text.starts_with('-') ? -value : value};
}

Variable PlainScalar(const std::string& text) {
  static const RE2 yes("yes|Yes|YES|true|True|TRUE|on|On|ON");
  static const RE2 no("no|No|NO|false|False|FALSE|off|Off|OFF");
  static const RE2 integer("[-+]?(0b[01_]+|0[0-7_]*|0x[[:xdigit:]_]+|[1-9][0-9_]*(:[0-5]?[0-9])*)");
  static const RE2 real(
      R"(([-+]?\d[\d_]*\.|\.\d)[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)"
      R"(|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))");
  if (RE2::FullMatch(text, yes)) return {true};
  if (RE2::FullMatch(text, no)) return {false};
  if (RE2::FullMatch(text, integer)) return YamlInteger(text);
  return RE2::FullMatch(text, real) ? YamlReal(text) : Variable{text};
}

// yaml-cpp's tag is "?" for a plain scalar and "!" for a quoted one.
Variable TaggedScalar(const std::string& tag, const std::string& text) {
  const std::string standard = "tag:yaml.org,2002:";
  if (tag == "!" || tag == standard + "str") return {text};
  if (tag == standard + "null") return {};
  Variable plain = PlainScalar(text);
  const auto* integer = std::get_if<Variable::Integer>(&plain.value);
  if (tag == standard + "float" && integer != nullptr) return {static_cast<double>(*integer)};
  if (tag == "?" || (tag == standard + "int" && integer != nullptr) ||
      (tag == standard + "float" && std::holds_alternative<double>(plain.value)) ||
      (tag == standard + "bool" && std::holds_alternative<bool>(plain.value)))
    return plain;
  throw jinja::Fault(fmt::format("'{}' cannot be read with the tag {}", text, tag));
}

class YamlBuilder : public YAML::EventHandler {
 public:
  YamlNode::Shared root() const { return root_; }
  int line() const { return line_; }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An empty value is marked at whatever follows it.
    if (open_.empty() || !open_.back().key) line_ = mark.line + 1;
    Finish({.line = line_}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    line_ = mark.line + 1;
    if (!anchors_.contains(anchor)) throw jinja::Fault("this alias refers to what contains it");
    Add(anchors_[anchor]);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    line_ = mark.line + 1;
    if (!IsValidUtf8(text)) throw jinja::Fault("write this escape as \\u and four digits");
    Finish({.line = line_,
            .text = text,
            .scalar = TaggedScalar(tag, text),
            .values = 1 + text.size() / kYamlBytesPerValue},
           anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Start(YamlNode::Kind::kList, mark, anchor);
  }
  void OnSequenceEnd() override { End(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Start(YamlNode::Kind::kMap, mark, anchor);
  }
  void OnMapEnd() override { End(); }

 private:
  struct Open {
    YamlNode node;
    YAML::anchor_t anchor = 0;
    YamlNode::Shared key;                  // that awaits its value
    std::map<std::string, int> key_lines;  // by Identity
    std::vector<YamlNode::Shared> merged;  // the first prevails
  };

  static std::string Identity(const YamlNode& key) {
    return std::to_string(key.scalar.value.index()) + key.text;
  }

  static void CheckSize(size_t values, size_t depth) {
    if (depth > kMaxYamlDepth)
      throw jinja::Fault(fmt::format("this is nested more than {} levels deep", kMaxYamlDepth));
    if (values > kMaxYamlValues) {
      throw jinja::Fault(fmt::format("with its aliases written out, this has more than {} values",
                                     kMaxYamlValues));
    }
  }

  void Start(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    line_ = mark.line + 1;
    open_.push_back({{kind, line_}, anchor});
    CheckSize(0, open_.size());
  }

  void End() {
    Open open = std::move(open_.back());
    open_.pop_back();
    if (!open.merged.empty()) Merge(open);
    Finish(std::move(open.node), open.anchor);
  }

  static void Merge(Open& open) {
    auto& entries = open.node.entries;
    std::ranges::reverse(open.merged);
    open.merged.push_back(
        std::make_shared<YamlNode>(YamlNode{.entries = std::exchange(entries, {})}));
    std::map<std::string, size_t> places;
    for (const YamlNode::Shared& map : open.merged) {
      for (const auto& entry : map->entries) {
        const auto [place, is_new] = places.emplace(Identity(*entry.first), entries.size());
        (is_new ? entries.emplace_back() : entries[place->second]) = entry;
      }
    }
  }

  void Finish(YamlNode node, YAML::anchor_t anchor) {
    const auto shared = std::make_shared<const YamlNode>(std::move(node));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = shared;
    Add(shared);
  }

  void Add(const YamlNode::Shared& node) {
    if (open_.empty()) {
      if (root_ && node->is_null()) return;
      line_ = node->line;
      if (root_) throw jinja::Fault("a second YAML document starts here");
      root_ = node;
      return;
    }
    Open& open = open_.back();
    open.node.values += node->values;
    open.node.depth = std::max(open.node.depth, node->depth + 1);
    CheckSize(open.node.values, open.node.depth);
    if (open.node.kind == YamlNode::Kind::kList) return open.node.items.push_back(node);
    if (!open.key) return AddKey(open, node);
    const YamlNode::Shared key = std::exchange(open.key, nullptr);
    if (key->text != "<<") return open.node.entries.push_back({key, node});
    for (const auto& map : node->kind == YamlNode::Kind::kList ? node->items : std::vector{node}) {
      if (map->kind != YamlNode::Kind::kMap) throw jinja::Fault("only a map can be merged with <<");
      open.merged.push_back(map);
    }
  }

  static void AddKey(Open& open, const YamlNode::Shared& key) {
    if (key->kind != YamlNode::Kind::kScalar)
      throw jinja::Fault("a key must be a name; put quotes around a value that starts with {{");
    const auto [first, is_new] = open.key_lines.emplace(Identity(*key), key->line);
    if (!is_new && key->text != "<<") {
      throw jinja::Fault(
          fmt::format("the key '{}' already appears at line {}", key->text, first->second));
    }
    open.key = key;
  }

  std::vector<Open> open_;
  std::map<YAML::anchor_t, YamlNode::Shared> anchors_;
  YamlNode::Shared root_;
  int line_ = 0;
};

}  // namespace

Variable YamlNode::ToVariable() const {
  if (kind == Kind::kScalar) return scalar;
  if (kind == Kind::kList) {
    Variable::List list;
    for (const Shared& item : items) list.push_back(item->ToVariable());
    return {std::move(list)};
  }
  Variable::Dictionary dictionary;
  for (const auto& [key, value] : entries) dictionary.push_back({key->scalar, value->ToVariable()});
  return {std::move(dictionary)};
}

YamlNode::Shared ParseYaml(std::string_view path, std::string_view text) {
  std::istringstream stream{std::string(text)};
  YamlBuilder builder;
  try {
    YAML::Parser parser(stream);
    // At a stray comma yaml-cpp gives empty documents without end.
    constexpr int kMaxDocuments = 8;
    for (int count = 0; parser.HandleNextDocument(builder); ++count)
      if (count == kMaxDocuments) throw jinja::Fault("this is not valid YAML");
  } catch (const YAML::Exception& error) {
    throw FileError(path, error.mark.line + 1, "this is not valid YAML: " + error.msg);
  } catch (const jinja::Fault& fault) {
    throw FileError(path, builder.line(), fault.what());
  }
  return builder.root() ? builder.root() : std::make_shared<YamlNode>();
}

}  // namespace firn::project
