// The input is a manifest. Its variables are then printed by a template.

#include "project/render/manifest.h"

#include "parser_fuzz/rendering.h"

namespace firn::fuzz {
namespace {

void TryVariables(const project::Variables& variables) {
  for (const auto& [name, value] : variables)
    TryTemplate("{{ [v] }} {{ v | tojson }}", {{"v", value}});
}

}  // namespace

void TryInput(std::string_view input) {
  project::Manifest manifest;
  const project::Files files = {{std::string(project::kManifestPath), std::string(input)}};
  if (!Accepts([&] { manifest = project::ReadManifest(files); })) return;
  Accepts([&] { ChooseTarget(manifest, std::nullopt); });
  for (const project::Target& target : manifest.targets) {
    Require(&ChooseTarget(manifest, target.name) == &target, "a target is found by its name");
    const std::string& configuration = target.templating_config;
    Require(configuration.empty() || manifest.configurations.contains(configuration),
            "a target's configuration exists");
  }
  TryVariables(manifest.defaults);
  for (const auto& [name, variables] : manifest.configurations) TryVariables(variables);
}

}  // namespace firn::fuzz
