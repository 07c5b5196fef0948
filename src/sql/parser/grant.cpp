#include "sql/parser/grant.h"

#include "sql/parser/ddl_clauses.h"
#include "sql/parser/routine.h"

namespace firn::sql {
namespace {

std::optional<Securable> AcceptRoleKind(Cursor& cursor) {
  if (cursor.Accept("DATABASE ROLE")) return Securable{ObjectKind::kDatabaseRole};
  if (cursor.Accept("APPLICATION ROLE")) return Securable{ObjectKind::kDatabaseRole, {}, true};
  if (cursor.Accept("ROLE")) return Securable{ObjectKind::kRole};
  return std::nullopt;
}

Securable ParseGrantee(Cursor& cursor) {
  Securable principal;
  if (const std::optional<Securable> role = AcceptRoleKind(cursor)) {
    principal = *role;
  } else if (cursor.Accept("USER")) {
    principal.kind = ObjectKind::kUser;
  } else if (cursor.AtIdentifier(1) && !cursor.At("CASCADE", 1) && !cursor.At("RESTRICT", 1)) {
    cursor.Refuse("SHARE", "a share");
    cursor.Refuse("APPLICATION", "an application");
  }
  principal.name = cursor.ExpectObjectName();
  return principal;
}

// As far as `end`, or a token that is no word.
Identifier ParseWords(Cursor& cursor, std::string_view end, std::string_view expected) {
  Identifier words{"", cursor.position()};
  while (cursor.At(TokenKind::kWord) && !cursor.At(end)) {
    words.name += (words.name.empty() ? "" : " ") + cursor.Next().text;
    cursor.Refuse(".", "a privilege on a class");
  }
  if (words.name.empty()) cursor.Fail(expected);
  return words;
}

Identifier ParsePluralKind(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  Identifier kind = ParseWords(cursor, "IN", "a type of object, in the plural");
  if (kind.name.ends_with("IES")) {
    kind.name.replace(kind.name.size() - 3, 3, "Y");
  } else if (kind.name.ends_with('S')) {
    kind.name.pop_back();
  } else {
    cursor.Rewind(mark);
    cursor.Fail("a type of object, in the plural");
  }
  return kind;
}

Securable ParseContainerAfterIn(Cursor& cursor) {
  const bool database = cursor.Accept("DATABASE");
  if (!database) cursor.Expect("SCHEMA");
  return {database ? ObjectKind::kDatabase : ObjectKind::kSchema, cursor.ExpectObjectName()};
}

// Empty for the account.
std::optional<Securable> ParseSecurable(Cursor& cursor) {
  if (cursor.Accept("ACCOUNT")) return std::nullopt;
  // A relation needs no kind.
  const bool bare = cursor.At(".", 1) || cursor.At("TO", 1) || cursor.At("FROM", 1) ||
                    cursor.At(TokenKind::kEnd, 1) || cursor.At(";", 1) || cursor.At("->>", 1) ||
                    cursor.At("IDENTIFIER (");
  const ObjectKind kind = bare ? ObjectKind::kTable : ExpectObjectKind(cursor);
  return Securable{kind, ExpectNameOf(kind, cursor)};
}

GrantTarget ParseGrantTarget(Cursor& cursor, bool inherited) {
  using Form = GrantTarget::Form;
  GrantTarget target;
  if (inherited) {
    cursor.Expect("ALL");
    target.form = Form::kInherited;
  } else if (cursor.Accept("ALL")) {
    target.form = Form::kAll;
  } else if (!cursor.At(".", 1) && cursor.Accept("FUTURE")) {
    target.form = Form::kFuture;
  }
  std::optional<Securable> named;
  if (target.form == Form::kObject) {
    named = ParseSecurable(cursor);
  } else {
    target.contents = ParsePluralKind(cursor);
    cursor.Expect("IN");
    if (!inherited || !cursor.Accept("ACCOUNT")) named = ParseContainerAfterIn(cursor);
  }
  if (named) {
    target.kind = named->kind;
    target.name = std::move(named->name);
  }
  return target;
}

GrantedPrivileges ParseGrantedPrivileges(Cursor& cursor) {
  const bool inherited = cursor.Accept("INHERITED");
  cursor.Refuse("CALLER", "a caller grant");
  cursor.Refuse("ALL CALLER", "a caller grant");
  GrantedPrivileges granted;
  if (cursor.Accept("ALL")) {
    cursor.Accept("PRIVILEGES");
  } else {
    granted.names = cursor.CommaSeparated(
        [](Cursor& at) { return ParseWords(at, "ON", "a privilege or ROLE"); });
  }
  cursor.Expect("ON");
  granted.on = ParseGrantTarget(cursor, inherited);
  return granted;
}

bool IsOfOwnership(const GrantedPrivileges& granted) {
  for (const Identifier& name : granted.names) {
    if (name.name != "OWNERSHIP") continue;
    if (granted.names.size() == 1) return true;
    throw Error(ErrorCode::kSyntax, "OWNERSHIP is granted by itself", name.position);
  }
  return false;
}

void ParsePrivilegeClauses(Cursor& cursor, Grant& grant) {
  const bool ownership = IsOfOwnership(std::get<GrantedPrivileges>(grant.what));
  if (grant.revoke) {
    grant.cascade = cursor.Accept("CASCADE");
    if (!grant.cascade) cursor.Accept("RESTRICT");
  } else if (!ownership) {
    grant.grant_option = cursor.Accept("WITH GRANT OPTION");
  } else if (cursor.Accept("COPY CURRENT GRANTS")) {
    grant.current_grants = Grant::CurrentGrants::kCopy;
  } else if (cursor.Accept("REVOKE CURRENT GRANTS")) {
    grant.current_grants = Grant::CurrentGrants::kRevoke;
  }
}

}  // namespace

Grant ParseGrant(Cursor& cursor) {
  Grant grant{.revoke = cursor.Accept("REVOKE")};
  if (!grant.revoke) cursor.Expect("GRANT");
  const std::optional<Securable> role = AcceptRoleKind(cursor);
  if (role) {
    grant.what = cursor.CommaSeparated([&](Cursor& at) {
      return Securable{role->kind, at.ExpectObjectName(), role->application};
    });
  } else {
    grant.grant_option = grant.revoke && cursor.Accept("GRANT OPTION FOR");
    grant.what = ParseGrantedPrivileges(cursor);
  }
  cursor.Expect(grant.revoke ? "FROM" : "TO");
  grant.grantee = ParseGrantee(cursor);
  if (!role) ParsePrivilegeClauses(cursor, grant);
  return grant;
}

ShowGrants ParseShowGrants(Cursor& cursor) {
  using Form = ShowGrants::Form;
  ShowGrants show{.future = cursor.Accept("FUTURE")};
  cursor.Expect("GRANTS");
  if (cursor.Accept("TO")) {
    show.subject = ParseGrantee(cursor);
  } else if (show.future) {
    cursor.Expect("IN");
    show.form = Form::kIn;
    show.subject = ParseContainerAfterIn(cursor);
  } else if (cursor.Accept("ON")) {
    show.form = Form::kOn;
    show.subject = ParseSecurable(cursor);
  } else if (cursor.Accept("OF")) {
    show.form = Form::kOf;
    show.subject = ParseGrantee(cursor);
  }
  if (cursor.Accept("LIMIT")) show.limit = cursor.ExpectInteger();
  return show;
}

}  // namespace firn::sql
