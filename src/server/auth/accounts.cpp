#include "server/auth/accounts.h"

#include <algorithm>
#include <memory>

#include "server/auth/jwt.h"
#include "server/uptime.h"
#include "session/access/credentials.h"
#include "session/access/user_settings.h"
#include "store/store.h"

namespace firn::server {
namespace {

User UserOf(const session::Login& login, const catalog::Catalog& catalog) {
  return {catalog.Find(catalog::kAccount, catalog::NameSpace::kUser, login.user)->id, login.user,
          login.only_this_role ? login.role : std::nullopt};
}

}  // namespace

Accounts::Verdict Accounts::ByPassword(const LoginThrottle::Attempt& attempt,
                                       const std::string& password) {
  if (std::optional<User> user = ByAccessToken(password, attempt.name)) return {std::move(user)};
  // Checked in one's turn, so that many attempts at once gain nothing.
  hashing_.acquire();
  const std::shared_ptr<void> turn(nullptr, [&](void*) { hashing_.release(); });
  if (const Duration pause = throttle_.PauseLeft(attempt, Uptime()); pause > 0)
    return {.pause = pause};
  const store::SnapshotPtr snapshot = store_.Latest();
  const std::optional<session::Login> login =
      session::CheckPassword(attempt.name, password, snapshot->catalog, store_.clock().Now());
  if (!login) {
    throttle_.Failed(attempt, Uptime());
    return {};
  }
  throttle_.Succeeded(attempt);
  return {UserOf(*login, snapshot->catalog)};
}

std::optional<User> Accounts::ByAccessToken(const std::string& token,
                                            std::optional<std::string_view> login_name) const {
  const store::SnapshotPtr snapshot = store_.Latest();
  const std::optional<session::Login> login =
      session::CheckToken(token, snapshot->catalog, store_.clock().Now(), login_name);
  if (!login) return std::nullopt;
  User user = UserOf(*login, snapshot->catalog);
  user.token_digest = session::DigestOfToken(token);
  return user;
}

std::optional<User> Accounts::ByKeyPair(const std::string& token) const {
  const std::optional<Jwt> jwt = Jwt::Parse(token);
  if (!jwt) return std::nullopt;
  const store::SnapshotPtr snapshot = store_.Latest();
  const Instant now = store_.clock().Now();
  const auto holder = session::FindKeyHolder(jwt->login_name(), snapshot->catalog, now);
  const auto fits = [&](const PublicKey& key) { return jwt->IsValid(key, now); };
  if (!holder || std::ranges::none_of(holder->keys, fits)) return std::nullopt;
  return UserOf(holder->login, snapshot->catalog);
}

std::optional<User> Accounts::ByFolderKey(const std::string& key) const {
  if (Sha256(key) != Sha256(folder_key_)) return std::nullopt;
  User admin = UserOf({catalog::kAdminUser}, store_.Latest()->catalog);
  admin.holds_folder = true;
  return admin;
}

bool Accounts::IsActive(const User& user) const {
  if (user.holds_folder) return true;
  const store::SnapshotPtr snapshot = store_.Latest();
  if (!snapshot->catalog.IsLive(user.id)) return false;
  const catalog::User& saved = *snapshot->catalog.Get(user.id).As<catalog::User>();
  const Instant now = store_.clock().Now();
  if (session::IsDisabled(saved) || (saved.expires_on && *saved.expires_on <= now)) return false;
  return user.token_digest.empty() ||
         std::ranges::any_of(saved.tokens, [&](const catalog::AccessToken& token) {
           return token.digest == user.token_digest && !token.disabled && token.expires_on > now;
         });
}

}  // namespace firn::server
