#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/clock.h"
#include "base/secret.h"

namespace firn::server {

// The token of a key-pair login: RS256, with the claims
//
//   sub  ACCOUNT.USER
//   iss  ACCOUNT.USER.SHA256:<fingerprint of the public key>
//   iat, exp
class Jwt {
 public:
  // Empty unless it has that form.
  static std::optional<Jwt> Parse(std::string_view token);

  // Any account's name is taken.
  const std::string& login_name() const { return login_name_; }

  // As in Snowflake a token lasts an hour at most.
  bool IsValid(const PublicKey& key, Instant now) const;

 private:
  std::string signed_part_;
  std::string signature_;
  std::string login_name_;
  std::string fingerprint_;
  double issued_ = 0;  // in seconds since 1970
  double expires_ = 0;
};

}  // namespace firn::server
