#include "sql/parser/task.h"

#include "sql/parser/ddl_clauses.h"
#include "sql/parser/script.h"

namespace firn::sql {
namespace {

ObjectName ParseNameOrText(Cursor& cursor) {
  const bool indirect = cursor.At(TokenKind::kString) || cursor.AtVariable();
  return indirect ? cursor.ExpectIndirectName() : cursor.ExpectObjectName();
}

void ParseNamingSetting(Cursor& cursor, std::optional<ObjectName>& setting) {
  const Identifier name = cursor.ExpectIdentifier();
  if (setting) FailRepeatedOption(name);
  cursor.Expect("=");
  setting = ParseNameOrText(cursor);
}

bool AcceptTaskSetting(Cursor& cursor, TaskSettings& settings) {
  cursor.Refuse("EXECUTE AS USER");
  if (cursor.At("WAREHOUSE =")) {
    ParseNamingSetting(cursor, settings.warehouse);
  } else if (cursor.At("FINALIZE =")) {
    ParseNamingSetting(cursor, settings.finalize);
  } else if (!AcceptRelationClause(cursor, settings.others)) {
    return false;
  }
  cursor.Accept(",");
  return true;
}

TaskSettings ParseTaskSettings(Cursor& cursor) {
  TaskSettings settings;
  if (!AcceptTaskSetting(cursor, settings)) cursor.Fail("an option");
  while (AcceptTaskSetting(cursor, settings)) {
  }
  return settings;
}

decltype(AlterTask::action) ParseTaskAction(Cursor& cursor) {
  if (cursor.Accept("RESUME")) return AlterTask::SetState{true};
  if (cursor.Accept("SUSPEND")) return AlterTask::SetState{false};
  const bool add = cursor.Accept("ADD AFTER");
  if (add || cursor.Accept("REMOVE AFTER")) {
    return AlterTask::ChangePredecessors{add, cursor.CommaSeparated(ParseNameOrText)};
  }
  if (cursor.Accept("MODIFY WHEN")) return AlterTask::SetCondition{ParseWrittenExpr(cursor).text};
  if (cursor.Accept("REMOVE WHEN")) return AlterTask::SetCondition{};
  if (cursor.Accept("MODIFY AS")) return ParseBody(cursor);
  if (cursor.Accept("SET")) return ParseTaskSettings(cursor);
  if (cursor.Accept("UNSET")) return UnsetOptions{ParseOptionNames(cursor)};
  cursor.Fail("RESUME, SUSPEND, SET, UNSET, ADD AFTER, REMOVE or MODIFY");
}

}  // namespace

CreateTask ParseCreateTask(Cursor& cursor, const CreateHead& head) {
  CreateTask create{head, AcceptClone(cursor)};
  if (create.clone_of) {
    if (!cursor.AtEnd()) create.settings = ParseTaskSettings(cursor);
    return create;
  }
  while (!cursor.Accept("AS")) {
    if (create.after.empty() && cursor.Accept("AFTER")) {
      create.after = cursor.CommaSeparated(ParseNameOrText);
    } else if (create.condition.empty() && cursor.Accept("WHEN")) {
      create.condition = ParseWrittenExpr(cursor).text;
    } else if (cursor.At("STARTED AS") || cursor.At("SUSPENDED AS")) {
      create.started = cursor.Next().text == "STARTED";
    } else if (!AcceptTaskSetting(cursor, create.settings)) {
      cursor.Fail("an option, AFTER, WHEN or AS");
    }
  }
  create.body = ParseBody(cursor);
  return create;
}

AlterTask ParseAlterTask(Cursor& cursor, const ObjectName& name, bool if_exists) {
  return {name, if_exists, ParseTaskAction(cursor)};
}

ExecuteTask ParseExecuteTask(Cursor& cursor) {
  cursor.Expect("EXECUTE TASK");
  ExecuteTask execute{cursor.ExpectObjectName()};
  cursor.Refuse("RETRY GRAPH RUN GROUP");
  execute.retry_last = cursor.Accept("RETRY LAST");
  if (!execute.retry_last && cursor.Accept("USING")) {
    if (!cursor.At("CONFIG")) cursor.Fail("CONFIG");
    execute.config = ParseOption(cursor);
  }
  return execute;
}

}  // namespace firn::sql
