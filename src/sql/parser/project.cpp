#include "sql/parser/project.h"

#include "sql/option_value.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/expression.h"
#include "sql/parser/locations.h"
#include "sql/parser/routine.h"
#include "sql/parser/show.h"
#include "sql/parser/statement.h"

namespace firn::sql {
namespace {

using ProjectAction = ExecuteProject::Action;

// Whether `word` and then DCM PROJECT come before the statement ends, or has a body.
bool StatementHas(const Cursor& cursor, std::string_view word) {
  const auto is = [&](size_t ahead, std::string_view text) {
    return cursor.At(TokenKind::kWord, ahead) && cursor.Peek(ahead).text == text;
  };
  for (size_t at = 0; !cursor.At(TokenKind::kEnd, at) && !is(at, "AS"); ++at) {
    const std::string& text = cursor.Peek(at).text;
    if (cursor.At(TokenKind::kSymbol, at) && (text == ";" || text == "->>")) break;
    if (is(at, word) && is(at + 1, "DCM") && is(at + 2, "PROJECT")) return true;
  }
  return false;
}

Identifier ParseNameOrString(Cursor& cursor) {
  if (!cursor.At(TokenKind::kString) && !cursor.AtVariable()) return cursor.ExpectIdentifier();
  const Position position = cursor.position();
  return {cursor.ExpectStringOrVariable(), position};
}

DeploymentName ParseDeploymentName(Cursor& cursor) {
  const Position position = cursor.position();
  if (cursor.Accept("LAST") || cursor.Accept("LATEST")) return {std::nullopt, position};
  return {ParseNameOrString(cursor).name, position};
}

// A variable may have the name of a keyword, such as `table`.
NamedArgument ParseTemplateVariable(Cursor& cursor) {
  if (!cursor.At(TokenKind::kWord) && !cursor.At(TokenKind::kQuotedName))
    cursor.Fail("the name of a variable");
  const size_t mark = cursor.Mark();
  const Token& token = cursor.Next();
  // Templates tell cases apart, so the name stays as it was written.
  Identifier name{token.kind == TokenKind::kWord ? cursor.TextSince(mark) : token.text,
                  token.position};
  cursor.Expect("=>");
  return {std::move(name), ParseExpression(cursor)};
}

void ParseUsing(Cursor& cursor, ProjectFiles& files) {
  if (cursor.Accept("CONFIGURATION")) files.configuration = ParseNameOrString(cursor);
  if (files.configuration && !cursor.At("(")) return;
  cursor.Expect("(");
  files.variables = cursor.CommaSeparated(ParseTemplateVariable);
  cursor.Expect(")");
}

ProjectFiles ParseProjectFiles(Cursor& cursor) {
  ProjectFiles files;
  if (cursor.Accept("USING")) ParseUsing(cursor, files);
  if (cursor.Accept("ENVIRONMENT")) {
    cursor.Expect("(");
    files.environment = cursor.ExpectStringOrVariable();
    cursor.Expect(")");
  }
  cursor.Expect("FROM");
  if (cursor.At("DEPLOYMENT")) {
    throw Error(ErrorCode::kSyntax,
                "a deployment is already rendered, so it goes with neither USING nor PREVIEW",
                cursor.position());
  }
  if (cursor.Accept("FILES")) {
    files.from = ProjectFiles::Inline{cursor.ExpectStringOrVariable()};
  } else if (cursor.AtVariable()) {
    const Position position = cursor.position();
    files.from = LocationOf(cursor.ExpectStringOrVariable(), position);
  } else {
    files.from = ParseLocation(cursor);
  }
  return files;
}

void ParseProjectSource(Cursor& cursor, ExecuteProject& execute) {
  if (cursor.Accept("FROM DEPLOYMENT")) {
    execute.source = ParseDeploymentName(cursor);
  } else {
    execute.source = ParseProjectFiles(cursor);
  }
}

void ParseDeployClauses(Cursor& cursor, ExecuteProject& execute) {
  if (cursor.Accept("AS")) execute.alias = ParseNameOrString(cursor);
  if (execute.action == ProjectAction::kDeploy) ParseProjectSource(cursor, execute);
  cursor.Accept("SKIP PLAN");
  while (true) {
    if (cursor.At("ALLOW_DATA_LOSS")) {
      execute.allow_data_loss = BooleanOf(ParseOption(cursor));
    } else if (cursor.At("SOURCE_PATH")) {
      execute.source_path = ParseOption(cursor).value;
    } else if (cursor.At("GIT_COMMIT")) {
      execute.git_commit = ParseOption(cursor).value;
    } else {
      return;
    }
  }
}

ExecuteProject ParseExecuteProject(Cursor& cursor) {
  ExecuteProject execute{.name = cursor.ExpectObjectName()};
  if (cursor.Accept("PLAN")) {
    cursor.Accept("DELTA");
    ParseProjectSource(cursor, execute);
    if (cursor.Accept("OUTPUT_PATH")) execute.output_path = ParseLocation(cursor);
  } else if (cursor.At("DEPLOY") || cursor.At("PURGE")) {
    execute.action = cursor.Next().text == "PURGE" ? ProjectAction::kPurge : ProjectAction::kDeploy;
    ParseDeployClauses(cursor, execute);
  } else if (cursor.Accept("PREVIEW")) {
    execute.action = ProjectAction::kPreview;
    execute.object = cursor.ExpectObjectName();
    execute.source = ParseProjectFiles(cursor);
    if (cursor.Accept("LIMIT")) execute.limit = cursor.ExpectInteger();
  } else if (cursor.Accept("REFRESH ALL")) {
    execute.action = ProjectAction::kRefresh;
  } else if (cursor.Accept("TEST ALL")) {
    execute.action = ProjectAction::kTest;
  } else {
    cursor.Refuse("ANALYZE", "EXECUTE DCM PROJECT ... ANALYZE");
    cursor.Fail("PLAN, DEPLOY, PREVIEW, PURGE, REFRESH ALL or TEST ALL");
  }
  return execute;
}

// Empty at an action that other objects have too.
std::optional<ProjectStatement> AcceptAlterProject(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  cursor.Expect("ALTER DCM PROJECT");
  const bool if_exists = cursor.Accept("IF EXISTS");
  ObjectName name = cursor.ExpectObjectName();
  if (cursor.Accept("DROP DEPLOYMENT")) {
    DropDeployment drop{std::move(name), if_exists};
    drop.if_exists = cursor.Accept("IF EXISTS");
    drop.deployment = ParseDeploymentName(cursor);
    return ProjectStatement{std::move(drop)};
  }
  if (cursor.Accept("UNMANAGE")) {
    if (!cursor.At("GRANT")) cursor.Fail("GRANT");
    return ProjectStatement{UnmanageGrant{std::move(name), if_exists,
                                          std::make_shared<Statement>(ParseStatement(cursor))}};
  }
  cursor.Rewind(mark);
  return std::nullopt;
}

UnmanageObject ParseUnmanageObject(Cursor& cursor) {
  cursor.Expect("ALTER");
  UnmanageObject unmanage{.kind = ExpectObjectKind(cursor)};
  unmanage.if_exists = cursor.Accept("IF EXISTS");
  unmanage.name = ExpectNameOf(unmanage.kind, cursor);
  cursor.Expect("UNSET DCM PROJECT");
  return unmanage;
}

ShowInProject ParseShowInProject(Cursor& cursor) {
  using Shown = ShowInProject::Subject;
  cursor.Expect("SHOW");
  ShowInProject show;
  if (cursor.Accept("DEPLOYMENTS")) {
    show.subject = Shown::kDeployments;
  } else if (cursor.Accept("ENTITIES")) {
    show.subject = Shown::kEntities;
    if (cursor.Accept("LIKE")) show.filter.like = cursor.ExpectStringOrVariable();
  } else if (cursor.Accept("FUTURE GRANTS")) {
    show.subject = Shown::kFutureGrants;
  } else if (cursor.Accept("GRANTS")) {
    show.subject = Shown::kGrants;
  } else {
    cursor.Fail("DEPLOYMENTS, ENTITIES or GRANTS");
  }
  cursor.Expect("IN DCM PROJECT");
  show.name = cursor.ExpectObjectName();
  if (show.subject == Shown::kEntities && cursor.Accept("STARTS WITH"))
    show.filter.starts_with = cursor.ExpectStringOrVariable();
  if (cursor.Accept("LIMIT")) show.filter.limit = cursor.ExpectInteger();
  return show;
}

ShowInProject ParseDescribeDeployment(Cursor& cursor) {
  ShowInProject describe{.subject = ShowInProject::Subject::kDeployment,
                         .deployment = ParseDeploymentName(cursor)};
  cursor.Expect("IN DCM PROJECT");
  describe.name = cursor.ExpectObjectName();
  return describe;
}

}  // namespace

std::optional<ProjectStatement> AcceptProjectStatement(Cursor& cursor) {
  if (cursor.Accept("EXECUTE DCM PROJECT")) return ProjectStatement{ParseExecuteProject(cursor)};
  if (cursor.Accept("DESCRIBE DCM PROJECT") || cursor.Accept("DESC DCM PROJECT"))
    return ProjectStatement{ShowInProject{.name = cursor.ExpectObjectName()}};
  if (cursor.Accept("DESCRIBE DEPLOYMENT") || cursor.Accept("DESC DEPLOYMENT"))
    return ProjectStatement{ParseDescribeDeployment(cursor)};
  if (cursor.Accept("SHOW DCM PROJECTS"))
    return ProjectStatement{ShowProjects{false, ParseShowFilter(cursor)}};
  if (cursor.Accept("SHOW TERSE DCM PROJECTS"))
    return ProjectStatement{ShowProjects{true, ParseShowFilter(cursor)}};
  if (cursor.At("SHOW") && StatementHas(cursor, "IN"))
    return ProjectStatement{ParseShowInProject(cursor)};
  if (cursor.At("ALTER DCM PROJECT")) return AcceptAlterProject(cursor);
  if (cursor.At("ALTER") && StatementHas(cursor, "UNSET"))
    return ProjectStatement{ParseUnmanageObject(cursor)};
  return std::nullopt;
}

ProjectStatement ParseCreateProject(Cursor& cursor, const CreateHead& head) {
  return {CreateProject{head, AtOption(cursor) ? ParseOptions(cursor) : Options()}};
}

}  // namespace firn::sql
