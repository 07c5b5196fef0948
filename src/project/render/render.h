#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/jinja/rendered_file.h"
#include "project/jinja/variable.h"
#include "project/render/manifest.h"
#include "project/source/files.h"

namespace firn::project {

struct RenderOptions {
  // In any case. It is required if the manifest has configurations.
  std::optional<std::string> configuration;
  // Run-time values. A name that is not spelled like a variable of the manifest overrides the one
  // that differs from it only in case.
  Variables variables;
  // Values for the manifest's env_vars and env_secrets. Others are out of the templates' reach.
  std::map<std::string, std::string> environment;
};

// The definition files in the order of their paths. Errors start with "path:line: ".
std::vector<RenderedFile> Render(const Files& files, const Manifest& manifest,
                                 const RenderOptions& options);

// For each run-time value that neither the manifest nor a template names. It may be misspelt, or
// come from a script that passes the same values to every project.
std::vector<std::string> WarnOfUnknownVariables(const Files& files, const Manifest& manifest,
                                                const Variables& given);

}  // namespace firn::project
