#include "session/bootstrap.h"

#include "catalog/privileges.h"
#include "session/access/grant_records.h"
#include "session/ddl/standard_schemas.h"
#include "store/store.h"
#include "store/transaction.h"

namespace firn::session {
namespace {

using catalog::kAccount;
using catalog::kAccountAdmin;
using catalog::NameSpace;
using catalog::Object;
using catalog::ObjectId;

constexpr const char* kDatabase = "MAIN";

bool HasAdmin(const catalog::Catalog& catalog) {
  return catalog.Find(kAccount, NameSpace::kUser, catalog::kAdminUser) != nullptr;
}

class StandardObjects {
 public:
  explicit StandardObjects(store::Transaction& transaction)
      : transaction_(transaction), store_(transaction.channel().store()) {}

  void CreateRolesAndContainers() {
    for (const char* role :
         {kAccountAdmin, "SECURITYADMIN", "USERADMIN", "SYSADMIN", catalog::kPublicRole}) {
      Create(role, "", catalog::Role{});
    }
    Create(kStandardWarehouse, kAccountAdmin, catalog::Warehouse{});
    CreateStandardSchemas(Create(kDatabase, kAccountAdmin, catalog::Database{}), transaction_);
    const catalog::Catalog catalog = transaction_.catalog();
    for (const Object* object : catalog.All()) {
      if (object->owner.empty()) continue;
      for (const std::string& privilege : *catalog::PrivilegesOn(GrantKindOf(*object))) {
        Give(privilege, object->id, IdOf("SYSADMIN"), IdOf(kAccountAdmin));
      }
    }
  }

  // In a folder from before access control, what any role owned could read anything.
  void GiveAllToAccountAdmin() {
    const catalog::Catalog catalog = transaction_.catalog();
    for (const Object* object : catalog.All()) {
      if (object->owner.empty() || object->owner == kAccountAdmin) continue;
      Object given = *object;
      given.owner = kAccountAdmin;
      transaction_.Put(std::move(given));
    }
  }

  void CreateAdminAndHierarchy() {
    const catalog::User admin{.settings = {{"DEFAULT_ROLE", kAccountAdmin},
                                           {"DEFAULT_WAREHOUSE", kStandardWarehouse},
                                           {"DEFAULT_NAMESPACE", kDatabase}}};
    Give("USAGE", IdOf(kAccountAdmin), Create(catalog::kAdminUser, kAccountAdmin, admin).id);
    Give("USAGE", IdOf("SECURITYADMIN"), IdOf(kAccountAdmin));
    Give("USAGE", IdOf("SYSADMIN"), IdOf(kAccountAdmin));
    Give("USAGE", IdOf("USERADMIN"), IdOf("SECURITYADMIN"));
    const std::map<std::string, const char*> holders{{"MANAGE GRANTS", "SECURITYADMIN"},
                                                     {"CREATE ROLE", "USERADMIN"},
                                                     {"CREATE USER", "USERADMIN"},
                                                     {"CREATE DATABASE", "SYSADMIN"},
                                                     {"CREATE WAREHOUSE", "SYSADMIN"}};
    for (const std::string& privilege : *catalog::PrivilegesOn(catalog::kAccountKind)) {
      Give(privilege, kAccount,
           IdOf(holders.contains(privilege) ? holders.at(privilege) : kAccountAdmin));
    }
  }

  void CreateBuiltinRoles() {
    using Builtin = catalog::Role::Builtin;
    for (const char* name : {"DATA_QUALITY_MONITORING_ADMIN", "DATA_QUALITY_MONITORING_LOOKUP",
                             "DATA_QUALITY_MONITORING_VIEWER", "EVENTS_ADMIN", "EVENTS_VIEWER"}) {
      Create(name, "", catalog::Role{Builtin::kApplication});
    }
    for (const char* name : {"CORE_VIEWER", "CORTEX_USER", "DATA_METRIC_USER", "GOVERNANCE_VIEWER",
                             "OBJECT_VIEWER", "SECURITY_VIEWER", "USAGE_VIEWER"}) {
      Create(name, "", catalog::Role{Builtin::kDatabase});
    }
  }

 private:
  template <typename Details>
  Object Create(const char* name, const char* owner, Details details) {
    Object object{.id = store_.NewId(),
                  .name = name,
                  .owner = owner,
                  .created_on = store_.clock().Now(),
                  .details = std::move(details)};
    transaction_.Put(object);
    return object;
  }

  ObjectId IdOf(const char* role) const {
    return transaction_.catalog().Find(kAccount, NameSpace::kRole, role)->id;
  }

  void Give(const std::string& privilege, ObjectId on, ObjectId grantee, ObjectId by = 0) {
    PutGrant({.on = on,
              .privilege = privilege,
              .grantee = grantee,
              .grant_option = on == kAccount,
              .granted_by = by,
              .created_on = store_.clock().Now()},
             transaction_);
  }

  store::Transaction& transaction_;
  store::Store& store_;
};

}  // namespace

bool IsStandardObject(const Object& object, const catalog::Catalog& catalog) {
  if (object.As<catalog::Warehouse>()) return object.name == kStandardWarehouse;
  if (object.As<catalog::Database>()) return object.name == kDatabase;
  return object.As<catalog::Schema>() && object.name == "PUBLIC" &&
         IsStandardObject(catalog.Get(object.parent), catalog);
}

void CreateStandardObjects(store::Channel& channel) {
  store::Store& store = channel.store();
  if (HasAdmin(store.Latest()->catalog)) return;
  store::LockSet locks(store.locks());
  locks.Acquire({store::kNamesLock}, channel);
  store::Transaction transaction(channel);
  if (HasAdmin(transaction.catalog())) return;

  StandardObjects standard(transaction);
  if (transaction.catalog().Find(kAccount, NameSpace::kRole, kAccountAdmin) == nullptr) {
    standard.CreateRolesAndContainers();
  } else {
    standard.GiveAllToAccountAdmin();
  }
  standard.CreateAdminAndHierarchy();
  standard.CreateBuiltinRoles();
  transaction.Commit();
}

}  // namespace firn::session
