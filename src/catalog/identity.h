#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/clock.h"

// Users, roles and what is granted to them. They are saved like the rest of object.h.
namespace firn::catalog {

constexpr const char* kAdminUser = "ADMIN";
constexpr const char* kAccountAdmin = "ACCOUNTADMIN";
constexpr const char* kPublicRole = "PUBLIC";

// One whose parent is a database is a database role. Nobody owns the system's.
struct Role {
  // Stands for an application role or database role of Snowflake's SNOWFLAKE database.
  enum class Builtin { kNo = 0, kApplication = 1, kDatabase = 2 };
  Builtin builtin = Builtin::kNo;
};

// A programmatic access token.
struct AccessToken {
  std::string name;
  std::string digest;  // of the secret
  int64_t role = 0;    // the only one that its sessions may use, if any
  Instant created_on = 0;
  Instant expires_on = 0;
  int days = 0;  // that it was made to last
  bool disabled = false;
  std::string created_by;
  std::string comment;
  std::string rotated_to;
};

struct User {
  std::string password_hash;  // empty without a password
  std::optional<Instant> password_set_on;
  std::optional<Instant> expires_on;
  std::map<std::string, std::string> settings;    // LOGIN_NAME, DEFAULT_ROLE, ...: those set
  std::map<std::string, std::string> parameters;  // that its sessions start with
  std::vector<AccessToken> tokens;
};

// One privilege of one role or user. Holding a role is USAGE on it.
struct Grant {
  enum class Reach {
    kObject = 0,
    kFuture = 1,     // is given anew on each object of `kind` that is created in `on`
    kInherited = 2,  // holds for all objects of `kind` in `on`
  };
  int64_t on = 0;  // the id of an object, or kAccount
  std::string privilege;
  int64_t grantee = 0;
  Reach reach = Reach::kObject;
  std::string kind;  // "TABLE", "DYNAMIC TABLE", ...; empty for kObject

  // These do not tell grants apart.
  bool grant_option = false;
  int64_t granted_by = 0;  // a role; 0 for the system
  Instant created_on = 0;

  auto identity() const { return std::tie(on, grantee, reach, kind, privilege); }
  bool operator==(const Grant& other) const { return identity() == other.identity(); }
  auto operator<=>(const Grant& other) const { return identity() <=> other.identity(); }
};

// A nameless child of an object or of the account: the grants on it, and the roles that it holds.
// As a record of its own, it changes without the object's lock and outlasts any ALTER.
struct Grants {
  std::vector<Grant> list;
};

// Whose rights something is done with.
struct Actor {
  int64_t user = 0;  // 0 for an owner's rights; otherwise a role counts only while the user has it
  std::string role;
  int64_t role_database = 0;  // of a database role
  bool all_secondary_roles = false;
  std::vector<std::string> secondary_roles;  // unless all

  auto operator<=>(const Actor&) const = default;
};

}  // namespace firn::catalog
