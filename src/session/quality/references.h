#pragma once

#include <functional>
#include <string>

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

// Attachments hold the names of functions, tables, columns and roles. These keep them true through
// DDL.
namespace firn::session {

// With the database and schema that it lacks taken from the path.
catalog::Name CompleteName(catalog::Name name, const catalog::SearchPath& path);

// The user's function that the attachment calls. Null if it is gone, or one of SNOWFLAKE.CORE.
const catalog::Object* FunctionOf(const catalog::MetricCall& call, const catalog::Object& relation,
                                  StatementContext& context);
// One of the further tables of an attachment. Null if it is gone.
const catalog::Object* TableOf(const catalog::MetricTable& table, const catalog::Object& relation,
                               const catalog::Catalog& catalog);

// Call these once the change has been put.
void FollowRenames(const catalog::Catalog& before, StatementContext& context);
void FollowColumnRename(catalog::ObjectId table, const sql::RenameColumn& rename,
                        StatementContext& context);

// Throws if the object is a data metric function that is attached to a table or view.
void RefuseIfAttached(const catalog::Object& object, Position position, StatementContext& context);

}  // namespace firn::session
