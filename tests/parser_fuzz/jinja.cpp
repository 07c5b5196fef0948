// The input is a definition file, which is rendered with the variables of the tests' templates.

#include "parser_fuzz/rendering.h"
#include "project/render/manifest.h"

namespace firn::fuzz {
namespace {

constexpr std::string_view kManifest = R"(
manifest_version: 2
type: DCM_PROJECT
templating:
  defaults:
    env: _DEV
    n: 7
    ratio: 2.5
    flag: true
    nothing:
    names: [bob, Alice, carol]
    numbers: [3, 1, 4, 1]
    sizes: {small: 1, Large: 3}
    teams: [{name: Sales, days: 1, owner: {id: 2}}, {name: hr, days: 30, city: Bern}]
)";

}  // namespace

void TryInput(std::string_view input) {
  static const project::Variables kVariables = project::ParseManifest(kManifest).defaults;
  Accepts([&] { TryTemplate(project::DecodeProjectFile("main.sql", input), kVariables); });
}

}  // namespace firn::fuzz
