#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/dcm/document.h"

// What `firn dcm` writes to the user's disk.
namespace firn::cli {

// Writes a small working project, and gives its files' paths. Throws if one of them exists.
std::vector<std::string> WriteStarterProject(const std::filesystem::path& folder);

// The folder out/ of --save-output.
class OutputFolder {
 public:
  // Empties that of a project folder. Outside one, it removes only what Save writes.
  OutputFolder(const std::filesystem::path& parent, bool is_project);

  // Writes <command>_result.json, and the files of `rendered`.
  void Save(std::string_view command, std::string_view result, Node rendered) const;

 private:
  std::filesystem::path path_;
};

}  // namespace firn::cli
