#include "session/access/show_grants.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "catalog/grants.h"
#include "session/access/granting.h"
#include "session/access/reports.h"

namespace firn::session {
namespace {

using catalog::Catalog;
using catalog::Grant;
using catalog::Object;
using catalog::ObjectId;
using ShowForm = sql::ShowGrants::Form;

struct GrantColumn {
  std::string name;
  Value (*fact)(const Grant&, const Catalog&);
  Type type = Type::Varchar();
};
using GrantColumns = std::vector<GrantColumn>;
using GrantTest = std::function<bool(const Grant&)>;

std::string Underscored(std::string kind) {
  std::ranges::replace(kind, ' ', '_');
  return kind;
}

Value KindOfId(ObjectId id, const Catalog& catalog) {
  const Object* object = catalog.Find(id);
  return object != nullptr ? Underscored(GrantKindOf(*object)) : catalog::kAccountKind;
}

std::string NameOfId(ObjectId id, const Catalog& catalog) {
  if (!catalog.IsLive(id) || id == catalog::kAccount) return "";
  const Object& object = catalog.Get(id);
  const bool bare =
      object.parent == catalog::kAccount && object.name_space() != catalog::NameSpace::kBuiltinRole;
  return bare ? object.name
              : catalog.QualifiedName(object) + object.key().substr(object.name.size());
}

namespace grant_fact {

Value CreatedOn(const Grant& grant, const Catalog& /*catalog*/) { return grant.created_on; }
Value Privilege(const Grant& grant, const Catalog& /*catalog*/) { return grant.privilege; }
Value Option(const Grant& grant, const Catalog& /*catalog*/) {
  return grant.grant_option ? "true" : "false";
}
Value Grantable(const Grant& grant, const Catalog& /*catalog*/) {
  return grant.grant_option ? "YES" : "NO";
}
Value No(const Grant& /*grant*/, const Catalog& /*catalog*/) { return "NO"; }
Value Grantee(const Grant& grant, const Catalog& catalog) {
  return NameOfId(grant.grantee, catalog);
}
Value GranteeKind(const Grant& grant, const Catalog& catalog) {
  return KindOfId(grant.grantee, catalog);
}
Value Grantor(const Grant& grant, const Catalog& catalog) {
  return NameOfId(grant.granted_by, catalog);
}

Value GrantorKind(const Grant& grant, const Catalog& catalog) {
  return catalog.Find(grant.granted_by) != nullptr ? KindOfId(grant.granted_by, catalog) : "";
}

Value Kind(const Grant& grant, const Catalog& catalog) {
  return grant.kind.empty() ? KindOfId(grant.on, catalog) : Underscored(grant.kind);
}

Value Name(const Grant& grant, const Catalog& catalog) {
  std::string name =
      grant.on == catalog::kAccount ? catalog::kAccountName : NameOfId(grant.on, catalog);
  return grant.kind.empty() ? name : fmt::format("{}.<{}>", name, Underscored(grant.kind));
}

Value Role(const Grant& grant, const Catalog& catalog) {
  return IsGrantOfRole(grant, catalog) ? Name(grant, catalog) : Value();
}

Value BareName(const Grant& grant, const Catalog& catalog) { return catalog.Get(grant.on).name; }
Value Owner(const Grant& grant, const Catalog& catalog) { return catalog.Get(grant.on).owner; }

Value Database(const Grant& grant, const Catalog& catalog) {
  const Object& object = catalog.Get(grant.on);
  return object.parent != catalog::kAccount ? catalog.Get(DatabaseOf(object, catalog)).name
                                            : Value();
}

Value Schema(const Grant& grant, const Catalog& catalog) {
  const Object* parent = catalog.Find(catalog.Get(grant.on).parent);
  return parent != nullptr && parent->As<catalog::Schema>() ? parent->name : Value();
}

}  // namespace grant_fact

GrantColumns ColumnsOfShow(const sql::ShowGrants& show, bool to_user) {
  using namespace grant_fact;
  const GrantColumn created_on{"created_on", CreatedOn, kReportTime};
  if (show.future) {
    return {created_on,
            {"privilege", Privilege},
            {"grant_on", Kind},
            {"name", Name},
            {"grant_to", GranteeKind},
            {"grantee_name", Grantee},
            {"grant_option", Option}};
  }
  if (show.form == ShowForm::kOf) {
    return {created_on,
            {"role", Name},
            {"granted_to", GranteeKind},
            {"grantee_name", Grantee},
            {"granted_by", Grantor}};
  }
  GrantColumns columns{created_on,
                       {"privilege", Privilege},
                       {"granted_on", Kind},
                       {"name", Name},
                       {"granted_to", GranteeKind},
                       {"grantee_name", Grantee},
                       {"grant_option", Option},
                       {"granted_by", Grantor}};
  if (to_user) columns.insert(columns.begin() + 4, {"role", Role});
  if (show.form == ShowForm::kOn) columns.push_back({"granted_by_role_type", GrantorKind});
  return columns;
}

// Those that are wanted, of the grants on what the session may see.
Result ReportGrants(const GrantColumns& columns, const GrantTest& wanted,
                    StatementContext& context) {
  const Catalog& catalog = context.catalog();
  const catalog::Access access = context.access();
  std::multimap<std::array<std::string, 4>, Grant> ordered;
  for (const Grant& grant : AllGrants(catalog)) {
    const Object* on = catalog.Find(grant.on);
    const bool reachable = !on || on->session == 0 || on->session == context.state().id;
    if (!wanted(grant) || !reachable || (on != nullptr && !access.Sees(*on))) continue;
    ordered.insert(
        {{grant_fact::Kind(grant, catalog).text(), grant_fact::Name(grant, catalog).text(),
          grant.privilege, NameOfId(grant.grantee, catalog)},
         grant});
  }
  Result result;
  for (const GrantColumn& column : columns) result.columns.push_back({column.name, column.type});
  for (const auto& [key, grant] : ordered) {
    Row& row = result.rows.emplace_back();
    for (const GrantColumn& column : columns) row.push_back(column.fact(grant, catalog));
  }
  return result;
}

// What a role or user has, and who has a role, is for those who have it or look after it.
void RequireMayInspect(const Object& grantee, Position position, StatementContext& context) {
  const catalog::Access access = context.access();
  const bool allowed = grantee.As<catalog::User>()
                           ? MayInspectUser(grantee, context)
                           : access.HasRole(grantee.id) || access.MayUseRole(grantee.id) ||
                                 access.AllowsOnAccount(catalog::privilege::kManageGrants);
  if (!allowed) access.Require(catalog::privilege::kOwnership, grantee, position);
}

Result EnabledRoles(bool with_rows, StatementContext& context) {
  Result result{{{"ROLE_NAME", Type::Varchar()}, {"ROLE_OWNER", Type::Varchar()}}};
  const catalog::Access access = context.access();
  for (const Object* role :
       context.catalog().Children(catalog::kAccount, catalog::NameSpace::kRole)) {
    if (!with_rows || !access.HasRole(role->id)) continue;
    result.rows.push_back({role->name, role->owner.empty() ? Value() : role->owner});
  }
  return result;
}

}  // namespace

Result Execute(const sql::ShowGrants& show, StatementContext& context) {
  const Catalog& catalog = context.catalog();
  const Object* subject =
      show.subject ? &ResolveSecurable(*show.subject, catalog, context) : nullptr;
  ObjectId id = subject != nullptr ? subject->id : catalog::kAccount;
  if (subject == nullptr && show.form == ShowForm::kTo) id = context.state().user_id;
  if (subject != nullptr && (show.form == ShowForm::kTo || show.form == ShowForm::kOf)) {
    RequireMayInspect(*subject, show.subject->name.position, context);
  }
  const auto wanted = [&](const Grant& grant) {
    if (show.future != (grant.reach == Grant::Reach::kFuture)) return false;
    if (show.form == ShowForm::kTo) return grant.grantee == id;
    return grant.on == id && (show.form != ShowForm::kOf || IsGrantOfRole(grant, catalog));
  };
  const bool to_user = show.form == ShowForm::kTo && (!subject || subject->As<catalog::User>());
  Result result = ReportGrants(ColumnsOfShow(show, to_user), wanted, context);
  if (show.limit && std::ssize(result.rows) > *show.limit) result.rows.resize(*show.limit);
  return result;
}

std::optional<Result> ReadPrivilegeView(const std::string& name, const Object* database,
                                        StatementContext& context) {
  using namespace grant_fact;
  const Catalog& catalog = context.catalog();
  if (name == "ENABLED_ROLES") return EnabledRoles(database != nullptr, context);
  if (name == "APPLICABLE_ROLES") {
    const auto held = [&, access = context.access()](const Grant& grant) {
      return database && IsGrantOfRole(grant, catalog) && access.MayUseRole(grant.grantee);
    };
    return ReportGrants({{"GRANTEE", Grantee},
                         {"ROLE_NAME", Name},
                         {"ROLE_OWNER", Owner},
                         {"IS_GRANTABLE", Grantable}},
                        held, context);
  }
  const bool of_tables = name == "TABLE_PRIVILEGES";
  const bool of_usage = name == "USAGE_PRIVILEGES";
  if (!of_tables && !of_usage && name != "OBJECT_PRIVILEGES") return std::nullopt;
  const std::string prefix = of_tables ? "TABLE_" : "OBJECT_";
  GrantColumns columns{{"GRANTOR", Grantor},        {"GRANTEE", Grantee},
                       {"GRANTED_TO", GranteeKind}, {prefix + "CATALOG", Database},
                       {prefix + "SCHEMA", Schema}, {prefix + "NAME", BareName}};
  if (!of_tables) columns.push_back({"OBJECT_TYPE", Kind});
  columns.insert(columns.end(), {{"PRIVILEGE_TYPE", Privilege}, {"IS_GRANTABLE", Grantable}});
  if (of_tables) columns.push_back({"WITH_HIERARCHY", No});
  columns.push_back({"CREATED", CreatedOn, kReportTime});
  const auto wanted = [&](const Grant& grant) {
    const Object* on = catalog.Find(grant.on);
    if (!database || !on || !grant.kind.empty() || DatabaseOf(*on, catalog) != database->id)
      return false;
    if (of_tables) return IsTable(*on) || IsView(*on);
    return !of_usage ||
           (on->As<catalog::Sequence>() && grant.privilege == catalog::privilege::kUsage);
  };
  return ReportGrants(columns, wanted, context);
}

}  // namespace firn::session
