#pragma once

#include <variant>

#include "sql/ast/access.h"
#include "sql/ast/command.h"
#include "sql/ast/ddl.h"
#include "sql/ast/dml.h"
#include "sql/ast/dynamic_table.h"
#include "sql/ast/files.h"
#include "sql/ast/project.h"
#include "sql/ast/query.h"
#include "sql/ast/routine.h"
#include "sql/ast/task.h"

namespace firn::sql {

struct Statement;

// a ->> b ->> c. In each, FROM $n is the result of the statement n places before it, written as a
// call of the table function kPipedResult.
struct Pipe {
  std::vector<Statement> statements;
};

// Each alternative is run by one overload of session::Execute.
struct Statement {
  using Node =
      std::variant<QueryPtr, Insert, MultiInsert, Update, Delete, Merge, Truncate, FileStatement,
                   CreateContainer, CreateTable, CreateView, CreateStream, CreateSequence,
                   CreateRoutine, Drop, Undrop, Alter, Comment, CreateDynamicTable,
                   CloneDynamicTable, AlterDynamicTable, RefreshDynamicTables, ExplainDynamicTable,
                   ExplainChanges, TransactionControl, Use, UseSecondaryRoles, AlterSession,
                   SetVariables, UnsetVariables, CallProcedure, Show, ShowDynamicTables, Describe,
                   Pipe, AnonymousBlock, ExecuteImmediate, CreateTask, AlterTask, ExecuteTask,
                   LateStatement, CallAnonymousProcedure, AlterMetrics, Grant, ShowGrants,
                   UserStatement, ProjectStatement>;
  Node node;
  Position position;
  std::string text;

  template <typename Kind>
  const Kind* As() const {
    return std::get_if<Kind>(&node);
  }
};

}  // namespace firn::sql
