#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace firn::project {

struct GitReply {
  bool succeeded = false;
  std::string output;  // without a last line break
  std::string errors;
  bool timed_out = false;
};

// Runs git in `folder`, without a shell. It also fails, and does not throw, if there is no git.
GitReply RunGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments);

}  // namespace firn::project
