#include "session/access/credentials.h"

#include "base/encoding.h"
#include "base/sha256.h"
#include "base/text.h"
#include "session/access/user_settings.h"
#include "session/bootstrap.h"
#include "store/store.h"
#include "store/transaction.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;

std::vector<const Object*> ActiveUsers(std::optional<std::string_view> login_name,
                                       const catalog::Catalog& catalog, Instant now) {
  std::vector<const Object*> users = catalog.Children(catalog::kAccount, NameSpace::kUser);
  std::erase_if(users, [&](const Object* object) {
    const catalog::User& user = *object->As<catalog::User>();
    return IsDisabled(user) || (user.expires_on && *user.expires_on <= now) ||
           (login_name && LoginNameOf(*object) != AsciiUpper(*login_name));
  });
  return users;
}

}  // namespace

std::optional<Login> CheckPassword(std::string_view login_name, std::string_view password,
                                   const catalog::Catalog& catalog, Instant now) {
  const std::vector<const Object*> users = ActiveUsers(login_name, catalog, now);
  const catalog::User* user = users.empty() ? nullptr : users.front()->As<catalog::User>();
  const bool has_one = user != nullptr && UserSetting(*user, "TYPE") != "SERVICE";
  if (!PasswordMatches(password, has_one ? user->password_hash : "")) return std::nullopt;
  return Login{users.front()->name};
}

std::optional<Login> CheckToken(std::string_view secret, const catalog::Catalog& catalog,
                                Instant now, std::optional<std::string_view> login_name) {
  const std::string digest = DigestOfToken(secret);
  for (const Object* user : ActiveUsers(login_name, catalog, now)) {
    for (const catalog::AccessToken& token : user->As<catalog::User>()->tokens) {
      if (token.digest != digest || token.disabled || token.expires_on <= now) continue;
      if (token.role == 0) return Login{user->name};
      if (catalog.IsLive(token.role)) return Login{user->name, catalog.Get(token.role).name, true};
    }
  }
  return std::nullopt;
}

std::optional<KeyHolder> FindKeyHolder(std::string_view login_name, const catalog::Catalog& catalog,
                                       Instant now) {
  const std::vector<const Object*> users = ActiveUsers(login_name, catalog, now);
  if (users.empty()) return std::nullopt;
  KeyHolder holder{{users.front()->name}};
  for (const char* setting : {"RSA_PUBLIC_KEY", "RSA_PUBLIC_KEY_2"}) {
    const auto key = ParseRsaPublicKey(UserSetting(*users.front()->As<catalog::User>(), setting));
    if (key) holder.keys.push_back(*key);
  }
  return holder;
}

bool SetFirstAdminPassword(std::string_view password, store::Store& store) {
  store::Channel channel(store);
  CreateStandardObjects(channel);
  store::LockSet locks(store.locks());
  locks.Acquire({store::kNamesLock}, channel);
  store::Transaction transaction(channel);
  Object admin =
      *transaction.catalog().Find(catalog::kAccount, NameSpace::kUser, catalog::kAdminUser);
  if (!admin.As<catalog::User>()->password_hash.empty()) return false;
  ApplyUserSettings({{sql::Option{{"PASSWORD"}, std::string(password)}}}, admin,
                    store.clock().Now());
  transaction.Put(std::move(admin));
  transaction.Commit();
  return true;
}

std::string DigestOfToken(std::string_view secret) {
  const Sha256Digest digest = Sha256(secret);
  return EncodeHex(std::string(digest.begin(), digest.end()));
}

}  // namespace firn::session
