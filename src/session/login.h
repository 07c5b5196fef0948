#pragma once

#include <optional>
#include <string>

namespace firn::session {

// Who a session is for. All names are exact: a client's text has been case-folded by now. What is
// left out comes from the user's defaults.
struct Login {
  std::string user;
  std::optional<std::string> role;
  bool only_this_role = false;  // as for a restricted access token: no USE ROLE, no secondary roles
  // One that is missing, or that the role may not use, leaves the session without.
  std::optional<std::string> warehouse;
  std::optional<std::string> database;
  std::optional<std::string> schema;
};

}  // namespace firn::session
