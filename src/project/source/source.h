#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "project/source/files.h"

// These read what the operating system's user can read, so they are for locations from the command
// line, and never for one that comes from a client.
namespace firn::project {

struct Source {
  Files files;
  std::string location;  // for history: an absolute path, or the URL without any password
  std::string commit;    // empty if the files are not in git
  bool dirty = false;    // the files differ from those of the commit
};

// Whether `from` names a repository, as URL[#REF[:PATH]], and not a folder.
bool IsGitLocation(std::string_view from);

// The text with any password or token left out of its URLs.
std::string WithoutCredentials(std::string text);

Source ReadFolder(const std::filesystem::path& folder);
Source ReadGit(std::string_view location);
// Whichever of the two applies.
Source ReadSource(std::string_view from);

}  // namespace firn::project
