#include "sql/parse_statement.h"

#include <algorithm>

#include "sql/parser/command.h"
#include "sql/parser/ddl.h"
#include "sql/parser/dml.h"
#include "sql/parser/files.h"
#include "sql/parser/grant.h"
#include "sql/parser/metrics.h"
#include "sql/parser/project.h"
#include "sql/parser/query.h"
#include "sql/parser/script.h"
#include "sql/parser/show.h"
#include "sql/parser/statement.h"
#include "sql/parser/task.h"

namespace firn::sql {
namespace {

Statement ParseOne(Cursor& cursor);

Statement::Node ParseExplain(Cursor& cursor) {
  const Cursor::Nesting nesting(cursor);
  const Position position = cursor.position();
  cursor.Expect("EXPLAIN");
  if (cursor.Accept("DYNAMIC TABLE")) return ExplainDynamicTable{cursor.ExpectObjectName()};
  if (cursor.Accept("CHANGES")) {
    if (!cursor.Accept("USING TABULAR") && cursor.At("USING")) {
      throw Unsupported("EXPLAIN CHANGES USING any format but TABULAR", cursor.position());
    }
    return ExplainChanges{std::make_shared<Statement>(ParseOne(cursor))};
  }
  throw Unsupported("EXPLAIN of a statement", position);
}

void RefuseOtherStatements(Cursor& cursor) {
  for (const char* phrase : {"COPY FILES", "EXECUTE"}) {
    cursor.Refuse(phrase);
  }
  cursor.Refuse("DEFINE", "DEFINE outside the files of a DCM project");
}

Statement::Node ParseNode(Cursor& cursor) {
  if (AtAnonymousProcedure(cursor)) return ParseAnonymousProcedure(cursor);
  if (auto statement = AcceptProjectStatement(cursor)) return *std::move(statement);
  if (AtQuery(cursor)) return ParseQuery(cursor);
  if (AtMultiInsert(cursor)) return ParseMultiInsert(cursor);
  if (cursor.At("INSERT")) return ParseInsert(cursor);
  if (cursor.At("UPDATE")) return ParseUpdate(cursor);
  if (cursor.At("DELETE")) return ParseDelete(cursor);
  if (cursor.At("MERGE")) return ParseMerge(cursor);
  if (cursor.At("TRUNCATE")) return ParseTruncate(cursor);
  if (auto statement = AcceptFileStatement(cursor)) return *std::move(statement);
  if (cursor.At("CREATE")) return ParseCreate(cursor);
  if (cursor.At("ALTER SESSION")) return ParseAlterSession(cursor);
  if (cursor.At("ALTER")) return ParseAlter(cursor);
  if (cursor.At("DROP")) return ParseDrop(cursor);
  if (cursor.At("UNDROP")) return ParseUndrop(cursor);
  if (cursor.At("COMMENT")) return ParseComment(cursor);
  if (cursor.At("GRANT") || cursor.At("REVOKE")) return ParseGrant(cursor);
  if (cursor.At("USE")) return ParseUse(cursor);
  if (cursor.At("SET")) return ParseSetVariables(cursor);
  if (cursor.At("UNSET")) return ParseUnsetVariables(cursor);
  if (cursor.At("CALL")) return ParseCallProcedure(cursor);
  if (cursor.At("SHOW")) return ParseShow(cursor);
  if (cursor.At("DESCRIBE") || cursor.At("DESC")) return ParseDescribe(cursor);
  if (cursor.At("EXPLAIN")) return ParseExplain(cursor);
  if (cursor.At("EXECUTE IMMEDIATE")) return ParseExecuteImmediate(cursor);
  if (cursor.At("EXECUTE TASK")) return ParseExecuteTask(cursor);
  if (AtBlock(cursor)) return ParseAnonymousBlock(cursor);
  if (const auto control = AcceptTransactionControl(cursor)) return *control;
  RefuseOtherStatements(cursor);
  cursor.Fail("a statement");
}

Statement ParseOne(Cursor& cursor) {
  const Position position = cursor.position();
  const size_t mark = cursor.Mark();
  return {ParseNode(cursor), position, cursor.TextSince(mark)};
}

Statement ParsePipe(Cursor& cursor) {
  Pipe pipe;
  do {
    pipe.statements.push_back(ParseOne(cursor));
  } while (cursor.Accept("->>"));
  if (pipe.statements.size() == 1) return std::move(pipe.statements.front());
  const Position position = pipe.statements.front().position;
  return {std::move(pipe), position};
}

Statement ParseNowOrLate(Cursor& cursor, Statement (*parse)(Cursor&)) {
  const size_t mark = cursor.Mark();
  const Position position = cursor.position();
  try {
    return parse(cursor);
  } catch (const ValueNeeded&) {
    cursor.Rewind(mark);
    return {LateStatement{SkipStatement(cursor), position}, position};
  }
}

Statement ParseToEnd(Cursor& cursor) {
  Statement statement = ParseNowOrLate(cursor, ParsePipe);
  cursor.ExpectEnd();
  return statement;
}

}  // namespace

Statement ParseStatement(Cursor& cursor) { return ParseNowOrLate(cursor, ParseOne); }

Statement ParseStatementAt(std::string_view text, Position start, VariableReader read_variable) {
  const std::string indented = std::string(std::max(start.column - 1, 0), ' ').append(text);
  // The lexer counts lines from the first token's.
  const std::string_view before = text.substr(
      0, Tokenize(indented, start.line).front().begin - (indented.size() - text.size()));
  Cursor cursor(indented, start.line + static_cast<int>(std::ranges::count(before, '\n')));
  cursor.read_variable = std::move(read_variable);
  return ParseToEnd(cursor);
}

Statement ParseStatement(std::string_view text) {
  Cursor cursor(text);
  return ParseToEnd(cursor);
}

std::variant<Statement, AttachMetric> ParseDefinition(std::string_view text) {
  constexpr std::string_view kCreate = "CREATE";
  Cursor cursor(text);
  if (cursor.At("ATTACH")) {
    AttachMetric attach = ParseAttachMetric(cursor);
    cursor.ExpectEnd();
    return attach;
  }
  if (cursor.At("DEFINE")) {
    if (cursor.At("TASK GRAPH", 1) && !cursor.At(".", 3))
      throw Unsupported("DEFINE TASK GRAPH", cursor.position());
    cursor.Substitute({kCreate, "OR", "ALTER"});
  } else if (!cursor.At("GRANT")) {
    cursor.Fail("DEFINE, GRANT or ATTACH");
  }
  Statement statement = ParseOne(cursor);
  cursor.ExpectEnd();
  // The catalog keeps a statement that can run alone. Both words are as long, so places hold.
  const auto respell = [&](auto& node) {
    if constexpr (requires { node.query.text; }) node.text.replace(0, kCreate.size(), kCreate);
  };
  std::visit(respell, statement.node);
  return statement;
}

}  // namespace firn::sql
