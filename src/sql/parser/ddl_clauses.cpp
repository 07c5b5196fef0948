#include "sql/parser/ddl_clauses.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "sql/parse.h"
#include "sql/parser/expression.h"
#include "sql/parser/query.h"

namespace firn::sql {
namespace {

constexpr auto kKinds = std::to_array<std::pair<std::string_view, ObjectKind>>({
    {"DATABASE", ObjectKind::kDatabase},
    {"SCHEMA", ObjectKind::kSchema},
    {"WAREHOUSE", ObjectKind::kWarehouse},
    {"ROLE", ObjectKind::kRole},
    {"USER", ObjectKind::kUser},
    {"STAGE", ObjectKind::kStage},
    {"FILE FORMAT", ObjectKind::kFileFormat},
    {"TABLE", ObjectKind::kTable},
    {"DYNAMIC TABLE", ObjectKind::kDynamicTable},
    {"ICEBERG TABLE", ObjectKind::kTable},
    {"DYNAMIC ICEBERG TABLE", ObjectKind::kDynamicTable},
    {"VIEW", ObjectKind::kView},
    {"STREAM", ObjectKind::kStream},
    {"SEQUENCE", ObjectKind::kSequence},
    {"FUNCTION", ObjectKind::kFunction},
    {"DATA METRIC FUNCTION", ObjectKind::kFunction},
    {"PROCEDURE", ObjectKind::kProcedure},
    {"TASK", ObjectKind::kTask},
    {"DCM PROJECT", ObjectKind::kProject},
});

void RefuseOtherKinds(Cursor& cursor) {
  // Grouped so that the formatter keeps them compact.
  static const std::vector<std::vector<std::string_view>> kOtherKinds{
      {"MATERIALIZED VIEW", "SEMANTIC VIEW"},
      {"EXTERNAL TABLE", "HYBRID TABLE", "EVENT TABLE", "ALERT"},
      {"PIPE", "EXTERNAL VOLUME", "GIT REPOSITORY"},
      {"AGGREGATE FUNCTION", "EXTERNAL FUNCTION"},
      {"ACCOUNT", "SHARE", "SECRET", "TAG", "RESOURCE MONITOR", "COMPUTE POOL"},
      {"MASKING POLICY", "ROW ACCESS POLICY", "NETWORK POLICY", "NETWORK RULE"},
      {"API INTEGRATION", "STORAGE INTEGRATION", "SECURITY INTEGRATION", "CATALOG INTEGRATION"},
      {"NOTIFICATION INTEGRATION", "EXTERNAL ACCESS INTEGRATION", "INTEGRATION"},
      {"STREAMLIT", "NOTEBOOK", "CORTEX SEARCH SERVICE", "AGENT", "APPLICATION"},
  };
  for (const auto& group : kOtherKinds) {
    for (const std::string_view kind : group) {
      cursor.Refuse(kind, fmt::format("the object type {}", kind));
    }
  }
}

// Stored text outlives the values.
void RefuseBoundVariablesSince(int count, const Cursor& cursor, Position position) {
  if (cursor.bound_variables() == count) return;
  throw Error(ErrorCode::kCompilation, "a definition that is stored cannot hold a bind variable",
              position);
}

}  // namespace

std::string ParseOptionValue(Cursor& cursor) {
  if (cursor.Accept("-")) return fmt::format("-{}", cursor.ExpectInteger());
  if (cursor.At("IDENTIFIER (") && !cursor.At("IDENTIFIER", 2)) {
    cursor.Expect("IDENTIFIER (");
    const std::vector<std::string> parts = sql::ParseName(ParseOptionValue(cursor));
    cursor.Expect(")");
    return JoinText(parts, ".");
  }
  if (cursor.AtVariable()) return cursor.ExpectStringOrVariable();
  cursor.Refuse("(", "a list as the value of an option");
  for (const TokenKind kind :
       {TokenKind::kString, TokenKind::kNumber, TokenKind::kWord, TokenKind::kQuotedName}) {
    if (cursor.At(kind)) return cursor.Next().text;
  }
  cursor.Fail("a value");
}

Identifier ParseOptionName(Cursor& cursor) {
  if (!cursor.At(TokenKind::kWord)) cursor.Fail("the name of an option");
  const Token& word = cursor.Next();
  return {word.text == "SIZE" ? "WAREHOUSE_SIZE" : word.text, word.position};
}

std::optional<ObjectKind> AcceptObjectKind(Cursor& cursor) {
  for (const auto& [phrase, kind] : kKinds) {
    if (cursor.Accept(phrase)) return kind;
  }
  return std::nullopt;
}

ObjectKind ExpectObjectKind(Cursor& cursor) {
  // Unless it is a database called ROLE.
  if ((cursor.AtIdentifier(2) || cursor.At("IF", 2)) && cursor.Accept("DATABASE ROLE")) {
    return ObjectKind::kDatabaseRole;
  }
  if (const std::optional<ObjectKind> kind = AcceptObjectKind(cursor)) return *kind;
  RefuseOtherKinds(cursor);
  cursor.Fail("a type of object");
}

void RefuseGovernance(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  cursor.Accept("WITH");
  for (const char* policy : {"MASKING POLICY", "PROJECTION POLICY", "ROW ACCESS POLICY",
                             "AGGREGATION POLICY", "JOIN POLICY", "STORAGE LIFECYCLE POLICY"}) {
    cursor.Refuse(policy);
  }
  cursor.Refuse("TAG", "tagging an object");
  cursor.Refuse("CONTACT");
  cursor.Rewind(mark);
}

bool AtOption(Cursor& cursor) { return cursor.At(TokenKind::kWord) && cursor.At("=", 1); }

Option ParseOption(Cursor& cursor) {
  RefuseGovernance(cursor);
  Option option{.name = ParseOptionName(cursor)};
  cursor.Expect("=");
  option.value_position = cursor.position();
  option.value = ParseOptionValue(cursor);
  return option;
}

void FailRepeatedOption(const Identifier& name) {
  throw Error(ErrorCode::kSyntax, fmt::format("{} is given twice", name.name), name.position);
}

void AddOption(Option option, Options& options) {
  const auto same_name = [&](const Option& other) { return other.name.name == option.name.name; };
  if (std::ranges::any_of(options, same_name)) FailRepeatedOption(option.name);
  options.push_back(std::move(option));
}

Options ParseOptions(Cursor& cursor) {
  Options options;
  do {
    AddOption(ParseOption(cursor), options);
  } while (cursor.Accept(",") || AtOption(cursor));
  return options;
}

std::vector<Identifier> ParseOptionNames(Cursor& cursor) {
  RefuseGovernance(cursor);
  return cursor.CommaSeparated(ParseOptionName);
}

bool AcceptCopyGrants(Cursor& cursor, CreateHead& head) {
  if (!cursor.Accept("COPY GRANTS")) return false;
  head.copy_grants = true;
  return true;
}

bool AcceptRelationClause(Cursor& cursor, Options& options) {
  RefuseGovernance(cursor);
  // No object has tags, so there are none to copy.
  if (cursor.Accept("COPY TAGS")) return true;
  if (cursor.At("COMMENT") && cursor.At(TokenKind::kString, 1)) {
    Option comment{.name = ParseOptionName(cursor), .value_position = cursor.position()};
    comment.value = cursor.ExpectString();
    AddOption(std::move(comment), options);
    return true;
  }
  if (!AtOption(cursor)) return false;
  AddOption(ParseOption(cursor), options);
  if (cursor.At(",") && cursor.At("=", 2)) cursor.Next();
  return true;
}

std::optional<ClusterBy> AcceptClusterBy(Cursor& cursor) {
  if (!cursor.Accept("CLUSTER BY")) return std::nullopt;
  cursor.Accept("LINEAR");
  cursor.Expect("(");
  ClusterBy cluster_by{cursor.CommaSeparated(ParseWrittenExpr)};
  cursor.Expect(")");
  return cluster_by;
}

std::optional<ObjectName> AcceptClone(Cursor& cursor) {
  if (!cursor.Accept("CLONE")) return std::nullopt;
  return cursor.ExpectObjectName();
}

WrittenExpr ParseWrittenExpr(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  const int bound = cursor.bound_variables();
  ExprPtr expr = ParseExpression(cursor);
  RefuseBoundVariablesSince(bound, cursor, expr->position);
  return {std::move(expr), cursor.TextSince(mark)};
}

WrittenQuery ParseWrittenQuery(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  const Position position = cursor.position();
  const int bound = cursor.bound_variables();
  QueryPtr query = ParseQuery(cursor);
  RefuseBoundVariablesSince(bound, cursor, position);
  return {std::move(query), cursor.TextSince(mark), position};
}

}  // namespace firn::sql
