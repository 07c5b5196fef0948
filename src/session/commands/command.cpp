#include "session/commands/command.h"

#include "base/overloaded.h"
#include "session/access/identity.h"
#include "session/commands/inspection.h"
#include "session/commands/keeping.h"
#include "session/session.h"
#include "sql/printer.h"
#include "store/store.h"

namespace firn::session {
namespace {

// Whoever can open the folder could grant themselves any role, so none need be granted.
bool TakeRole(const std::string& role, Session& session) {
  if (session.state().holds_folder) {
    const store::SnapshotPtr latest = session.channel().store().Latest();
    if (!latest->catalog.Find(catalog::kAccount, catalog::NameSpace::kRole, role)) return false;
    session.state().owners_rights = catalog::Actor{.role = role};
    return true;
  }
  try {
    session.Execute("USE ROLE " + sql::PrintQualifiedName({role}));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound && error.code() != ErrorCode::kNotAuthorized) throw;
    return false;
  }
  // Otherwise a project could do more than its owner may.
  session.state().all_secondary_roles = false;
  session.state().secondary_roles.clear();
  return true;
}

}  // namespace

Result Perform(const Command& command, Session& session) {
  return std::visit(
      Overloaded{
          [&](const RunSql& run) { return session.Execute(run.text, AsBindValues(run.texts)); },
          [&](const load::ImportRequest& request) { return session.Import(request); },
          [&](const MakeBackup& backup) { return Keep(backup, session); },
          [&](const MakeExport& request) { return Keep(request, session); },
          [&](const ActAs& act) {
            return Result{{{"done", Type::Boolean()}}, {{TakeRole(act.role, session)}}};
          },
          [&](const auto& inspection) {
            session.channel().Reset();
            RenewIdentity(session.channel().store().Latest()->catalog, session.state());
            return Inspect(inspection, session);
          },
      },
      command);
}

std::vector<TypedValue> AsBindValues(const std::vector<std::string>& texts) {
  std::vector<TypedValue> values;
  for (const std::string& text : texts) values.push_back({Type::Varchar(), text});
  return values;
}

}  // namespace firn::session
