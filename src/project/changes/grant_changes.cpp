#include "project/changes/grant_changes.h"

#include <algorithm>
#include <array>

#include "base/json/builder.h"
#include "base/value_text.h"
#include "catalog/grants.h"
#include "catalog/privileges.h"
#include "project/changes/change_set.h"

namespace firn::project {
namespace {

using catalog::Grant;
using catalog::ObjectId;

// A grantee, and what it has privileges on.
using Holding = std::tuple<ObjectId, ObjectId, Grant::Reach, std::string>;
// Whether each has the grant option.
using Privileges = std::map<std::string, bool>;

Item HoldingItem(const Holding& holding, const Privileges& privileges,
                 const catalog::Catalog& catalog) {
  constexpr std::array kReaches = {"", "FUTURE ", "INHERITED "};
  const auto& [grantee, on, reach, kind] = holding;
  const auto [domain, name] = SecurableOf({.on = on, .reach = reach, .kind = kind}, catalog);
  Item item{json::ObjectBuilder()
                .Add("desc", kReaches.at(static_cast<size_t>(reach)) + domain + " " + name)
                .Add("securable_object_domain", domain)
                .Add("securable_object_name", name)
                .Build()};
  for (const auto& [privilege, grant_option] : privileges) {
    Item& entry =
        item.description.collections["privileges"].emplace_back(Item{JsonString(privilege)});
    if (grant_option) entry.description.attributes["grant_option"] = {"true"};
  }
  return item;
}

}  // namespace

std::map<ObjectId, GrantChanges> GrantChangesBetween(const catalog::Catalog& before,
                                                     const catalog::Catalog& after,
                                                     const std::string& creator) {
  std::map<Holding, std::pair<Privileges, Privileges>> holdings;
  const auto holding_of = [&](const Grant& grant) -> auto& {
    return holdings[{grant.grantee, grant.on, grant.reach, grant.kind}];
  };
  for (const Grant& grant : AllGrants(before)) {
    if (IsInForce(grant, after)) holding_of(grant).first[grant.privilege] = grant.grant_option;
  }
  for (const Grant& grant : AllGrants(after)) {
    const bool by_creation = grant.privilege == catalog::privilege::kOwnership &&
                             grant.reach == Grant::Reach::kObject && !before.IsLive(grant.on) &&
                             after.Get(grant.on).owner == creator;
    if (!by_creation) holding_of(grant).second[grant.privilege] = grant.grant_option;
  }
  std::map<ObjectId, GrantChanges> changes;
  for (const auto& [holding, privileges] : holdings) {
    const auto& [had, has] = privileges;
    if (had == has) continue;
    GrantChanges& change = changes[std::get<0>(holding)];
    if (!had.empty()) change.before.push_back(HoldingItem(holding, had, after));
    if (!has.empty()) change.after.push_back(HoldingItem(holding, has, after));
  }
  return changes;
}

}  // namespace firn::project
