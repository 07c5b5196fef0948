#include "sql/parser/columns.h"
#include "sql/parser/ddl.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/dynamic_table.h"
#include "sql/parser/files.h"
#include "sql/parser/metrics.h"
#include "sql/parser/project.h"
#include "sql/parser/query.h"
#include "sql/parser/routine.h"
#include "sql/parser/script.h"
#include "sql/parser/sequence.h"
#include "sql/parser/table_ref.h"
#include "sql/parser/task.h"
#include "sql/parser/user.h"

namespace firn::sql {
namespace {

CreateMode ParseMode(Cursor& cursor) {
  if (cursor.Accept("OR REPLACE")) return CreateMode::kOrReplace;
  if (cursor.Accept("OR ALTER")) return CreateMode::kOrAlter;
  return CreateMode::kPlain;
}

bool AcceptTemporary(Cursor& cursor) {
  const bool scoped = cursor.Accept("LOCAL") || cursor.Accept("GLOBAL");
  const bool temporary =
      cursor.Accept("TEMPORARY") || cursor.Accept("TEMP") || cursor.Accept("VOLATILE");
  if (scoped && !temporary) cursor.Fail("TEMPORARY");
  return temporary;
}

void CheckTemporary(ObjectKind kind, Position position) {
  using enum ObjectKind;
  for (const ObjectKind lasting : {kDatabase, kSchema, kWarehouse, kDynamicTable, kStream,
                                   kSequence, kTask, kRole, kDatabaseRole, kUser, kProject}) {
    if (kind == lasting)
      throw Error(ErrorCode::kSyntax, "this type of object cannot be TEMPORARY", position);
  }
}

void ParseName(Cursor& cursor, CreateHead& head) {
  const Position position = cursor.position();
  if (cursor.Accept("IF NOT EXISTS")) {
    if (head.mode != CreateMode::kPlain) {
      throw Error(ErrorCode::kSyntax,
                  "IF NOT EXISTS cannot be combined with OR REPLACE or OR ALTER", position);
    }
    head.mode = CreateMode::kIfNotExists;
  }
  head.name = cursor.ExpectObjectName();
}

CreateContainer ParseContainer(Cursor& cursor, ObjectKind kind, const CreateHead& head) {
  CreateContainer create{kind, head};
  if (kind == ObjectKind::kDatabase || kind == ObjectKind::kSchema)
    create.clone = AcceptClone(cursor);
  if (create.clone) create.at = AcceptPointInTime(cursor);
  cursor.Refuse("FROM", "creating a database from a share or listing");
  const Position position = cursor.position();
  const bool managed = kind == ObjectKind::kSchema && cursor.Accept("WITH MANAGED ACCESS");
  RefuseGovernance(cursor);
  if (cursor.Accept("WITH") || AtOption(cursor)) create.options = ParseOptions(cursor);
  if (managed) AddOption({{"MANAGED_ACCESS", position}, "TRUE", position}, create.options);
  RefuseGovernance(cursor);
  return create;
}

void ParseTableClauses(Cursor& cursor, CreateTable& create) {
  while (true) {
    if (std::optional<ClusterBy> cluster_by = AcceptClusterBy(cursor)) {
      create.cluster_by = std::move(*cluster_by);
    } else if (!AcceptCopyGrants(cursor, create.head) &&
               !AcceptMetricBindings(cursor, create.metrics) &&
               !AcceptRelationClause(cursor, create.options)) {
      return;
    }
  }
}

void ParseTableElements(Cursor& cursor, CreateTable& create) {
  cursor.Expect("(");
  do {
    ParseTableElement(cursor, create.columns, create.keys);
  } while (cursor.Accept(","));
  cursor.Expect(")");
}

CreateTable ParseTable(Cursor& cursor, const CreateHead& head) {
  CreateTable create{head};
  ParseTableClauses(cursor, create);
  if (cursor.Accept("USING TEMPLATE")) {
    create.source = CreateTable::Template{ParseQuery(cursor)};
    ParseTableClauses(cursor, create);
    return create;
  }
  if (cursor.Accept("LIKE")) {
    create.source = CreateTable::Like{cursor.ExpectObjectName()};
    ParseTableClauses(cursor, create);
    return create;
  }
  if (std::optional<ObjectName> source = AcceptClone(cursor)) {
    create.source = CreateTable::Clone{std::move(*source), AcceptPointInTime(cursor)};
    ParseTableClauses(cursor, create);
    return create;
  }
  if (head.iceberg ? cursor.At("(") : !cursor.At("AS")) ParseTableElements(cursor, create);
  ParseTableClauses(cursor, create);
  if (cursor.Accept("AS")) create.source = ParseQuery(cursor);
  return create;
}

CreateView ParseView(Cursor& cursor, CreateView create, size_t start) {
  const auto parse_clauses = [&] {
    while (AcceptCopyGrants(cursor, create.head) || AcceptMetricBindings(cursor, create.metrics) ||
           AcceptRelationClause(cursor, create.options)) {
    }
  };
  parse_clauses();
  create.columns = AcceptDeclaredColumns(cursor);
  parse_clauses();
  cursor.Expect("AS");
  create.query = ParseWrittenQuery(cursor);
  create.text = cursor.TextSince(start);
  return create;
}

CreateStream ParseStream(Cursor& cursor, const CreateHead& head) {
  CreateStream create{head};
  cursor.Refuse("CLONE", "CLONE of a stream");
  RefuseGovernance(cursor);
  AcceptCopyGrants(cursor, create.head);
  cursor.Expect("ON");
  const Position position = cursor.position();
  create.source_kind = ExpectObjectKind(cursor);
  if (create.source_kind == ObjectKind::kView) throw Unsupported("a stream on a view", position);
  if (create.source_kind != ObjectKind::kTable && create.source_kind != ObjectKind::kDynamicTable) {
    throw Error(ErrorCode::kSyntax, "a stream is on a TABLE or a DYNAMIC TABLE", position);
  }
  create.source = cursor.ExpectObjectName();
  create.at = AcceptPointInTime(cursor);
  while (AcceptCopyGrants(cursor, create.head) || AcceptRelationClause(cursor, create.options)) {
  }
  return create;
}

CreateRoutine ParseFunction(Cursor& cursor, const CreateHead& head, bool secure, bool is_metric) {
  CreateRoutine create = is_metric ? ParseMetricHead(cursor, head)
                                   : ParseRoutineHead(cursor, ObjectKind::kFunction, head);
  create.secure = secure;
  ParseQuotedBody(cursor, create);
  return create;
}

CreateRoutine ParseProcedure(Cursor& cursor, const CreateHead& head, bool secure) {
  CreateRoutine create = ParseRoutineHead(cursor, ObjectKind::kProcedure, head);
  create.secure = secure;
  Body body = ParseBody(cursor);
  create.body = std::move(body.text);
  create.body_position = body.position;
  return create;
}

}  // namespace

Statement::Node ParseCreate(Cursor& cursor) {
  const size_t start = cursor.Mark();
  cursor.Expect("CREATE");
  CreateHead head{.mode = ParseMode(cursor)};
  const Position modifier = cursor.position();
  head.temporary = AcceptTemporary(cursor);
  const bool secure = cursor.Accept("SECURE");
  head.temporary = head.temporary || AcceptTemporary(cursor);
  cursor.Refuse("RECURSIVE VIEW");
  head.transient = !head.temporary && cursor.Accept("TRANSIENT");
  if (cursor.At("TABLE", 3)) cursor.Refuse("PROCEDURE SCOPED", "a PROCEDURE SCOPED table");
  const bool is_metric = cursor.At("DATA METRIC FUNCTION");
  head.iceberg = cursor.At("ICEBERG TABLE") || cursor.At("DYNAMIC ICEBERG TABLE");
  if (head.iceberg && head.temporary)
    throw Error(ErrorCode::kSyntax, "an Iceberg table cannot be TEMPORARY", modifier);
  const ObjectKind kind = ExpectObjectKind(cursor);
  if (secure && kind != ObjectKind::kView && !IsRoutine(kind)) {
    throw Error(ErrorCode::kSyntax, "only a view, function or procedure can be SECURE", modifier);
  }
  if (head.transient &&
      (kind == ObjectKind::kView || kind == ObjectKind::kStream || kind == ObjectKind::kTask ||
       kind == ObjectKind::kWarehouse || kind == ObjectKind::kRole ||
       kind == ObjectKind::kDatabaseRole || kind == ObjectKind::kUser ||
       kind == ObjectKind::kProject || IsRoutine(kind))) {
    throw Error(ErrorCode::kSyntax, "only a table, schema or database can be TRANSIENT", modifier);
  }
  if (head.temporary) CheckTemporary(kind, modifier);
  ParseName(cursor, head);
  switch (kind) {
    case ObjectKind::kFunction:
      return ParseFunction(cursor, head, secure, is_metric);
    case ObjectKind::kSequence:
      return CreateSequence{head, ParseSequenceOptions(cursor), AcceptClone(cursor)};
    case ObjectKind::kStage:
    case ObjectKind::kFileFormat:
      return ParseCreateFileObject(cursor, kind, head);
    case ObjectKind::kTable:
      return ParseTable(cursor, head);
    case ObjectKind::kDynamicTable:
      return ParseCreateDynamicTable(cursor, head, start);
    case ObjectKind::kView:
      return ParseView(cursor, {head, secure}, start);
    case ObjectKind::kTask:
      return ParseCreateTask(cursor, head);
    case ObjectKind::kStream:
      return ParseStream(cursor, head);
    case ObjectKind::kProject:
      return ParseCreateProject(cursor, head);
    case ObjectKind::kProcedure:
      return ParseProcedure(cursor, head, secure);
    case ObjectKind::kUser:
      return UserStatement{ParseCreateUser(cursor, head)};
    default:
      return ParseContainer(cursor, kind, head);
  }
}

}  // namespace firn::sql
