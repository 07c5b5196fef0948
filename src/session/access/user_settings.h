#pragma once

#include <string>

#include "catalog/catalog.h"
#include "sql/ast/access.h"

// The options of a user.
namespace firn::session {

// Throws for an unknown option or a bad value. Session parameters count as options.
void ApplyUserSettings(const sql::UserSettings& settings, catalog::Object& user, Instant now);
// Whether users may make these changes to themselves.
bool ArePersonal(const sql::UserSettings& settings);

// Empty if it is not set.
std::string UserSetting(const catalog::User& user, const std::string& name);
catalog::Name NameInSetting(const catalog::User& user, const std::string& name);
// In upper case.
std::string LoginNameOf(const catalog::Object& user);
bool IsDisabled(const catalog::User& user);

// The name that an option's value stands for.
catalog::Name NameInOption(const std::string& value);

}  // namespace firn::session
