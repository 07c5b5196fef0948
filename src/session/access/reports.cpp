#include "session/access/reports.h"

#include <algorithm>
#include <map>
#include <memory>

#include "base/secret.h"
#include "base/text.h"
#include "base/time_zone.h"
#include "base/value_text.h"
#include "catalog/grants.h"
#include "session/access/user_settings.h"
#include "session/access/users.h"
#include "session/show/listing.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;

// For each role, how many holders it has in each name space, and how many roles it holds.
class RoleCounts {
 public:
  explicit RoleCounts(const catalog::Catalog& catalog) {
    for (const catalog::Grant& grant : AllGrants(catalog)) {
      if (!IsGrantOfRole(grant, catalog)) continue;
      ++(*holders_)[{grant.on, catalog.Get(grant.grantee).name_space()}];
      ++(*held_)[{grant.grantee, catalog.Get(grant.on).name_space()}];
    }
  }

  Fact Holders(NameSpace space) const { return CountIn(holders_, space); }
  Fact Held(NameSpace space) const { return CountIn(held_, space); }

 private:
  using Counts = std::map<std::pair<ObjectId, NameSpace>, int>;

  static Fact CountIn(const std::shared_ptr<Counts>& counts, NameSpace space) {
    return [=](const Subject& of) { return (*counts)[{of.object.id, space}]; };
  }

  std::shared_ptr<Counts> holders_ = std::make_shared<Counts>();
  std::shared_ptr<Counts> held_ = std::make_shared<Counts>();
};

Value IsDefaultRole(const Subject& of) {
  const Object* user = of.context.catalog().Find(of.context.state().user_id);
  return user && NameInSetting(*user->As<catalog::User>(), "DEFAULT_ROLE") ==
                     catalog::Name{of.object.name}
             ? "Y"
             : "N";
}

Value IsCurrentRole(const Subject& of) {
  const catalog::Actor actor = of.context.state().actor();
  return of.object.name == actor.role && of.object.parent == actor.role_database ? "Y" : "N";
}

Value IsInheritedRole(const Subject& of) {
  catalog::Actor primary = of.context.state().actor();
  primary.all_secondary_roles = false;
  primary.secondary_roles.clear();
  const bool held = catalog::Access(of.context.catalog(), primary).HasRole(of.object.id);
  return held && IsCurrentRole(of) == Value("N") ? "Y" : "N";
}

const catalog::User& UserOf(const Subject& of) { return *of.object.As<catalog::User>(); }

Fact Setting(const std::string& name, const char* otherwise = nullptr) {
  return [=](const Subject& of) -> Value {
    const std::string value = UserSetting(UserOf(of), name);
    if (!value.empty()) return value;
    return otherwise != nullptr ? otherwise : Value();
  };
}

Fact Fingerprint(const std::string& name) {
  return [=](const Subject& of) {
    const std::optional<PublicKey> key = ParseRsaPublicKey(UserSetting(UserOf(of), name));
    return key ? Value(key->fingerprint) : Value();
  };
}

Value LoginName(const Subject& of) { return LoginNameOf(of.object); }

Value DisplayName(const Subject& of) { return Setting("DISPLAY_NAME", of.object.name.c_str())(of); }

Value DefaultSecondaryRoles(const Subject& of) {
  return UserSetting(UserOf(of), "DEFAULT_SECONDARY_ROLES") == "NONE" ? "[]" : R"(["ALL"])";
}

Value DaysToExpiry(const Subject& of) {
  const std::optional<Instant> end = UserOf(of).expires_on;
  return end ? std::to_string((*end - of.context.now() + kDay - 1) / kDay) : Value();
}

Value HasPassword(const Subject& of) { return UserOf(of).password_hash.empty() ? "false" : "true"; }

Value HasKey(const Subject& of) {
  const auto& settings = UserOf(of).settings;
  return settings.contains("RSA_PUBLIC_KEY") || settings.contains("RSA_PUBLIC_KEY_2") ? "true"
                                                                                      : "false";
}

Value PasswordSetOn(const Subject& of) {
  const std::optional<Instant> time = UserOf(of).password_set_on;
  return time ? FormatValue(kReportTime, *time, TimeZone::Named(of.context.time_zone())) : Value();
}

Report UsersReport() {
  using fact::Always;
  return {
      {"name", fact::Name},
      {"created_on", fact::CreatedOn, kReportTime},
      {"login_name", LoginName},
      {"display_name", DisplayName},
      {"first_name", Setting("FIRST_NAME")},
      {"last_name", Setting("LAST_NAME")},
      {"email", Setting("EMAIL")},
      {"mins_to_unlock", Always({})},
      {"days_to_expiry", DaysToExpiry},
      {"comment", fact::OrNull(fact::Comment)},
      {"disabled", Setting("DISABLED", "false")},
      {"must_change_password", Setting("MUST_CHANGE_PASSWORD", "false")},
      {"snowflake_lock", Always("false")},
      {"default_warehouse", Setting("DEFAULT_WAREHOUSE")},
      {"default_namespace", Setting("DEFAULT_NAMESPACE")},
      {"default_role", Setting("DEFAULT_ROLE")},
      {"default_secondary_roles", DefaultSecondaryRoles},
      {"ext_authn_duo", Always("false")},
      {"ext_authn_uid", Always({})},
      {"mins_to_bypass_mfa", Always({})},
      {"owner", fact::Owner},
      {"last_success_login", Always({}), kReportTime},
      {"expires_at_time",
       [](const Subject& of) { return UserOf(of).expires_on ? *UserOf(of).expires_on : Value(); },
       kReportTime},
      {"locked_until_time", Always({}), kReportTime},
      {"has_password", HasPassword},
      {"has_rsa_public_key", HasKey},
      {"type", Setting("TYPE")},
      {"has_mfa", Always("false")},
      {"has_pat", [](const Subject& of) { return UserOf(of).tokens.empty() ? "false" : "true"; }},
  };
}

}  // namespace

