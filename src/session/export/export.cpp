#include "session/export/export.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/scoped_change.h"
#include "load/io/draft_folder.h"
#include "project/source/files_json.h"
#include "session/export/parts.h"
#include "session/export/table_file.h"
#include "session/projects/deployments.h"
#include "session/projects/secret_mask.h"
#include "session/show/ddl_text.h"
#include "sql/redaction.h"

namespace firn::session {
namespace {

constexpr const char* kScriptFile = "export.sql";
constexpr const char* kNewFolderCheck = R"(execute immediate $$
declare
  in_use exception (-20001, 'this data folder has tables, and an export goes into a new one');
begin
  show tables in account;
  if ((select count(*) from table(result_scan(last_query_id()))) > 0) then raise in_use; end if;
end$$)";

bool HasHadSecrets(const catalog::Object& project, StatementContext& context) {
  return std::ranges::any_of(DeploymentsOf(project.id, context), [&](const Deployment& each) {
    const std::string sources = FilesOf(project.id, each, context).sources;
    return !sources.empty() && DeclaresSecrets(project::FilesFromJson(sources, each.name()));
  });
}

// Empty if there is no reason to think so.
std::string WhySecret(const catalog::Object& object, StatementContext& context) {
  if (object.As<catalog::Project>() && HasHadSecrets(object, context))
    return "has put env_secrets into definitions";
  if (object.As<catalog::User>()) return "";
  const std::string ddl = OwnDdl(object, "x", {"create", true}, context);
  return sql::RedactSecrets(ddl) == ddl ? "" : "seems to hold a password, key or token";
}

// Masking them would give a script that makes other objects than these.
void RefuseSecrets(const ExportScript& script) {
  for (const catalog::Object* object : script.Objects()) {
    const std::string why = WhySecret(*object, script.context());
    if (why.empty()) continue;
    throw Error(
        ErrorCode::kNotAuthorized,
        fmt::format("the {} {}, which the script would show; add --with-secrets to go ahead",
                    script.KindAndNameOf(*object), why));
  }
}

// The script would write to the tables that this folder maintains.
void RefuseIcebergTables(const ExportScript& script) {
  for (const catalog::Object* object : script.Objects()) {
    if (object->iceberg() != nullptr)
      throw Unsupported("exporting the Iceberg " + script.KindAndNameOf(*object));
  }
}

}  // namespace

std::vector<std::string> WriteExport(const std::filesystem::path& folder, bool with_secrets,
                                     StatementContext& context) {
  // The exporter's own settings would change how definitions bind.
  const ScopedChange<Parameters> defaults(context.state().parameters, {});
  ExportScript script(context);
  RefuseIcebergTables(script);
  if (!with_secrets) RefuseSecrets(script);
  script.AddComment(fmt::format(
      "Run this in its own folder, on a new data folder: firn sql --data NEW_FOLDER -f {}",
      kScriptFile));
  script.Add(kNewFolderCheck);
  if (!script.ObjectsOf<catalog::Table>().empty()) {
    script.Add(fmt::format("put 'file://{}/*.parquet' {} auto_compress = false overwrite = true",
                           kExportedTables, kImportStage));
  }
  AddContainers(script);
  AddSchemaObjects(folder, script);
  AddRights(script);
  load::WriteWholeFile(folder / kScriptFile, script.text());
  return script.notes();
}

}  // namespace firn::session
