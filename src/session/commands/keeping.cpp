#include "session/commands/keeping.h"

#include <fmt/core.h>

#include "load/backup/backup.h"
#include "load/io/client_files.h"
#include "session/export/export.h"
#include "session/files/locations.h"
#include "session/session.h"

namespace firn::session {
namespace {

// A copy gets around every grant, and holds what no privilege shows.
void RequireMayCopyAll(std::string_view copy, const StatementContext& context) {
  if (context.state().holds_folder) return;
  const store::SnapshotPtr latest = context.store().Latest();
  const catalog::Object& role =
      *latest->catalog.Find(catalog::kAccount, catalog::NameSpace::kRole, catalog::kAccountAdmin);
  if (catalog::Access(latest->catalog, context.state().actor()).HasRole(role.id)) return;
  throw Error(ErrorCode::kNotAuthorized,
              fmt::format("insufficient privileges: {} takes the role {}", copy, role.name));
}

}  // namespace

Result Keep(const MakeBackup& command, Session& session) {
  return session.RunAsStatement("-- firn backup", "BACKUP", [&](StatementContext& context) {
    RequireMayCopyAll("a backup", context);
    load::WriteBackup(context.channel(), ClientFilesOf(context).FolderToFill(command.folder));
    return TextResult({"note"});
  });
}

Result Keep(const MakeExport& command, Session& session) {
  return session.RunAsStatement("-- firn export", "EXPORT", [&](StatementContext& context) {
    RequireMayCopyAll("an export", context);
    Result result = TextResult({"note"});
    for (std::string& note : WriteExport(ClientFilesOf(context).FolderToFill(command.folder),
                                         command.with_secrets, context)) {
      result.rows.push_back({std::move(note)});
    }
    return result;
  });
}

}  // namespace firn::session