Report RolesReport(StatementContext& context) {
  const RoleCounts counts(context.catalog());
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"is_default", IsDefaultRole},
      {"is_current", IsCurrentRole},
      {"is_inherited", IsInheritedRole},
      {"assigned_to_users", counts.Holders(NameSpace::kUser), kReportNumber},
      {"granted_to_roles", counts.Holders(NameSpace::kRole), kReportNumber},
      {"granted_roles", counts.Held(NameSpace::kRole), kReportNumber},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
  };
}

Report DatabaseRolesReport(StatementContext& context) {
  const RoleCounts counts(context.catalog());
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"is_default", fact::Always("N")},
      {"is_current", IsCurrentRole},
      {"is_inherited", IsInheritedRole},
      {"granted_to_roles", counts.Holders(NameSpace::kRole), kReportNumber},
      {"granted_to_database_roles", counts.Holders(NameSpace::kDatabaseRole), kReportNumber},
      {"granted_database_roles", counts.Held(NameSpace::kDatabaseRole), kReportNumber},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"owner_role_type", fact::OwnerType},
  };
}

bool MayInspectUser(const Object& user, StatementContext& context) {
  const catalog::Access access = context.access();
  return IsOwnUser(user, context.state()) || access.Allows(catalog::privilege::kMonitor, user) ||
         access.AllowsOnAccount(catalog::privilege::kManageGrants);
}

Result ShowUsers(const sql::Show& show, StatementContext& context) {
  const std::vector<const Object*> users =
      ListObjects(NameSpace::kUser, IsAny, show.filter, context);
  Report report = UsersReport();
  if (show.terse) {
    std::erase_if(report, [](const ReportColumn& column) {
      const std::string& name = column.name;
      return !(name.ends_with("name") && name != "login_name") && !name.starts_with("has_") &&
             name != "created_on" && name != "email" && name != "comment" && name != "type";
    });
  }
  Result result = ReportObjects(report, users, context);
  for (size_t i = 0; i < users.size(); ++i) {
    Row& row = result.rows[i];
    if (!MayInspectUser(*users[i], context)) std::fill(row.begin() + 1, row.end(), Value());
  }
  return result;
}

Result DescribeUser(const Object& user, Position position, StatementContext& context) {
  if (!MayInspectUser(user, context)) context.Require(catalog::privilege::kMonitor, user, position);
  const std::vector<std::pair<const char*, Fact>> properties{
      {"NAME", fact::Name},
      {"COMMENT", fact::OrNull(fact::Comment)},
      {"DISPLAY_NAME", DisplayName},
      {"TYPE", Setting("TYPE")},
      {"LOGIN_NAME", LoginName},
      {"FIRST_NAME", Setting("FIRST_NAME")},
      {"MIDDLE_NAME", Setting("MIDDLE_NAME")},
      {"LAST_NAME", Setting("LAST_NAME")},
      {"EMAIL", Setting("EMAIL")},
      {"PASSWORD",
       [](const Subject& of) { return UserOf(of).password_hash.empty() ? Value() : "********"; }},
      {"MUST_CHANGE_PASSWORD", Setting("MUST_CHANGE_PASSWORD", "false")},
      {"DISABLED", Setting("DISABLED", "false")},
      {"DAYS_TO_EXPIRY", DaysToExpiry},
      {"DEFAULT_WAREHOUSE", Setting("DEFAULT_WAREHOUSE")},
      {"DEFAULT_NAMESPACE", Setting("DEFAULT_NAMESPACE")},
      {"DEFAULT_ROLE", Setting("DEFAULT_ROLE")},
      {"DEFAULT_SECONDARY_ROLES", DefaultSecondaryRoles},
      {"RSA_PUBLIC_KEY", Setting("RSA_PUBLIC_KEY")},
      {"RSA_PUBLIC_KEY_FP", Fingerprint("RSA_PUBLIC_KEY")},
      {"RSA_PUBLIC_KEY_2", Setting("RSA_PUBLIC_KEY_2")},
      {"RSA_PUBLIC_KEY_2_FP", Fingerprint("RSA_PUBLIC_KEY_2")},
      {"PASSWORD_LAST_SET_TIME", PasswordSetOn},
  };
  Result result;
  for (const char* name : {"property", "value", "default", "description"}) {
    result.columns.push_back({name, Type::Varchar()});
  }
  const Object blank{.details = catalog::User{}};
  const auto shown = [](const Value& value) {
    return value.is_null() || value == Value("") ? Value("null") : value;
  };
  for (const auto& [name, fact] : properties) {
    result.rows.push_back({name, shown(fact({context, user})), shown(fact({context, blank})), ""});
  }
  return result;
}

}  // namespace firn::session
