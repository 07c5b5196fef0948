#include "sql/parser/show.h"

#include <array>
#include <utility>

#include "base/suggestion.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/grant.h"
#include "sql/parser/routine.h"
#include "sql/parser/user.h"

namespace firn::sql {
namespace {

using Scope = ShowFilter::Scope;
using Subject = Show::Subject;

constexpr auto kSubjects = std::to_array<std::pair<std::string_view, Subject>>({
    {"DATABASES", Subject::kDatabases},
    {"SCHEMAS", Subject::kSchemas},
    {"STAGES", Subject::kStages},
    {"FILE FORMATS", Subject::kFileFormats},
    {"TABLES", Subject::kTables},
    {"ICEBERG TABLES", Subject::kIcebergTables},
    {"VIEWS", Subject::kViews},
    {"STREAMS", Subject::kStreams},
    {"FUNCTIONS", Subject::kFunctions},
    {"USER FUNCTIONS", Subject::kUserFunctions},
    {"DATA METRIC FUNCTIONS", Subject::kDataMetricFunctions},
    {"PROCEDURES", Subject::kProcedures},
    {"USER PROCEDURES", Subject::kProcedures},
    {"TASKS", Subject::kTasks},
    {"OBJECTS", Subject::kObjects},
    {"SEQUENCES", Subject::kSequences},
    {"COLUMNS", Subject::kColumns},
    {"WAREHOUSES", Subject::kWarehouses},
    {"ROLES", Subject::kRoles},
    {"DATABASE ROLES", Subject::kDatabaseRoles},
    {"USERS", Subject::kUsers},
    {"VARIABLES", Subject::kVariables},
    {"PARAMETERS", Subject::kParameters},
});

bool AtFilterEnd(Cursor& cursor) {
  return cursor.AtEnd() || cursor.At("->>") || cursor.At("STARTS WITH") || cursor.At("LIMIT");
}

// Names the words of the subject in the error, as far as the first plural.
[[noreturn]] void RefuseSubject(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  const Position position = cursor.position();
  std::string feature = "SHOW";
  while (cursor.At(TokenKind::kWord) && !feature.ends_with('S'))
    feature += " " + cursor.Next().text;
  if (feature.ends_with('S')) throw Unsupported(feature, position);
  cursor.Rewind(mark);
  cursor.Fail("what to show");
}

Subject ParseSubject(Cursor& cursor) {
  std::vector<std::string> words;
  for (const auto& [word, subject] : kSubjects) {
    if (cursor.Accept(word)) return subject;
    words.emplace_back(word);
  }
  if (!DidYouMean(cursor.Peek().text, words).empty()) cursor.Fail("what to show");
  RefuseSubject(cursor);
}

Scope ParseScope(Cursor& cursor) {
  if (cursor.At(".", 1)) return Scope::kNamed;
  if (cursor.Accept("ACCOUNT")) return Scope::kAccount;
  if (cursor.Accept("DATABASE")) return Scope::kDatabase;
  if (cursor.Accept("SCHEMA")) return Scope::kSchema;
  if (cursor.Accept("TABLE") || cursor.Accept("VIEW") || cursor.Accept("DYNAMIC TABLE")) {
    return Scope::kRelation;
  }
  return Scope::kNamed;
}

}  // namespace

ShowFilter ParseShowFilter(Cursor& cursor) {
  ShowFilter filter;
  if (cursor.Accept("LIKE")) filter.like = cursor.ExpectStringOrVariable();
  if (!cursor.Accept("IN SESSION") && !cursor.Accept("FOR SESSION") && cursor.Accept("IN")) {
    filter.scope = ParseScope(cursor);
    const bool needs_name = filter.scope == Scope::kNamed || filter.scope == Scope::kRelation;
    if (needs_name || (filter.scope != Scope::kAccount && !AtFilterEnd(cursor))) {
      filter.scope_name = cursor.ExpectObjectName();
    }
  }
  if (cursor.Accept("STARTS WITH")) filter.starts_with = cursor.ExpectStringOrVariable();
  if (cursor.Accept("LIMIT")) {
    filter.limit = cursor.ExpectInteger();
    if (cursor.Accept("FROM")) filter.from = cursor.ExpectString();
  }
  return filter;
}

Statement::Node ParseShow(Cursor& cursor) {
  cursor.Expect("SHOW");
  if (cursor.Accept("DYNAMIC TABLES")) return ShowDynamicTables{ParseShowFilter(cursor)};
  if (cursor.At("GRANTS") || cursor.At("FUTURE GRANTS")) return ParseShowGrants(cursor);
  if (const auto tokens = AcceptShowTokens(cursor)) return UserStatement{*tokens};
  cursor.Refuse("TERSE DYNAMIC TABLES", "TERSE in SHOW DYNAMIC TABLES");
  Show show{.terse = cursor.Accept("TERSE")};
  show.subject = ParseSubject(cursor);
  const bool has_history = show.subject == Subject::kDatabases ||
                           show.subject == Subject::kSchemas || show.subject == Subject::kTables;
  show.history = has_history && cursor.Accept("HISTORY");
  show.filter = ParseShowFilter(cursor);
  return show;
}

Describe ParseDescribe(Cursor& cursor) {
  cursor.Next();
  cursor.Refuse("RESULT", "DESCRIBE RESULT");
  cursor.Refuse("ROLE", "DESCRIBE ROLE");
  const ObjectKind kind = ExpectObjectKind(cursor);
  Describe describe{kind, ExpectNameOf(kind, cursor)};
  cursor.Refuse("TYPE = STAGE");
  cursor.Accept("TYPE = COLUMNS");
  return describe;
}

}  // namespace firn::sql
