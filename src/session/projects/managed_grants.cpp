#include "session/projects/managed_grants.h"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/grants.h"
#include "session/access/granting.h"
#include "session/access/ownership.h"

namespace firn::session {

using catalog::Grant;

bool ChangesOwner(const Grant& grant) {
  return grant.privilege == catalog::privilege::kOwnership && grant.reach == Grant::Reach::kObject;
}

void ManagedGrants::Make(const sql::Grant& statement) {
  if (statement.current_grants == sql::Grant::CurrentGrants::kRevoke) {
    throw Error(ErrorCode::kCompilation,
                "a project cannot REVOKE CURRENT GRANTS; remove their definitions instead");
  }
  for (const Grant& grant : ExpandGrant(statement, context_.catalog(), context_)) {
    if (ChangesOwner(grant) &&
        owners_.emplace(grant.on, grant.grantee).first->second != grant.grantee) {
      throw Error(ErrorCode::kCompilation,
                  fmt::format("the project grants the OWNERSHIP of {} to two roles",
                              context_.catalog().QualifiedName(context_.catalog().Get(grant.on))));
    }
    if (!ChangesOwner(grant) || !IsGranted(grant, context_.catalog())) AddGrant(grant, context_);
    made_[grant] |= grant.grant_option;
  }
}

void ManagedGrants::Withdraw(const Grant& grant) {
  if (!IsInForce(grant, context_.catalog()) || !IsGranted(grant, context_.catalog())) return;
  const auto again = made_.find(grant);
  if (again != made_.end()) {
    if (grant.grant_option && !again->second && !ChangesOwner(grant))
      RemoveGrant(grant, context_, {}, {.option_only = true});
  } else if (ChangesOwner(grant)) {
    AddGrant({grant.on, grant.privilege, CreatingRole(context_).id}, context_);
  } else {
    RemoveGrant(grant, context_);
  }
}

std::vector<Grant> ManagedGrants::Settle(std::vector<Grant> before) {
  // The project may have its authority over the others only through a role.
  std::ranges::stable_sort(before, {}, [&](const Grant& grant) {
    return IsInForce(grant, context_.catalog()) && IsGrantOfRole(grant, context_.catalog());
  });
  for (const Grant& grant : before) Withdraw(grant);
  std::vector<Grant> managed;
  for (const auto& [grant, option] : made_) managed.emplace_back(grant).grant_option = option;
  return managed;
}

bool ForgetGrants(const sql::Grant& statement, std::vector<Grant>& managed,
                  StatementContext& context) {
  size_t forgotten = 0;
  for (const Grant& grant : ExpandGrant(statement, context.catalog(), context))
    forgotten += std::erase(managed, grant);
  return forgotten > 0;
}

}  // namespace firn::session
