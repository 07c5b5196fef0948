#include "project/render/manifest.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "base/text.h"
#include "project/jinja/strings.h"
#include "project/jinja/syntax.h"
#include "project/render/yaml.h"

namespace firn::project {
namespace {

[[noreturn]] void FailInManifest(const YamlNode& node, std::string_view cause) {
  throw FileError(kManifestPath, node.line, cause);
}

// An empty value counts as an empty map.
const auto& EntriesOf(const YamlNode& node, std::string_view what) {
  if (node.kind != YamlNode::Kind::kMap && !node.is_null())
    FailInManifest(node, fmt::format("{} must be a map of `key: value` lines", what));
  return node.entries;
}

// A map with fixed keys.
class ManifestSection {
 public:
  ManifestSection(const YamlNode& node, std::string what) : node_(node), what_(std::move(what)) {
    EntriesOf(node, what_);
  }

  void AllowOnly(const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : node_.entries) {
      if (std::ranges::count(keys, key->text) > 0) continue;
      const std::string guess = DidYouMean(key->text, keys);
      FailInManifest(*key,
                     fmt::format("{} has the unknown key '{}'{}", what_, key->text,
                                 guess.empty() ? "; it takes " + JoinText(keys, ", ") : guess));
    }
  }

  // Null if it is left out.
  const YamlNode& operator[](std::string_view name) const {
    static const YamlNode absent;
    for (const auto& [key, value] : node_.entries)
      if (key->text == name) return *value;
    return absent;
  }

  std::string Optional(std::string_view name) const {
    const YamlNode& value = (*this)[name];
    if (value.kind != YamlNode::Kind::kScalar)
      FailInManifest(value, fmt::format("{} must be a single value", name));
    return value.text;
  }

  std::string Required(std::string_view name) const {
    std::string text = Optional(name);
    if (text.empty()) FailInManifest(node_, fmt::format("{} lacks {}", what_, name));
    return text;
  }

 private:
  const YamlNode& node_;
  std::string what_;
};

void CheckVariableName(const YamlNode& name) {
  if (name.text == jinja::kReservedName)
    FailInManifest(name, fmt::format("the name '{}' is reserved", name.text));
  if (jinja::IsIdentifier(name.text)) return;
  FailInManifest(name,
                 fmt::format("'{}' cannot name a variable; use letters, digits and _", name.text));
}

Variables ReadManifestVariables(const YamlNode& node, std::string_view what) {
  Variables variables;
  for (const auto& [name, value] : EntriesOf(node, what)) {
    CheckVariableName(*name);
    variables[name->text] = value->ToVariable();
  }
  return variables;
}

// `taken` are the names of the other list.
std::vector<std::string> ReadEnvironmentNames(const YamlNode& node,
                                              const std::vector<std::string>& taken) {
  constexpr std::string_view kForm = "expected a list of lines like `- NAME:`, without values";
  if (node.kind != YamlNode::Kind::kList && !node.is_null()) FailInManifest(node, kForm);
  std::vector<std::string> names;
  for (const YamlNode::Shared& item : node.items) {
    const bool keyed = item->entries.size() == 1 && item->entries[0].second->is_null();
    const YamlNode& name = keyed ? *item->entries[0].first : *item;
    if (name.kind != YamlNode::Kind::kScalar) FailInManifest(name, kForm);
    CheckVariableName(name);
    if (std::ranges::count(names, name.text) + std::ranges::count(taken, name.text) > 0)
      FailInManifest(name, fmt::format("'{}' is declared twice", name.text));
    names.push_back(name.text);
  }
  return names;
}

void ReadTemplating(const YamlNode& node, Manifest& manifest) {
  const ManifestSection section(node, "templating");
  section.AllowOnly({"defaults", "configurations", "env_vars", "env_secrets"});
  manifest.defaults = ReadManifestVariables(section["defaults"], "defaults");
  for (const auto& [name, value] : EntriesOf(section["configurations"], "configurations")) {
    const std::string what = fmt::format("the configuration '{}'", name->text);
    if (!manifest.configurations
             .emplace(AsciiUpper(name->text), ReadManifestVariables(*value, what))
             .second)
      FailInManifest(*name, what + " appears twice; case does not count");
  }
  manifest.env_vars = ReadEnvironmentNames(section["env_vars"], {});
  manifest.env_secrets = ReadEnvironmentNames(section["env_secrets"], manifest.env_vars);
}

Target ReadTarget(const YamlNode& name, const YamlNode& node, const Manifest& manifest) {
  const ManifestSection section(node, fmt::format("the target '{}'", name.text));
  section.AllowOnly({"project_name", "project_owner", "account_identifier", "templating_config"});
  Target target{AsciiUpper(name.text), section.Required("project_name"),
                section.Optional("project_owner"), section.Optional("account_identifier"),
                AsciiUpper(section.Optional("templating_config"))};
  if (!target.templating_config.empty() &&
      !manifest.configurations.contains(target.templating_config))
    FailInManifest(section["templating_config"],
                   NoSuchConfiguration(manifest, target.templating_config));
  return target;
}

const Target* FindManifestTarget(const Manifest& manifest, std::string_view name) {
  const auto found = std::ranges::find(manifest.targets, AsciiUpper(name), &Target::name);
  return found == manifest.targets.end() ? nullptr : &*found;
}

std::string ListChoices(const std::vector<std::string>& names) {
  return "; the manifest has " + (names.empty() ? "none" : JoinText(names, ", "));
}

std::string NoSuchTarget(const Manifest& manifest, const std::string& name) {
  std::vector<std::string> names;
  for (const Target& target : manifest.targets) names.push_back(target.name);
  return (name.empty() ? "no target is chosen, and there is no default_target"
                       : fmt::format("there is no target '{}'", name)) +
         ListChoices(names);
}

void CheckManifestKind(const ManifestSection& top) {
  const std::string version = top.Required("manifest_version");
  if (version != "2" && version != "2.0") {
    FailInManifest(top["manifest_version"],
                   fmt::format("manifest_version {} is not supported; use version 2, with the "
                               "definitions in sources/definitions and the configurations under "
                               "templating",
                               version));
  }
  if (!EqualsIgnoringCase(top.Required("type"), "DCM_PROJECT"))
    FailInManifest(top["type"], "type must be DCM_PROJECT");
}

}  // namespace

