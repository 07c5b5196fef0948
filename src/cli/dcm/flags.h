#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/client/client_flags.h"

namespace firn::cli {

// Those of all `firn dcm` commands, each of which takes some.
struct DcmFlags {
  ClientFlags client;
  std::string format = "table";
  std::optional<std::string> project;
  std::optional<std::string> from;
  std::optional<std::string> target;
  std::vector<std::string> variables;
  std::optional<std::string> deployment;
  std::optional<std::string> alias;
  std::optional<std::string> object;
  std::optional<std::string> limit;
  std::optional<std::string> like;
  bool save_output = false;
  bool detailed_exit_code = false;
  bool allow_data_loss = false;
  bool delta = false;
  bool if_needed = false;  // --if-exists or --if-not-exists
};

}  // namespace firn::cli
