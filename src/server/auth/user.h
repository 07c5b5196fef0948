#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace firn::server {

// Somebody whose credentials have been checked.
struct User {
  int64_t id = 0;  // which a later user of the same name does not share
  std::string name;
  std::optional<std::string> only_role;  // of an access token that is restricted to one
  std::string token_digest;              // of the access token, if that is what was shown
  bool holds_folder = false;             // has shown the key in the data folder

  // Whether this user may see and cancel the work of `owner`.
  bool Reaches(const User& owner) const {
    return id == owner.id && (!only_role || only_role == owner.only_role);
  }
};

}  // namespace firn::server
