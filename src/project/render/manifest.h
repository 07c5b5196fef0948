#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/jinja/variable.h"
#include "project/source/files.h"

namespace firn::project {

// Optional settings are empty when left out.
struct Target {
  std::string name;          // in upper case
  std::string project_name;  // as written: SQL text
  std::string project_owner;
  std::string account_identifier;
  std::string templating_config;  // a key of Manifest::configurations
};

struct Manifest {
  std::vector<Target> targets;
  std::string default_target;  // a lone target is the default
  Variables defaults;
  std::map<std::string, Variables> configurations;  // by name in upper case
  std::vector<std::string> env_vars;
  std::vector<std::string> env_secrets;
};

Manifest ParseManifest(std::string_view yaml);
// Also throws if there is no manifest.
Manifest ReadManifest(const Files& files);

// The target of that name in any case, or the default one. Throws, listing the choices.
const Target& ChooseTarget(const Manifest& manifest, const std::optional<std::string>& name);

// The cause of an error, with the choices. `name` is empty if none was given.
std::string NoSuchConfiguration(const Manifest& manifest, const std::string& name);

}  // namespace firn::project
