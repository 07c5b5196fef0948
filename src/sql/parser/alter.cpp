#include "sql/parser/columns.h"
#include "sql/parser/ddl.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/dynamic_table.h"
#include "sql/parser/files.h"
#include "sql/parser/metrics.h"
#include "sql/parser/routine.h"
#include "sql/parser/sequence.h"
#include "sql/parser/task.h"
#include "sql/parser/type.h"
#include "sql/parser/user.h"

namespace firn::sql {
namespace {

using Action = decltype(Alter::action);

SetOptions Setting(std::string name, std::string value, Position position) {
  return {{Option{{std::move(name), position}, std::move(value), position}}};
}

void RefuseAttachments(Cursor& cursor) {
  RefuseGovernance(cursor);
  cursor.Refuse("DATA METRIC FUNCTION", "a data metric function on this type of object");
  cursor.Refuse("SEARCH OPTIMIZATION");
  cursor.Refuse("ALL ROW ACCESS POLICIES", "ROW ACCESS POLICY");
}

// What follows ADD.
AddColumns ParseAddColumns(Cursor& cursor) {
  RefuseAttachments(cursor);
  AddColumns add;
  cursor.Accept("COLUMN");
  const bool parenthesised = cursor.Accept("(");
  do {
    cursor.Accept("COLUMN");
    add.if_not_exists |= cursor.Accept("IF NOT EXISTS");
    ParseTableElement(cursor, add.columns, add.keys);
  } while (cursor.Accept(","));
  if (parenthesised) cursor.Expect(")");
  return add;
}

// What follows DROP.
DropColumns ParseDropColumns(Cursor& cursor) {
  RefuseAttachments(cursor);
  DropColumns drop;
  do {
    cursor.Accept("COLUMN");
    drop.if_exists |= cursor.Accept("IF EXISTS");
    drop.names.push_back(cursor.ExpectIdentifier());
  } while (cursor.Accept(","));
  return drop;
}

ColumnChange ParseColumnChange(Cursor& cursor) {
  cursor.Accept("COLUMN");
  ColumnChange change{.column = cursor.ExpectIdentifier()};
  if (cursor.Accept("SET NOT NULL") || cursor.Accept("NOT NULL")) {
    change.not_null = true;
  } else if (cursor.Accept("DROP NOT NULL")) {
    change.not_null = false;
  } else if (cursor.Accept("SET DEFAULT")) {
    change.default_value = ParseWrittenExpr(cursor);
  } else if (cursor.Accept("DROP DEFAULT")) {
    change.drop_default = true;
  } else if (cursor.Accept("COMMENT")) {
    change.comment = cursor.ExpectString();
  } else if (cursor.Accept("UNSET COMMENT")) {
    change.comment = "";
  } else if (cursor.Accept("SET DATA TYPE") || cursor.Accept("TYPE") || AtType(cursor)) {
    change.type = ParseType(cursor);
  } else {
    if (cursor.Accept("SET") || cursor.Accept("UNSET")) RefuseGovernance(cursor);
    cursor.Fail("a change to the column");
  }
  return change;
}

// What follows ALTER or MODIFY.
AlterColumns ParseAlterColumns(Cursor& cursor) {
  const bool parenthesised = cursor.Accept("(");
  AlterColumns alter{cursor.CommaSeparated(ParseColumnChange)};
  if (parenthesised) cursor.Expect(")");
  return alter;
}

std::optional<Action> AcceptTableAction(Cursor& cursor) {
  if (cursor.Accept("RENAME COLUMN")) {
    Identifier from = cursor.ExpectIdentifier();
    cursor.Expect("TO");
    return RenameColumn{std::move(from), cursor.ExpectIdentifier()};
  }
  if (cursor.Accept("DROP CLUSTERING KEY")) return ClusterBy{};
  if (std::optional<ClusterBy> cluster_by = AcceptClusterBy(cursor)) return *cluster_by;
  if (cursor.Accept("ADD")) return ParseAddColumns(cursor);
  if (cursor.Accept("RENAME CONSTRAINT")) {
    Identifier from = cursor.ExpectIdentifier();
    cursor.Expect("TO");
    return RenameConstraint{std::move(from), cursor.ExpectIdentifier()};
  }
  if (!cursor.Accept("DROP")) return std::nullopt;
  if (std::optional<DropConstraint> drop = AcceptDropConstraint(cursor)) return *drop;
  return ParseDropColumns(cursor);
}

// The actions that are options under another spelling.
std::optional<Action> AcceptSwitch(Cursor& cursor, ObjectKind kind) {
  const Position at = cursor.position();
  if (kind == ObjectKind::kWarehouse) {
    if (cursor.Accept("SUSPEND")) return Setting("STATE", "SUSPENDED", at);
    if (cursor.Accept("RESUME IF SUSPENDED") || cursor.Accept("RESUME")) {
      return Setting("STATE", "STARTED", at);
    }
    cursor.Refuse("ABORT ALL QUERIES");
  } else if (kind == ObjectKind::kSchema) {
    if (cursor.Accept("ENABLE MANAGED ACCESS")) return Setting("MANAGED_ACCESS", "TRUE", at);
    if (cursor.Accept("DISABLE MANAGED ACCESS")) return Setting("MANAGED_ACCESS", "FALSE", at);
  } else if (kind == ObjectKind::kView || IsRoutine(kind)) {
    if (cursor.Accept("SET SECURE")) return Setting("SECURE", "TRUE", at);
  } else if (kind == ObjectKind::kTable || kind == ObjectKind::kDynamicTable) {
    if (cursor.Accept("SUSPEND RECLUSTER")) return Setting("AUTOMATIC_CLUSTERING", "FALSE", at);
    if (cursor.Accept("RESUME RECLUSTER")) return Setting("AUTOMATIC_CLUSTERING", "TRUE", at);
  }
  return std::nullopt;
}

bool HasColumns(ObjectKind kind) {
  return kind == ObjectKind::kTable || kind == ObjectKind::kDynamicTable ||
         kind == ObjectKind::kView;
}

Action ParseAction(Cursor& cursor, ObjectKind kind) {
  if (std::optional<Action> action = AcceptSwitch(cursor, kind)) return *action;
  if (cursor.Accept("RENAME TO")) return Rename{cursor.ExpectObjectName()};
  const bool is_role = kind == ObjectKind::kRole || kind == ObjectKind::kDatabaseRole;
  if (!IsRoutine(kind) && !is_role && cursor.Accept("SWAP WITH"))
    return Swap{cursor.ExpectObjectName()};
  if (kind == ObjectKind::kSequence && (cursor.At("SET") || cursor.At("INCREMENT"))) {
    return SetOptions{ParseSequenceOptions(cursor)};
  }
  if (cursor.Accept("SET")) return SetOptions{ParseOptions(cursor)};
  if (cursor.Accept("UNSET")) return UnsetOptions{ParseOptionNames(cursor)};
  if (HasColumns(kind) && (cursor.Accept("ALTER") || cursor.Accept("MODIFY"))) {
    return ParseAlterColumns(cursor);
  }
  if (kind == ObjectKind::kTable) {
    if (std::optional<Action> action = AcceptTableAction(cursor)) return *action;
  }
  const size_t mark = cursor.Mark();
  if (cursor.Accept("ADD") || cursor.Accept("DROP")) RefuseAttachments(cursor);
  cursor.Rewind(mark);
  cursor.Fail("an action that this type of object allows");
}

}  // namespace

Statement::Node ParseAlter(Cursor& cursor) {
  cursor.Expect("ALTER");
  if (cursor.Accept("USER")) return UserStatement{ParseAlterUser(cursor)};
  Alter alter{.kind = ExpectObjectKind(cursor)};
  alter.if_exists = cursor.Accept("IF EXISTS");
  const bool unnamed = alter.kind == ObjectKind::kWarehouse &&
                       (cursor.At("SET") || cursor.At("SUSPEND") || cursor.At("RESUME"));
  alter.name =
      unnamed ? ObjectName{.position = cursor.position()} : ExpectNameOf(alter.kind, cursor);
  if (IsFileObject(alter.kind)) {
    if (auto node = AcceptAlterFileObject(cursor, alter)) return *node;
  }
  if (HasColumns(alter.kind)) {
    std::vector<MetricChange> changes = AcceptMetricChanges(cursor);
    if (!changes.empty()) return AlterMetrics{alter.kind, alter.name, alter.if_exists, changes};
  }
  if (alter.kind == ObjectKind::kDynamicTable) {
    if (auto node = AcceptAlterDynamicTable(cursor, alter.name, alter.if_exists)) return *node;
  }
  if (alter.kind == ObjectKind::kTask) return ParseAlterTask(cursor, alter.name, alter.if_exists);
  alter.action = ParseAction(cursor, alter.kind);
  return alter;
}

Drop ParseDrop(Cursor& cursor) {
  cursor.Expect("DROP");
  Drop drop{.kind = ExpectObjectKind(cursor)};
  drop.if_exists = cursor.Accept("IF EXISTS");
  drop.name = ExpectNameOf(drop.kind, cursor);
  // Both concern only foreign keys, which are not enforced.
  if (!cursor.Accept("CASCADE")) cursor.Accept("RESTRICT");
  return drop;
}

Undrop ParseUndrop(Cursor& cursor) {
  cursor.Expect("UNDROP");
  if (cursor.At("STAGE") || cursor.At("FILE FORMAT") || cursor.At("USER") ||
      cursor.At("DATABASE ROLE"))
    cursor.Fail("TABLE, VIEW, SCHEMA or DATABASE");
  if (cursor.At("ROLE") || cursor.At("WAREHOUSE") || cursor.At("STREAM"))
    cursor.Fail("TABLE, VIEW, SCHEMA or DATABASE");
  if (cursor.At("FUNCTION") || cursor.At("PROCEDURE"))
    cursor.Fail("TABLE, VIEW, SCHEMA or DATABASE");
  const ObjectKind kind = ExpectObjectKind(cursor);
  return {kind, cursor.ExpectObjectName()};
}

Comment ParseComment(Cursor& cursor) {
  cursor.Expect("COMMENT");
  Comment comment{.if_exists = cursor.Accept("IF EXISTS")};
  cursor.Expect("ON");
  if (!cursor.Accept("COLUMN")) comment.kind = ExpectObjectKind(cursor);
  comment.name = ExpectNameOf(comment.kind.value_or(ObjectKind::kTable), cursor);
  cursor.Expect("IS");
  comment.text = cursor.ExpectStringOrVariable();
  return comment;
}

}  // namespace firn::sql
