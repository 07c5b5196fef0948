#pragma once

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

// Attaching data metric functions to tables and views. All but Execute work inside the caller's DDL
// transaction, which holds the lock of the relation.
namespace firn::session {

Result Execute(const sql::AlterMetrics& alter, StatementContext& context);

struct AttachmentKey {
  catalog::ObjectId relation = 0;
  catalog::MetricCall call;
};

// Adds the attachment, or makes the one that is there exactly as written. Changes nothing if it is.
AttachmentKey Attach(const sql::AttachMetric& attach, StatementContext& context);
// Does nothing if there is no such attachment.
void Detach(const AttachmentKey& key, StatementContext& context);

// For WITH DATA METRIC FUNCTION, once the relation has been put with its columns.
void AttachAll(const sql::MetricBindings& bindings, catalog::ObjectId relation,
               StatementContext& context);

}  // namespace firn::session
