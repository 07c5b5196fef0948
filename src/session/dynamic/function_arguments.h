#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/statement_context.h"

namespace firn::session {

// The named arguments of a table function, such as INFORMATION_SCHEMA's DYNAMIC_TABLE ones.
class FunctionArguments {
 public:
  // Throws unless each argument is named, and among `accepted`.
  FunctionArguments(const plan::ConstantArguments& arguments,
                    const std::vector<std::string>& accepted, StatementContext& context);

  std::string RequiredText(const std::string& name) const;

  // Each is empty if the argument is missing or NULL.
  std::optional<std::string> Text(const std::string& name) const;
  std::vector<std::string> Texts(const std::string& name) const;  // one, or a list
  std::optional<bool> Boolean(const std::string& name) const;
  std::optional<int64_t> Count(const std::string& name) const;  // throws unless it is positive
  std::optional<Instant> Time(const std::string& name) const;

  // The live dynamic tables that NAME and NAME_PREFIX allow. NAME has one to three parts, and
  // ignores case unless it is quoted.
  std::vector<const catalog::Object*> Tables() const;
  // Sorts the rows and applies RESULT_LIMIT, or else the default limit after the query's WHERE.
  plan::PlanPtr Limit(const plan::PlanPtr& rows, plan::SortKeys order) const;

 private:
  Value Get(const std::string& name, Type type) const;

  const plan::ConstantArguments& arguments_;
  StatementContext& context_;
};

}  // namespace firn::session
