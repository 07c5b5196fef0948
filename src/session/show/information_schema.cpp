#include "session/show/information_schema.h"

#include "session/ddl/options.h"
#include "session/ddl/sequences.h"
#include "session/show/listing.h"
#include "session/show/report.h"
#include "session/show/routine_reports.h"
#include "session/show/type_names.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using fact::Always;
using fact::Either;
using fact::OrNull;

Report DatabasesView() {
  return {
      {"DATABASE_NAME", fact::Name},
      {"DATABASE_OWNER", fact::Owner},
      {"IS_TRANSIENT", Either(IsTransient, "YES", "NO")},
      {"COMMENT", OrNull(fact::Comment)},
      {"CREATED", fact::CreatedOn, kReportTime},
      {"LAST_ALTERED", fact::LastAltered(), kReportTime},
      {"RETENTION_TIME", fact::Retention, kReportNumber},
      {"TYPE", Always("STANDARD")},
  };
}

Report SchemataView() {
  return {
      {"CATALOG_NAME", fact::DatabaseName},
      {"SCHEMA_NAME", fact::Name},
      {"SCHEMA_OWNER", OrNull(fact::Owner)},
      {"IS_TRANSIENT", Either(IsTransient, "YES", "NO")},
      {"IS_MANAGED_ACCESS", Either(HasManagedAccess, "YES", "NO")},
      {"RETENTION_TIME", fact::Retention, kReportNumber},
      {"DEFAULT_CHARACTER_SET_CATALOG", Always({})},
      {"DEFAULT_CHARACTER_SET_SCHEMA", Always({})},
      {"DEFAULT_CHARACTER_SET_NAME", Always({})},
      {"SQL_PATH", Always({})},
      {"CREATED", fact::CreatedOn, kReportTime},
      {"LAST_ALTERED", fact::LastAltered(), kReportTime},
      {"COMMENT", OrNull(fact::Comment)},
  };
}

Value TableType(const Subject& subject) {
  if (IsView(subject.object)) return "VIEW";
  return IsTemporary(subject.object) ? "TEMPORARY TABLE" : "BASE TABLE";
}

// Of a sequence or an AUTOINCREMENT column; NULL for another column.
Fact OfSequence(int64_t catalog::Sequence::*member) {
  return [member](const Subject& of) {
    if (of.column == nullptr)
      return Value(std::to_string(of.object.As<catalog::Sequence>()->*member));
    return of.column->identity ? Value(std::to_string((*of.column->identity).*member)) : Value();
  };
}

Report SequencesView() {
  const auto sequence = [](const Subject& of) { return *of.object.As<catalog::Sequence>(); };
  return {
      {"SEQUENCE_CATALOG", fact::DatabaseName},
      {"SEQUENCE_SCHEMA", fact::SchemaName},
      {"SEQUENCE_NAME", fact::Name},
      {"SEQUENCE_OWNER", fact::Owner},
      {"DATA_TYPE", Always("NUMBER")},
      {"START_VALUE", OfSequence(&catalog::Sequence::start)},
      {"NEXT_VALUE",
       [=](const Subject& of) { return std::to_string(NextValueOf(sequence(of), of.context)); }},
      {"INCREMENT", OfSequence(&catalog::Sequence::increment)},
      {"CYCLE_OPTION", Always("NO")},
      {"CREATED", fact::CreatedOn, kReportTime},
      {"LAST_ALTERED", fact::LastAltered(), kReportTime},
      {"ORDERED", [=](const Subject& of) { return sequence(of).ordered ? "YES" : "NO"; }},
      {"COMMENT", OrNull(fact::Comment)},
  };
}

Report TablesView() {
  return {
      {"TABLE_CATALOG", fact::DatabaseName},
      {"TABLE_SCHEMA", fact::SchemaName},
      {"TABLE_NAME", fact::Name},
      {"TABLE_OWNER", fact::Owner},
      {"TABLE_TYPE", TableType},
      {"IS_TRANSIENT", Either(IsTransient, "YES", "NO")},
      {"CLUSTERING_KEY", OrNull(fact::ClusterKeys)},
      {"ROW_COUNT", fact::RowCount, kReportNumber},
      {"BYTES", Always({}), kReportNumber},
      {"RETENTION_TIME", fact::Retention, kReportNumber},
      {"SELF_REFERENCING_COLUMN_NAME", Always({})},
      {"REFERENCE_GENERATION", Always({})},
      {"USER_DEFINED_TYPE_CATALOG", Always({})},
      {"USER_DEFINED_TYPE_SCHEMA", Always({})},
      {"USER_DEFINED_TYPE_NAME", Always({})},
      {"IS_INSERTABLE_INTO", Always("YES")},
      {"IS_TYPED", Always("YES")},
      {"COMMIT_ACTION", Always({})},
      {"CREATED", fact::CreatedOn, kReportTime},
      {"LAST_ALTERED", fact::LastAltered(), kReportTime},
      {"LAST_DDL", fact::LastDdl(), kReportTime},
      {"LAST_DDL_BY", Always({})},
      {"AUTO_CLUSTERING_ON", Either(IsAutoClustered, "YES", "NO")},
      {"COMMENT", OrNull(fact::Comment)},
      {"IS_TEMPORARY", Either(IsTemporary, "YES", "NO")},
      {"IS_ICEBERG", fact::Either(IsIceberg, "YES", "NO")},
      {"IS_DYNAMIC", Either(IsDynamic, "YES", "NO")},
      {"IS_IMMUTABLE", Always("NO")},
      {"IS_HYBRID", Always("NO")},
  };
}

