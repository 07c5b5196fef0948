#pragma once

#include <string>

#include "session/show/report.h"
#include "sql/ast/command.h"

// How functions and procedures are shown.
namespace firn::session {

// SHOW FUNCTIONS, USER FUNCTIONS and PROCEDURES.
Result ShowRoutines(const sql::Show& show, StatementContext& context);
Result DescribeRoutine(const catalog::Object& object, bool with_body);
// `name` is as it is to be written.
std::string RoutineDdl(const catalog::Object& object, const std::string& name,
                       const std::string& verb);
// INFORMATION_SCHEMA.FUNCTIONS or PROCEDURES.
Report RoutinesView(catalog::NameSpace space);

}  // namespace firn::session
