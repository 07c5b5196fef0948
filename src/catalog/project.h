#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "catalog/identity.h"

namespace firn::catalog {

// A data metric function that a project has attached to a table or view.
struct ManagedAttachment {
  int64_t relation = 0;
  std::string key;  // the text of its MetricCall

  auto operator<=>(const ManagedAttachment&) const = default;
};

// A DCM project: what its last deployment manages. It is saved like the rest of object.h. Its
// deployments are kept apart, in session/projects/deployments.h.
struct Project {
  // The qualified name of each object when it was deployed. One that has been renamed, swapped or
  // replaced since is no longer the project's.
  std::map<int64_t, std::string> entities;
  std::vector<Grant> grants;
  std::set<ManagedAttachment> attachments;
  int64_t deployments = 0;  // attempts so far, which numbers the next one
  std::map<std::string, std::string> properties;
};

}  // namespace firn::catalog
