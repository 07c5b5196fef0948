#include "sql/parser/user.h"

#include <algorithm>

#include "base/text.h"
#include "sql/parser/ddl_clauses.h"

namespace firn::sql {
namespace {

// ('ALL') or ().
std::string ParseDefaultSecondaryRoles(Cursor& cursor) {
  cursor.Expect("(");
  if (cursor.Accept(")")) return "NONE";
  if (!EqualsIgnoringCase(cursor.Peek().text, "ALL")) cursor.Fail("'ALL' or nothing");
  cursor.Next();
  cursor.Expect(")");
  return "ALL";
}

std::string ParseUserValue(Cursor& cursor, const std::string& option) {
  if (option == "DEFAULT_SECONDARY_ROLES") return ParseDefaultSecondaryRoles(cursor);
  if (option == "PASSWORD") {
    return cursor.At(TokenKind::kQuotedName) ? cursor.Next().text : cursor.ExpectStringOrVariable();
  }
  const bool is_name = option.starts_with("DEFAULT_") || option == "ROLE_RESTRICTION";
  if (!is_name || !(cursor.At(TokenKind::kWord) || cursor.At(TokenKind::kQuotedName))) {
    return ParseOptionValue(cursor);
  }
  // A name is kept as text that parses to it again.
  const size_t mark = cursor.Mark();
  if (cursor.At("IDENTIFIER (")) return ParseOptionValue(cursor);
  cursor.ExpectObjectName();
  return cursor.TextSince(mark);
}

UserSettings ParseUserOptions(Cursor& cursor) {
  UserSettings settings;
  RefuseGovernance(cursor);
  while (AtOption(cursor)) {
    Option option{.name = ParseOptionName(cursor)};
    cursor.Expect("=");
    option.value_position = cursor.position();
    if (cursor.Accept("NULL")) {
      settings.unset.push_back(option.name);
    } else {
      option.value = ParseUserValue(cursor, option.name.name);
      AddOption(std::move(option), settings.set);
    }
    if (cursor.Accept(",") && !AtOption(cursor)) cursor.Fail("an option");
    RefuseGovernance(cursor);
  }
  return settings;
}

// SET or UNSET, and what follows.
UserSettings ParseUserChange(Cursor& cursor) {
  if (cursor.Accept("UNSET")) return {.unset = ParseOptionNames(cursor)};
  cursor.Expect("SET");
  for (const char* policy : {"AUTHENTICATION POLICY", "PASSWORD POLICY", "SESSION POLICY"}) {
    cursor.Refuse(policy);
  }
  RefuseGovernance(cursor);
  if (!AtOption(cursor)) cursor.Fail("an option");
  return ParseUserOptions(cursor);
}

std::optional<TokenAction> AcceptTokenAction(Cursor& cursor) {
  using enum TokenAction::Verb;
  for (const auto& [word, verb] : {std::pair{"ADD", kAdd}, std::pair{"REMOVE", kRemove},
                                   std::pair{"ROTATE", kRotate}, std::pair{"MODIFY", kModify}}) {
    if (!cursor.Accept(std::string(word) + " PAT") &&
        !cursor.Accept(std::string(word) + " PROGRAMMATIC ACCESS TOKEN")) {
      continue;
    }
    TokenAction action{verb, cursor.ExpectIdentifier()};
    if (verb == kModify && cursor.Accept("RENAME TO")) {
      action.rename_to = cursor.ExpectIdentifier();
    } else if (verb == kModify) {
      action.settings = ParseUserChange(cursor);
    } else if (verb != kRemove) {
      action.settings = ParseUserOptions(cursor);
    }
    return action;
  }
  return std::nullopt;
}

}  // namespace

CreateUser ParseCreateUser(Cursor& cursor, const CreateHead& head) {
  if (head.mode == CreateMode::kOrAlter) {
    throw Unsupported("CREATE OR ALTER USER", head.name.position);
  }
  RefuseGovernance(cursor);
  cursor.Accept("WITH");
  return {head, ParseUserOptions(cursor)};
}

AlterUser ParseAlterUser(Cursor& cursor) {
  AlterUser alter{.if_exists = cursor.Accept("IF EXISTS")};
  std::optional<TokenAction> token = AcceptTokenAction(cursor);
  if (!token && !cursor.At("SET") && !cursor.At("UNSET")) {
    alter.name = cursor.ExpectObjectName();
    token = AcceptTokenAction(cursor);
  }
  cursor.Refuse("RESET PASSWORD");
  cursor.Refuse("ABORT ALL QUERIES");
  if (token) {
    alter.action = *std::move(token);
  } else if (cursor.Accept("RENAME TO")) {
    alter.action = Rename{cursor.ExpectObjectName()};
  } else {
    alter.action = ParseUserChange(cursor);
  }
  return alter;
}

std::optional<ShowTokens> AcceptShowTokens(Cursor& cursor) {
  if (!cursor.Accept("USER PROGRAMMATIC ACCESS TOKENS") && !cursor.Accept("USER PATS")) {
    return std::nullopt;
  }
  return cursor.Accept("FOR USER") ? ShowTokens{cursor.ExpectObjectName()} : ShowTokens{};
}

}  // namespace firn::sql
