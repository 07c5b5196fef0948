#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "session/statement_context.h"
#include "sql/ast/command.h"

// What the SHOW commands and the views of INFORMATION_SCHEMA share.
namespace firn::session {

using ObjectTest = std::function<bool(const catalog::Object&)>;

// The live objects of a name space that the session may see and that pass `wanted` and then the
// filter, ordered by database, schema and name.
std::vector<const catalog::Object*> ListObjects(catalog::NameSpace space, const ObjectTest& wanted,
                                                const sql::ShowFilter& filter,
                                                StatementContext& context);

// Whether the name passes the filter's LIKE and STARTS WITH.
bool NameMatches(std::string_view name, const sql::ShowFilter& filter);

// The same, with the dropped objects that UNDROP could bring back.
std::vector<const catalog::Object*> ListWithDropped(catalog::NameSpace space,
                                                    const ObjectTest& wanted,
                                                    const sql::ShowFilter& filter,
                                                    StatementContext& context);

// A result as a relation that queries can read.
plan::Relation AsRelation(const Result& result);

}  // namespace firn::session
