#pragma once

#include <optional>
#include <semaphore>
#include <string>

#include "base/secret.h"
#include "server/auth/throttle.h"
#include "server/auth/user.h"

namespace firn::store {
class Store;
}

namespace firn::server {

// Checks credentials against the users in the catalog. Wrong ones, and those of a user who may not
// log in, give nothing. Thread-safe.
class Accounts {
 public:
  explicit Accounts(store::Store& store) : store_(store) {}

  struct Verdict {
    std::optional<User> user;
    Duration pause = 0;  // that is left after too many failures; nothing was checked
  };
  // An access token serves as its user's password too.
  Verdict ByPassword(const LoginThrottle::Attempt& attempt, const std::string& password);
  std::optional<User> ByAccessToken(
      const std::string& token, std::optional<std::string_view> login_name = std::nullopt) const;
  std::optional<User> ByKeyPair(const std::string& token) const;
  // ADMIN, as on the command line. The key is that of this run of the server.
  std::optional<User> ByFolderKey(const std::string& key) const;
  const std::string& folder_key() const { return folder_key_; }

  // False once the user is dropped, disabled or expired, or their access token is.
  bool IsActive(const User& user) const;

 private:
  store::Store& store_;
  const std::string folder_key_ = NewSecret();
  LoginThrottle throttle_;
  // Hashing takes much time and memory on purpose.
  std::counting_semaphore<> hashing_{2};
};

}  // namespace firn::server
