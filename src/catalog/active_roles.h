#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "catalog/object.h"

namespace firn::catalog {

class Catalog;

// The grantees whose privileges an actor has.
struct ActiveRoles {
  std::set<ObjectId> primary;    // its role, those that the role holds, and PUBLIC
  std::set<ObjectId> all;        // with the secondary roles and, if these are ALL, the user
  std::set<ObjectId> available;  // all that the user could make its role
  std::set<ObjectId> databases;  // of the database roles in `all`
};

// Remembers them for the catalogs that have one hierarchy of roles. Thread-safe.
class ActiveRolesMemo {
 public:
  std::shared_ptr<const ActiveRoles> Of(const Actor& actor, const Catalog& catalog);

 private:
  std::mutex mutex_;
  std::map<Actor, std::shared_ptr<const ActiveRoles>> known_;
};

}  // namespace firn::catalog