Report ViewsView() {
  return {
      {"TABLE_CATALOG", fact::DatabaseName},
      {"TABLE_SCHEMA", fact::SchemaName},
      {"TABLE_NAME", fact::Name},
      {"TABLE_OWNER", fact::Owner},
      {"VIEW_DEFINITION", fact::OfDefinition(fact::ViewText)},
      {"CHECK_OPTION", Always("NONE")},
      {"IS_UPDATABLE", Always("NO")},
      {"INSERTABLE_INTO", Always("NO")},
      {"IS_SECURE", Either(IsSecureView, "YES", "NO")},
      {"CREATED", fact::CreatedOn, kReportTime},
      {"LAST_ALTERED", fact::LastAltered(), kReportTime},
      {"LAST_DDL", fact::LastDdl(), kReportTime},
      {"LAST_DDL_BY", Always({})},
      {"COMMENT", OrNull(fact::Comment)},
  };
}

// NULL for a column whose type the measure does not apply to.
ReportColumn Measure(std::string name, bool (*applies)(Type), int (*measure)(Type)) {
  const auto fact = [=](const Subject& subject) {
    return applies(subject.column->type) ? Value(measure(subject.column->type)) : Value();
  };
  return {std::move(name), fact, kReportNumber};
}

Report ColumnsView() {
  const auto is_text = [](Type type) { return type.Is(TypeKind::kVarchar); };
  const auto is_number = [](Type type) { return type.Is(TypeKind::kNumber); };
  const auto precision = [](Type type) { return type.precision; };
  const auto scale = [](Type type) { return type.scale; };
  return {
      {"TABLE_CATALOG", fact::DatabaseName},
      {"TABLE_SCHEMA", fact::SchemaName},
      {"TABLE_NAME", fact::Name},
      {"COLUMN_NAME", fact::ColumnName},
      {"ORDINAL_POSITION", [](const Subject& of) { return of.ordinal; }, kReportNumber},
      {"COLUMN_DEFAULT", OrNull([](const Subject& of) { return of.column->default_sql; })},
      {"IS_NULLABLE", [](const Subject& of) { return of.column->nullable ? "YES" : "NO"; }},
      {"DATA_TYPE", [](const Subject& of) { return StandardTypeName(of.column->type); }},
      Measure("CHARACTER_MAXIMUM_LENGTH", is_text, precision),
      Measure("CHARACTER_OCTET_LENGTH", is_text, ByteLength),
      Measure("NUMERIC_PRECISION", is_number, precision),
      Measure("NUMERIC_PRECISION_RADIX", is_number, [](Type) { return 10; }),
      Measure("NUMERIC_SCALE", is_number, scale),
      Measure("DATETIME_PRECISION", HasFractionalSeconds, scale),
      {"COLLATION_NAME", Always({})},
      {"IS_IDENTITY", [](const Subject& of) { return of.column->identity ? "YES" : "NO"; }},
      {"IDENTITY_GENERATION", Always({})},
      {"IDENTITY_START", OfSequence(&catalog::Sequence::start)},
      {"IDENTITY_INCREMENT", OfSequence(&catalog::Sequence::increment)},
      {"COMMENT", OrNull(fact::ColumnComment)},
  };
}

}  // namespace

std::optional<Result> ReadInformationSchema(const std::string& view,
                                            const catalog::Object* database,
                                            StatementContext& context) {
  const auto list = [&](NameSpace space, const ObjectTest& wanted) {
    if (database == nullptr) return std::vector<const catalog::Object*>();
    sql::ShowFilter filter;
    if (space != NameSpace::kDatabase) {
      filter.scope = sql::ShowFilter::Scope::kDatabase;
      filter.scope_name = sql::ObjectName{{database->name}};
    }
    return ListObjects(space, wanted, filter, context);
  };
  if (view == "DATABASES") {
    return ReportObjects(DatabasesView(), list(NameSpace::kDatabase, IsAny), context);
  }
  if (view == "FUNCTIONS" || view == "PROCEDURES") {
    const NameSpace space = view == "FUNCTIONS" ? NameSpace::kFunction : NameSpace::kProcedure;
    return ReportObjects(RoutinesView(space), list(space, IsAny), context);
  }
  if (view == "SCHEMATA") {
    return ReportObjects(SchemataView(), list(NameSpace::kSchema, IsAny), context);
  }
  if (view == "TABLES")
    return ReportObjects(TablesView(), list(NameSpace::kRelation, std::not_fn(IsStream)), context);
  if (view == "VIEWS")
    return ReportObjects(ViewsView(), list(NameSpace::kRelation, IsView), context);
  if (view == "SEQUENCES") {
    return ReportObjects(SequencesView(), list(NameSpace::kSequence, IsAny), context);
  }
  if (view == "COLUMNS") {
    return ReportColumns(ColumnsView(), list(NameSpace::kRelation, IsAny), context);
  }
  return std::nullopt;
}

}  // namespace firn::session
