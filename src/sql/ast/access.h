#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sql/ast/ddl.h"

// The syntax tree of grants and users. Roles are created, altered and dropped as in ddl.h.
namespace firn::sql {

// An object, role or user, with its kind.
struct Securable {
  ObjectKind kind = ObjectKind::kRole;
  ObjectName name;
  bool application = false;  // APPLICATION ROLE, whose kind is that of a database role
};

// What follows ON.
struct GrantTarget {
  enum class Form { kObject, kAll, kFuture, kInherited };
  Form form = Form::kObject;
  std::optional<ObjectKind> kind;  // of the object, or the one after IN; empty for the account
  ObjectName name;
  Identifier contents;  // of the other forms, in the singular: "DYNAMIC TABLE"
};

struct GrantedPrivileges {
  std::vector<Identifier> names;  // empty for ALL
  GrantTarget on;
};

// GRANT or REVOKE.
struct Grant {
  enum class CurrentGrants { kUnspecified, kCopy, kRevoke };
  bool revoke = false;
  std::variant<GrantedPrivileges, std::vector<Securable>> what;
  Securable grantee;
  bool grant_option = false;  // WITH GRANT OPTION, or GRANT OPTION FOR
  bool cascade = false;
  CurrentGrants current_grants = CurrentGrants::kUnspecified;  // of OWNERSHIP
};

struct ShowGrants {
  enum class Form { kOn, kTo, kOf, kIn };  // kIn is only for FUTURE
  Form form = Form::kTo;
  bool future = false;
  // Empty for ON ACCOUNT, and with kTo for the current user.
  std::optional<Securable> subject;
  std::optional<int64_t> limit;
};

// DEFAULT_SECONDARY_ROLES has the value ALL or NONE. An option that is NULL is among `unset`.
struct UserSettings {
  Options set;
  std::vector<Identifier> unset;
};

struct CreateUser {
  CreateHead head;
  UserSettings settings;
};

struct TokenAction {
  enum class Verb { kAdd, kRemove, kRotate, kModify };
  Verb verb = Verb::kAdd;
  Identifier name;
  UserSettings settings;
  std::optional<Identifier> rename_to;
};

struct AlterUser {
  std::optional<ObjectName> name;  // empty for the current one
  bool if_exists = false;
  std::variant<UserSettings, Rename, TokenAction> action;
};

struct ShowTokens {
  std::optional<ObjectName> user;  // empty for the current one
};

// One alternative of Statement for them all.
struct UserStatement {
  std::variant<CreateUser, AlterUser, ShowTokens> node;
};

}  // namespace firn::sql
