#include <fmt/core.h>

#include <set>
#include <utility>

#include "plan/function_check.h"
#include "plan/functions/functions.h"
#include "session/ddl/cycles.h"
#include "session/ddl/ddl.h"
#include "session/routines/definition.h"
#include "session/scripting/scripting.h"

namespace firn::session {
namespace {

bool IsSameRoutine(const catalog::Object& a, const catalog::Object& b) {
  return a.owner == b.owner && a.comment == b.comment &&
         *a.As<catalog::Routine>() == *b.As<catalog::Routine>();
}

void CheckMetricClauses(const sql::CreateRoutine& create) {
  if (!create.result || !create.result->type.Is(TypeKind::kNumber) ||
      create.language.name != "SQL") {
    throw Error(ErrorCode::kCompilation,
                "a data metric function must be written in SQL and return a NUMBER",
                create.head.name.position);
  }
  std::set<std::string> tables;
  size_t first = 0;
  for (const size_t width : create.head.name.table_widths) {
    const sql::ParameterDefinition& column = create.parameters[std::exchange(first, first + width)];
    if (tables.insert(column.table).second) continue;
    throw Error(ErrorCode::kDuplicateColumn, column.table + " is declared twice",
                column.name.position);
  }
}

void CheckFunctionClauses(const sql::CreateRoutine& create) {
  if (!create.head.name.table_widths.empty()) CheckMetricClauses(create);
  if (!create.result && create.columns.empty()) {
    throw Error(ErrorCode::kSyntax, "a table function must declare its columns",
                create.head.name.position);
  }
  const bool is_python = create.language.name == "PYTHON";
  if (is_python && !create.handler) {
    throw Error(ErrorCode::kCompilation,
                "a Python function needs HANDLER = 'name', the function or class to call",
                create.language.position);
  }
  if (!is_python && (create.handler || create.runtime_version || !create.packages.empty())) {
    throw Error(ErrorCode::kCompilation,
                "HANDLER, RUNTIME_VERSION and PACKAGES need LANGUAGE PYTHON",
                create.head.name.position);
  }
}

std::string ShadowWarning(const catalog::Object& routine, const catalog::Catalog& catalog) {
  const auto& details = *routine.As<catalog::Routine>();
  if (details.is_procedure || details.returns_table || !plan::FindFunction(routine.name)) return "";
  return fmt::format(" Warning: a built-in function has this name, so call yours as {}.",
                     catalog.QualifiedName(routine));
}

}  // namespace

Result Execute(const sql::CreateRoutine& create, StatementContext& context) {
  const Creation creation(create.kind, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());

  const catalog::Object defined = DefineRoutine(create, creation, context);
  // Python runs with the rights of the process, so being temporary does not make it harmless.
  if (create.head.temporary && create.language.name == "PYTHON") {
    context.access().RequireCreate(GrantKindOf(defined), defined.parent, create.head.name.position);
  }
  const bool unchanged = creation.existing() && IsSameRoutine(*creation.existing(), defined);
  if (unchanged) {
    creation.KeepExisting();
  } else {
    creation.Install(defined);
  }
  if (create.kind == sql::ObjectKind::kProcedure) {
    return StatusResult(creation.Status() + CheckBody({create.body, create.body_position}));
  }
  const catalog::Object& function = unchanged ? *creation.existing() : defined;
  CheckFunctionClauses(create);
  plan::CheckFunction(function, create.body_position,
                      context.describe_context(context.catalog().PathOf(function)));
  RefuseCycle(function, context.catalog(), create.body_position);
  return StatusResult(creation.Status() + ShadowWarning(defined, context.catalog()));
}

}  // namespace firn::session
