#include "load/import/import.h"

#include "base/text.h"
#include "session/ddl/creation.h"
#include "session/ddl/options.h"
#include "session/files/files.h"
#include "session/files/locations.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

// Returns a note of what it made.
std::string CreateForImport(const Creation& creation,
                            const std::vector<catalog::TableColumn>& columns,
                            StatementContext& context) {
  catalog::Object object = creation.NewObject();
  object.details = NewTable(false, object.parent, context.catalog());
  catalog::Table& table = object.table();
  std::vector<std::string> shown;
  for (const catalog::TableColumn& column : columns) {
    table.columns.emplace_back(column).field = table.next_field++;
    shown.push_back(catalog::QuoteIfNeeded(column.name) + " " +
                    (column.type == Type::Varchar() ? "VARCHAR" : ToString(column.type)));
  }
  context.transaction().CreateTable(object.id, store::FieldsOf(table));
  creation.Install(object);
  return "created " + catalog::QuoteIfNeeded(object.name) + " (" + JoinText(shown, ", ") + ")";
}

}  // namespace

Result ImportFiles(const load::ImportRequest& request, StatementContext& context) {
  constexpr auto kSpace = catalog::NameSpace::kRelation;
  const sql::ObjectName name{.parts = sql::ParseName(request.table)};
  context.BeginWrite(name);
  std::optional<Creation> creation;
  std::optional<dml::Target> target;
  if (context.TryResolve(kSpace, name) == nullptr) {
    creation.emplace(sql::ObjectKind::kTable, sql::CreateHead{name}, context);
  } else {
    target.emplace(context.Resolve(kSpace, name, catalog::privilege::kAny),
                   dml::Operation{"a load", {catalog::privilege::kInsert}}, Position(), context);
  }
  const load::Workspace workspace = WorkspaceOf(context);
  load::Import files(request, context.TryResolve(kSpace, name), ClientFilesOf(context), workspace);
  std::vector<std::string> notes;
  if (creation) {
    notes.push_back(CreateForImport(*creation, files.columns(), context));
    target.emplace(context.Resolve(kSpace, name, catalog::privilege::kAny),
                   dml::Operation{"a load", {catalog::privilege::kInsert}}, Position(), context);
  }
  Result result = TextResult({"file", "status", "rows_loaded", "notes"}, {"rows_loaded"});
  for (const load::ImportedFile& file : files.Load(
           DestinationOf(context.Resolve(kSpace, name, catalog::privilege::kAny), *target))) {
    if (file.skipped) notes.emplace_back("loaded before; --force loads it again");
    result.rows.push_back({file.name, file.skipped ? "SKIPPED" : "LOADED", file.rows,
                           JoinText(plan::Concat(std::exchange(notes, {}), file.notes), "\n")});
  }
  return result;
}

}  // namespace firn::session
