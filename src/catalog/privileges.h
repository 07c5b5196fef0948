#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/object.h"

// Which privileges there are. They and the kinds of object are named as SQL spells them.
namespace firn::catalog {

using Privilege = std::string_view;

namespace privilege {

constexpr Privilege kAny = "";  // enough to know that the object exists
constexpr Privilege kOwnership = "OWNERSHIP";
constexpr Privilege kUsage = "USAGE";
constexpr Privilege kSelect = "SELECT";
constexpr Privilege kInsert = "INSERT";
constexpr Privilege kUpdate = "UPDATE";
constexpr Privilege kDelete = "DELETE";
constexpr Privilege kTruncate = "TRUNCATE";
constexpr Privilege kReferences = "REFERENCES";
constexpr Privilege kRead = "READ";
constexpr Privilege kWrite = "WRITE";
constexpr Privilege kMonitor = "MONITOR";
constexpr Privilege kOperate = "OPERATE";
constexpr Privilege kModify = "MODIFY";
constexpr Privilege kManageGrants = "MANAGE GRANTS";
constexpr Privilege kExecuteTask = "EXECUTE TASK";

}  // namespace privilege

constexpr const char* kAccountKind = "ACCOUNT";

// "TABLE", "DYNAMIC TABLE", ...
std::string GrantKindOf(const Object& object);

// All that can be granted on an object of the kind, but OWNERSHIP. Null for an unknown kind. Some
// kinds and privileges concern features that only Snowflake has; they are kept and shown.
const std::vector<std::string>* PrivilegesOn(std::string_view kind);

}  // namespace firn::catalog
