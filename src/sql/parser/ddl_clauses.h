#pragma once

#include <optional>
#include <vector>

#include "sql/ast/ddl.h"
#include "sql/parser/cursor.h"

// The clauses that several kinds of statement share.
namespace firn::sql {

// These throw Unsupported at a kind of object that only Snowflake has.
std::optional<ObjectKind> AcceptObjectKind(Cursor& cursor);
ObjectKind ExpectObjectKind(Cursor& cursor);

// Throws Unsupported at a clause that attaches a policy, tag or contact.
void RefuseGovernance(Cursor& cursor);

// NAME = value.
bool AtOption(Cursor& cursor);
Option ParseOption(Cursor& cursor);
std::string ParseOptionValue(Cursor& cursor);
// Appends, unless the name is there already, which is an error.
void AddOption(Option option, Options& options);
[[noreturn]] void FailRepeatedOption(const Identifier& name);
// One or more, with or without commas.
Options ParseOptions(Cursor& cursor);
// What follows UNSET.
Identifier ParseOptionName(Cursor& cursor);
std::vector<Identifier> ParseOptionNames(Cursor& cursor);

// Reads one of the clauses that may follow the name and columns of a table, dynamic table or view.
bool AcceptRelationClause(Cursor& cursor, Options& options);
bool AcceptCopyGrants(Cursor& cursor, CreateHead& head);
// CLUSTER BY [LINEAR] (keys).
std::optional<ClusterBy> AcceptClusterBy(Cursor& cursor);
// CLONE source, if it is next.
std::optional<ObjectName> AcceptClone(Cursor& cursor);

WrittenExpr ParseWrittenExpr(Cursor& cursor);
WrittenQuery ParseWrittenQuery(Cursor& cursor);

}  // namespace firn::sql
