#pragma once

#include <string>
#include <vector>

#include "load/io/draft_folder.h"

namespace firn::server {

// Files that wait in the work folder for a client to fetch them, and go when this does.
struct Parcel {
  explicit Parcel(const std::filesystem::path& place) : folder(place) {}

  load::DraftFolder folder;
  std::vector<std::string> files;
};

}  // namespace firn::server
