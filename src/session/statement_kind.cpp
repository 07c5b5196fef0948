#include "session/statement_kind.h"

#include "base/overloaded.h"

namespace firn::session {
namespace {

StatementKind KindOfFileStatement(const sql::FileStatement& statement) {
  using enum StatementKind;
  using Verb = sql::FileCommand::Verb;
  if (std::holds_alternative<sql::CopyIntoTable>(statement.node)) return kCopy;
  if (std::holds_alternative<sql::CopyIntoLocation>(statement.node)) return kUnload;
  const auto* command = std::get_if<sql::FileCommand>(&statement.node);
  if (command == nullptr || command->verb == Verb::kRemove) return kDdl;
  if (command->verb == Verb::kList) return kShow;
  return command->verb == Verb::kPut ? kPut : kGet;
}

StatementKind KindOfProjectStatement(const sql::ProjectStatement& statement) {
  if (std::holds_alternative<sql::ExecuteProject>(statement.node)) return StatementKind::kCall;
  const bool shows = std::holds_alternative<sql::ShowProjects>(statement.node) ||
                     std::holds_alternative<sql::ShowInProject>(statement.node);
  return shows ? StatementKind::kShow : StatementKind::kDdl;
}

}  // namespace

StatementKind KindOf(const sql::Statement& statement) {
  using enum StatementKind;
  return std::visit(Overloaded{
                        [](const sql::QueryPtr&) { return kQuery; },
                        [](const sql::Insert&) { return kInsert; },
                        [](const sql::MultiInsert&) { return kMultiInsert; },
                        [](const sql::Update&) { return kUpdate; },
                        [](const sql::Delete&) { return kDelete; },
                        [](const sql::Merge&) { return kMerge; },
                        [](const sql::FileStatement& file) { return KindOfFileStatement(file); },
                        [](const sql::ProjectStatement& of) { return KindOfProjectStatement(of); },
                        [](const sql::Show&) { return kShow; },
                        [](const sql::ShowDynamicTables&) { return kShow; },
                        [](const sql::ShowGrants&) { return kShow; },
                        [](const sql::Describe&) { return kDescribe; },
                        [](const sql::ExplainDynamicTable&) { return kDescribe; },
                        [](const sql::Use&) { return kUse; },
                        [](const sql::UseSecondaryRoles&) { return kUse; },
                        [](const sql::AlterSession&) { return kSetting; },
                        [](const sql::SetVariables&) { return kSetting; },
                        [](const sql::UnsetVariables&) { return kSetting; },
                        [](const sql::TransactionControl&) { return kTransaction; },
                        [](const sql::CallProcedure&) { return kCall; },
                        [](const sql::CallAnonymousProcedure&) { return kCall; },
                        [](const sql::AnonymousBlock&) { return kCall; },
                        [](const sql::ExecuteImmediate&) { return kCall; },
                        [](const sql::Pipe&) { return kCall; },
                        [](const auto&) { return kDdl; },
                    },
                    statement.node);
}

}  // namespace firn::session