Manifest ParseManifest(std::string_view yaml) {
  const YamlNode::Shared root = ParseYaml(kManifestPath, DecodeProjectFile(kManifestPath, yaml));
  const ManifestSection top(*root, "the manifest");
  CheckManifestKind(top);
  top.AllowOnly({"manifest_version", "type", "default_target", "targets", "templating", "assets"});
  EntriesOf(top["assets"], "assets");
  Manifest manifest;
  ReadTemplating(top["templating"], manifest);
  for (const auto& [name, value] : EntriesOf(top["targets"], "targets")) {
    if (FindManifestTarget(manifest, name->text) != nullptr)
      FailInManifest(*name,
                     fmt::format("the target '{}' appears twice; case does not count", name->text));
    manifest.targets.push_back(ReadTarget(*name, *value, manifest));
  }
  manifest.default_target = AsciiUpper(top.Optional("default_target"));
  if (manifest.default_target.empty()) {
    if (manifest.targets.size() == 1) manifest.default_target = manifest.targets[0].name;
  } else if (FindManifestTarget(manifest, manifest.default_target) == nullptr) {
    FailInManifest(top["default_target"], NoSuchTarget(manifest, manifest.default_target));
  }
  return manifest;
}

Manifest ReadManifest(const Files& files) {
  const auto found = files.find(std::string(kManifestPath));
  if (found == files.end())
    throw Error(ErrorCode::kNotFound, fmt::format("the project has no {}", kManifestPath));
  return ParseManifest(found->second);
}

const Target& ChooseTarget(const Manifest& manifest, const std::optional<std::string>& name) {
  const std::string wanted = name.value_or(manifest.default_target);
  const Target* target = FindManifestTarget(manifest, wanted);
  if (target == nullptr) throw Error(ErrorCode::kNotFound, NoSuchTarget(manifest, wanted));
  return *target;
}

std::string NoSuchConfiguration(const Manifest& manifest, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& [known, variables] : manifest.configurations) names.push_back(known);
  return (name.empty() ? "no configuration is chosen"
                       : fmt::format("there is no configuration '{}'", name)) +
         ListChoices(names);
}

}  // namespace firn::project
