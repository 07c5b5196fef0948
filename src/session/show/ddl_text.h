#pragma once

#include <string>

#include "session/statement_context.h"

namespace firn::session {

struct DdlStyle {
  std::string verb = "create or replace";
  // A view or dynamic table gets a column list only if it was given one.
  bool as_declared = false;
  std::string more_options;  // of a dynamic table, each after white space
};

// The statement that makes the object, without what is in it. `name` is as it is to be written.
std::string OwnDdl(const catalog::Object& object, const std::string& name, const DdlStyle& style,
                   StatementContext& context);

// GET_DDL: the statements that would make the object again, and all that is in it.
std::string DdlText(const std::string& kind, const std::string& name, bool qualified,
                    StatementContext& context);

}  // namespace firn::session
