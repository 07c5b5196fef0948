#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "base/text.h"
#include "catalog/grants.h"
#include "session/access/granting.h"
#include "session/ddl/object_lookup.h"

namespace firn::session {
namespace {

using catalog::Grant;
using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;
using TargetForm = sql::GrantTarget::Form;

std::vector<std::string> PrivilegesNamed(const sql::GrantedPrivileges& granted,
                                         const std::string& kind) {
  const std::vector<std::string>* known = catalog::PrivilegesOn(kind);
  if (known == nullptr) {
    throw Unsupported("a grant on the object type " + kind, granted.on.contents.position);
  }
  if (granted.names.empty()) return *known;
  std::vector<std::string> names;
  for (const auto& [name, position] : granted.names) {
    const bool ownership = name == catalog::privilege::kOwnership && kind != catalog::kAccountKind;
    if (!ownership && std::ranges::count(*known, name) == 0) {
      throw Error(ErrorCode::kInvalidValue,
                  fmt::format("invalid privilege {} for the object type {}{}", name, kind,
                              DidYouMean(name, *known)),
                  position);
    }
    names.push_back(name);
  }
  return names;
}

void RequireContainable(const sql::GrantTarget& target) {
  const std::string& kind = target.contents.name;
  const bool in_database = kind == "SCHEMA" || kind == "DATABASE ROLE";
  const bool in_account = kind == "DATABASE" || kind == "WAREHOUSE" || kind == "ROLE" ||
                          kind == "USER" || kind == catalog::kAccountKind;
  if (!target.kind || !(in_account || (in_database && target.kind == sql::ObjectKind::kSchema)))
    return;
  throw Error(
      ErrorCode::kSyntax,
      fmt::format("a {} holds no {}", AsciiLower(KindTitle(*target.kind)), AsciiLower(kind)),
      target.contents.position);
}

std::vector<ObjectId> AllOfKindIn(ObjectId container, const std::string& kind,
                                  const catalog::Catalog& catalog) {
  std::vector<ObjectId> ids;
  for (const Object* object : catalog.All()) {
    const bool inside = object->parent == container ||
                        (object->id != container && DatabaseOf(*object, catalog) == container);
    if (inside && !object->owner.empty() && object->session == 0 && catalog.IsLive(object->id) &&
        GrantKindOf(*object) == kind) {
      ids.push_back(object->id);
    }
  }
  return ids;
}

std::vector<Grant> ExpandPrivileges(const sql::GrantedPrivileges& granted, Grant grant,
                                    const catalog::Catalog& catalog,
                                    const StatementContext& context) {
  const sql::GrantTarget& target = granted.on;
  const Object* named =
      target.kind ? &ResolveSecurable({*target.kind, target.name}, catalog, context) : nullptr;
  std::vector<ObjectId> objects{named != nullptr ? named->id : catalog::kAccount};
  std::string kind = named != nullptr ? GrantKindOf(*named) : catalog::kAccountKind;
  if (target.form != TargetForm::kObject) {
    RequireContainable(target);
    kind = target.contents.name;
  }
  if (target.form == TargetForm::kAll) {
    objects = AllOfKindIn(objects.front(), kind, catalog);
  } else if (target.form != TargetForm::kObject) {
    grant.kind = kind;
    grant.reach =
        target.form == TargetForm::kFuture ? Grant::Reach::kFuture : Grant::Reach::kInherited;
  }
  std::vector<Grant> grants;
  for (const std::string& privilege : PrivilegesNamed(granted, kind)) {
    grant.privilege = privilege;
    for (const ObjectId id : objects) {
      grant.on = id;
      grants.push_back(grant);
    }
  }
  if (target.form != TargetForm::kAll && !granted.names.empty()) return grants;

  const catalog::Access access(catalog, context.state().actor());
  const auto lacks_authority = [&](const Grant& each) { return !access.FindGrantor(each); };
  // Where nothing at all can be granted on a named object, the attempt says why.
  if (target.form == TargetForm::kAll || !std::ranges::all_of(grants, lacks_authority)) {
    std::erase_if(grants, lacks_authority);
  }
  return grants;
}

}  // namespace

const Object& ResolveSecurable(const sql::Securable& named, const catalog::Catalog& catalog,
                               const StatementContext& context) {
  const catalog::Name name = context.NameOf(named.name);
  const Position position = named.name.position;
  const NameSpace space = NameSpaceOf(named.kind);
  if (space == NameSpace::kDatabaseRole && name.size() == 2 && name.front() == "SNOWFLAKE" &&
      !catalog.TryResolve(space, name, context.path())) {
    return catalog.Resolve(NameSpace::kBuiltinRole, {name.back()}, context.path(), position);
  }
  if (named.application) throw Unsupported("an application other than SNOWFLAKE", position);
  if (named.name.signature) {
    return catalog.ResolveRoutine(space, name, *named.name.signature, context.path(), position,
                                  named.name.table_widths);
  }
  const Object& object = catalog.Resolve(space, name, context.path(), position);
  // TABLE and VIEW stand for any relation.
  if (named.kind != sql::ObjectKind::kTable && named.kind != sql::ObjectKind::kView) {
    RequireKind(object, named.kind, position);
  }
  return object;
}

std::vector<Grant> ExpandGrant(const sql::Grant& statement, const catalog::Catalog& catalog,
                               const StatementContext& context) {
  Grant grant{.grantee = ResolveSecurable(statement.grantee, catalog, context).id,
              .grant_option = statement.grant_option};
  if (const auto* privileges = std::get_if<sql::GrantedPrivileges>(&statement.what)) {
    return ExpandPrivileges(*privileges, grant, catalog, context);
  }
  std::vector<Grant> grants;
  grant.privilege = catalog::privilege::kUsage;
  for (const sql::Securable& role : std::get<std::vector<sql::Securable>>(statement.what)) {
    const Object& granted = ResolveSecurable(role, catalog, context);
    grant.on = granted.id;
    // Everybody has PUBLIC, and always will.
    const bool is_public =
        granted.name_space() == NameSpace::kRole && granted.name == catalog::kPublicRole;
    if (!is_public) grants.push_back(grant);
  }
  return grants;
}

}  // namespace firn::session
