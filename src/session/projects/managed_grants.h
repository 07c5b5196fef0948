#pragma once

#include <map>
#include <vector>

#include "session/statement_context.h"
#include "sql/ast/access.h"

namespace firn::session {

// Whether it hands an object to another owner.
bool ChangesOwner(const catalog::Grant& grant);

// The grants that a project's definitions make. Others are left alone.
class ManagedGrants {
 public:
  explicit ManagedGrants(StatementContext& context) : context_(context) {}

  void Make(const sql::Grant& statement);
  // Revokes what was managed and has not been made again, and gives what is managed from now on.
  std::vector<catalog::Grant> Settle(std::vector<catalog::Grant> before);

 private:
  void Withdraw(const catalog::Grant& grant);

  StatementContext& context_;
  std::map<catalog::Grant, bool> made_;  // whether with the grant option
  std::map<catalog::ObjectId, catalog::ObjectId> owners_;
};

// Takes those that the statement names out of `managed`. False if there is none.
bool ForgetGrants(const sql::Grant& statement, std::vector<catalog::Grant>& managed,
                  StatementContext& context);

}  // namespace firn::session
