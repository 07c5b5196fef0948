#include <algorithm>

#include "base/text.h"
#include "session/access/reports.h"
#include "session/access/visibility.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/relation_columns.h"
#include "session/files/reports.h"
#include "session/history/streams.h"
#include "session/show/object_reports.h"
#include "session/show/report.h"
#include "session/show/routine_reports.h"
#include "session/show/show.h"
#include "session/tasks/task_reports.h"

namespace firn::session {
namespace {

using catalog::Key;
using catalog::NameSpace;

Fact InKey(Key::Kind kind) {
  return [kind](const Subject& subject) {
    const auto has_column = [&](const Key& key) {
      return key.kind == kind && std::ranges::count(key.fields, subject.column->field) > 0;
    };
    const auto* table = subject.object.As<catalog::Table>();
    return table != nullptr && std::ranges::any_of(table->keys, has_column) ? "Y" : "N";
  };
}

Result DescribeRelation(const catalog::Object& relation, StatementContext& context) {
  const Report report{
      {"name", fact::ColumnName},
      {"type", [](const Subject& of) { return ToString(of.column->type); }},
      {"kind", fact::Always("COLUMN")},
      {"null?", [](const Subject& of) { return of.column->nullable ? "Y" : "N"; }},
      {"default", fact::OrNull(fact::ColumnDefault)},
      {"primary key", InKey(Key::Kind::kPrimary)},
      {"unique key", InKey(Key::Kind::kUnique)},
      {"check", fact::Always({})},
      {"expression", fact::Always({})},
      {"comment", fact::OrNull(fact::ColumnComment)},
      {"policy name", fact::Always({})},
      {"privacy domain", fact::Always({})},
  };
  ColumnsOf(relation, context);  // says what is wrong with a view that the report would pass over
  return ReportColumns(report, {&relation}, context);
}

// The objects in a database or schema; a warehouse itself.
Result DescribeContainer(const catalog::Object& object, StatementContext& context) {
  const Report report{
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"kind",
       [](const Subject& of) {
         return IsDynamic(of.object) ? "DYNAMIC_TABLE" : AsciiUpper(of.object.kind_name());
       }},
  };
  if (object.As<catalog::Warehouse>()) return ReportObjects(report, {&object}, context);
  const NameSpace space =
      object.As<catalog::Database>() ? NameSpace::kSchema : NameSpace::kRelation;
  std::vector<const catalog::Object*> contents = context.catalog().Children(object.id, space);
  const catalog::Access access = context.access();
  std::erase_if(contents, [&](const catalog::Object* each) { return !access.Sees(*each); });
  return ReportObjects(report, contents, context);
}

}  // namespace

Result Execute(const sql::Describe& describe, StatementContext& context) {
  const catalog::Object& object =
      context.Resolve(NameSpaceOf(describe.kind), describe.name, catalog::privilege::kAny);
  if (object.As<catalog::User>()) return DescribeUser(object, describe.name.position, context);
  if (object.As<catalog::Routine>())
    return DescribeRoutine(object, MayReadDefinition(object, context));
  if (object.As<catalog::Task>()) return ReportObjects(TasksReport(), {&object}, context);
  if (object.As<catalog::Sequence>()) return ReportObjects(SequencesReport(), {&object}, context);
  if (object.As<catalog::Stage>() || object.As<catalog::FileFormat>()) {
    return DescribeFileObject(object, context);
  }
  if (object.name_space() != NameSpace::kRelation) return DescribeContainer(object, context);
  // TABLE and VIEW stand for any relation.
  if (describe.kind == sql::ObjectKind::kDynamicTable ||
      describe.kind == sql::ObjectKind::kStream) {
    RequireKind(object, describe.kind, describe.name.position);
  }
  if (describe.kind == sql::ObjectKind::kStream)
    return ReportObjects(StreamsReport(), {&object}, context);
  return DescribeRelation(object, context);
}

}  // namespace firn::session
