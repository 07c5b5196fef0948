#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/secret.h"
#include "catalog/catalog.h"
#include "session/login.h"

namespace firn::store {
class Store;
}

// Telling who a client is. A login name is matched ignoring case. A user who is disabled or has
// expired is not found, and no answer says why a check failed. Thread-safe.
namespace firn::session {

// As slow for an unknown user as for a known one.
std::optional<Login> CheckPassword(std::string_view login_name, std::string_view password,
                                   const catalog::Catalog& catalog, Instant now);

// A programmatic access token names its user by itself. The login has a role, and only that one, if
// the token is restricted. Give `login_name` where the client has sent one.
std::optional<Login> CheckToken(std::string_view secret, const catalog::Catalog& catalog,
                                Instant now,
                                std::optional<std::string_view> login_name = std::nullopt);

// For the caller to check a signature against.
struct KeyHolder {
  Login login;
  std::vector<PublicKey> keys;
};
std::optional<KeyHolder> FindKeyHolder(std::string_view login_name, const catalog::Catalog& catalog,
                                       Instant now);

// Unless ADMIN has a password already. Says whether it did so.
bool SetFirstAdminPassword(std::string_view password, store::Store& store);

// All that is kept of a token's secret.
std::string DigestOfToken(std::string_view secret);

}  // namespace firn::session
