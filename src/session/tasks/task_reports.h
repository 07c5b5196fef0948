#pragma once

#include <string>

#include "session/show/report.h"

// What can be asked about tasks.
namespace firn::session {

// The columns of SHOW TASKS and DESCRIBE TASK.
Report TasksReport();
// `name` is as it is to be written.
std::string TaskDdl(const catalog::Object& task, const std::string& name, const std::string& verb,
                    const catalog::Catalog& catalog);

// The table functions TASK_DEPENDENTS and TASK_HISTORY.
plan::Relation TaskDependents(const plan::ConstantArguments& written, StatementContext& context);
plan::Relation TaskHistory(const plan::ConstantArguments& written, StatementContext& context);

}  // namespace firn::session
