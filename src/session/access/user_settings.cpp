#include "session/access/user_settings.h"

#include <algorithm>
#include <map>

#include "base/secret.h"
#include "base/text.h"
#include "session/parameters.h"
#include "sql/option_value.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

using sql::Option;

std::string PlainText(const Option& option) { return option.value; }
std::string UpperText(const Option& option) { return AsciiUpper(option.value); }
std::string TruthText(const Option& option) { return sql::BooleanOf(option) ? "true" : "false"; }

template <size_t MostParts>
std::string NameText(const Option& option) {
  catalog::Name name = NameInOption(option.value);
  if (name.size() > MostParts) sql::FailOptionValue(option, "a name with fewer parts");
  for (std::string& part : name) part = catalog::QuoteIfNeeded(part);
  return JoinText(name, ".");
}

std::string UserType(const Option& option) {
  std::string type = AsciiUpper(option.value);
  if (type == "PERSON" || type == "SERVICE" || type == "LEGACY_SERVICE") return type;
  sql::FailOptionValue(option, "PERSON, SERVICE or LEGACY_SERVICE");
}

// The value is not repeated in the error, since it may be the private key.
std::string KeyText(const Option& option) {
  if (ParseRsaPublicKey(option.value)) return option.value;
  throw Error(
      ErrorCode::kInvalidValue,
      option.name.name + " must be an RSA public key of 2048 bits or more, in PEM or base 64",
      option.value_position);
}

using SettingCheck = std::string (*)(const Option&);

const std::map<std::string, SettingCheck>& UserSettingChecks() {
  static const std::map<std::string, SettingCheck> kChecks{
      {"DEFAULT_NAMESPACE", NameText<2>},
      {"DEFAULT_ROLE", NameText<1>},
      {"DEFAULT_SECONDARY_ROLES", PlainText},
      {"DEFAULT_WAREHOUSE", NameText<1>},
      {"DISABLED", TruthText},
      {"DISPLAY_NAME", PlainText},
      {"EMAIL", PlainText},
      {"FIRST_NAME", PlainText},
      {"LAST_NAME", PlainText},
      {"LOGIN_NAME", UpperText},
      {"MIDDLE_NAME", PlainText},
      {"MUST_CHANGE_PASSWORD", TruthText},
      {"RSA_PUBLIC_KEY", KeyText},
      {"RSA_PUBLIC_KEY_2", KeyText},
      {"TYPE", UserType},
  };
  return kChecks;
}

void SetPassword(const Option& option, catalog::User& user, Instant now) {
  constexpr size_t kLongest = 1024;
  if (option.value.size() > kLongest) {
    throw Error(ErrorCode::kInvalidValue, "the password is too long", option.value_position);
  }
  user.password_hash = option.value.empty() ? "" : HashPassword(option.value);
  user.password_set_on = option.value.empty() ? std::nullopt : std::optional(now);
}

// An empty value unsets.
void SetUserOption(const Option& option, catalog::Object& object, Instant now) {
  constexpr int kMostDays = 36'500;
  auto& user = std::get<catalog::User>(object.details);
  const std::string& name = option.name.name;
  const bool unset = option.value.empty();
  if (name == "COMMENT") {
    object.comment = option.value;
  } else if (name == "PASSWORD") {
    SetPassword(option, user, now);
  } else if (name == "DAYS_TO_EXPIRY") {
    const int days = unset ? 0 : sql::IntegerOf(option, 0, kMostDays);
    user.expires_on = days == 0 ? std::nullopt : std::optional(now + days * kDay);
  } else if (UserSettingChecks().contains(name)) {
    user.settings.erase(name);
    if (!unset) user.settings[name] = UserSettingChecks().at(name)(option);
  } else if (unset) {
    Parameters().Unset(option.name);
    user.parameters.erase(name);
  } else {
    Parameters().Set(option);
    user.parameters[name] = option.value;
  }
}

bool IsPersonal(const std::string& name) {
  return name.starts_with("DEFAULT_") ||
         (!UserSettingChecks().contains(name) && name != "COMMENT" && name != "DAYS_TO_EXPIRY");
}

}  // namespace

void ApplyUserSettings(const sql::UserSettings& settings, catalog::Object& user, Instant now) {
  for (const Option& option : settings.set) SetUserOption(option, user, now);
  for (const sql::Identifier& name : settings.unset) SetUserOption({name}, user, now);
  const catalog::User& details = *user.As<catalog::User>();
  if (UserSetting(details, "TYPE") == "SERVICE" &&
      std::ranges::any_of(settings.set,
                          [](const Option& o) { return o.name.name == "PASSWORD"; })) {
    throw Error(ErrorCode::kInvalidValue, "a user of TYPE = SERVICE cannot have a password");
  }
}

bool ArePersonal(const sql::UserSettings& settings) {
  return std::ranges::all_of(settings.set,
                             [](const Option& o) { return IsPersonal(o.name.name); }) &&
         std::ranges::all_of(settings.unset, IsPersonal, &sql::Identifier::name);
}

std::string UserSetting(const catalog::User& user, const std::string& name) {
  const auto found = user.settings.find(name);
  return found != user.settings.end() ? found->second : "";
}

catalog::Name NameInSetting(const catalog::User& user, const std::string& name) {
  return NameInOption(UserSetting(user, name));
}

std::string LoginNameOf(const catalog::Object& user) {
  const std::string set = UserSetting(*user.As<catalog::User>(), "LOGIN_NAME");
  return set.empty() ? AsciiUpper(user.name) : set;
}

bool IsDisabled(const catalog::User& user) { return UserSetting(user, "DISABLED") == "true"; }

catalog::Name NameInOption(const std::string& value) {
  if (value.empty()) return {};
  try {
    return sql::ParseName(value);
  } catch (const Error&) {
    return {value};
  }
}

}  // namespace firn::session
