#include "session/show/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "session/access/visibility.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "store/versions.h"

namespace firn::session {
namespace {

using catalog::Object;

Result EmptyResult(const Report& report) {
  Result result;
  for (const ReportColumn& column : report) result.columns.push_back({column.name, column.type});
  return result;
}

Row RowOf(const Report& report, const Subject& subject) {
  Row row;
  for (const ReportColumn& column : report) row.push_back(column.fact(subject));
  return row;
}

Value ContainerName(const Subject& subject, catalog::NameSpace space) {
  for (catalog::ObjectId id = subject.object.parent; id != catalog::kAccount;) {
    const Object& container = subject.context.catalog().Get(id);
    if (container.name_space() == space) return container.name;
    id = container.parent;
  }
  return {};
}

}  // namespace

Result ReportObjects(const Report& report, const std::vector<const Object*>& objects,
                     StatementContext& context) {
  Result result = EmptyResult(report);
  for (const Object* object : objects) result.rows.push_back(RowOf(report, {context, *object}));
  return result;
}

Result ReportColumns(const Report& report, const std::vector<const Object*>& relations,
                     StatementContext& context) {
  Result result = EmptyResult(report);
  for (const Object* relation : relations) {
    int ordinal = 0;
    for (const catalog::TableColumn& column : ColumnsIfValid(*relation, context)) {
      result.rows.push_back(RowOf(report, {context, *relation, &column, ++ordinal}));
    }
  }
  return result;
}

namespace fact {

Fact Always(Value value) {
  return [value = std::move(value)](const Subject&) { return value; };
}

Fact Either(bool (*test)(const Object&), Value yes, Value no) {
  return [test, yes = std::move(yes), no = std::move(no)](const Subject& subject) {
    return test(subject.object) ? yes : no;
  };
}

Fact OrNull(Fact text) {
  return [text = std::move(text)](const Subject& subject) {
    const Value value = text(subject);
    return value == Value("") ? Value() : value;
  };
}

Fact OfDefinition(Fact fact, Value otherwise) {
  return [fact = std::move(fact), otherwise = std::move(otherwise)](const Subject& subject) {
    return MayReadDefinition(subject.object, subject.context) ? fact(subject) : otherwise;
  };
}

Fact Option(std::string name) {
  return [name = std::move(name)](const Subject& subject) {
    return Value(OptionText(subject.object, name));
  };
}

Fact LastDdl() {
  const auto times = std::make_shared<std::map<catalog::ObjectId, Instant>>();
  return [times](const Subject& subject) {
    if (times->empty()) *times = store::TimesOfDefinitions(subject.context.transaction());
    return Value(std::max(subject.object.created_on, (*times)[subject.object.id]));
  };
}

Fact LastAltered() {
  return [last_ddl = LastDdl()](const Subject& subject) {
    const auto* state = subject.context.transaction().snapshot().FindTable(subject.object.id);
    return Value(std::max(last_ddl(subject).int64(), state != nullptr ? state->written_on : 0));
  };
}

Value Name(const Subject& subject) { return subject.object.name; }

Value DatabaseName(const Subject& subject) {
  return ContainerName(subject, catalog::NameSpace::kDatabase);
}

Value SchemaName(const Subject& subject) {
  return ContainerName(subject, catalog::NameSpace::kSchema);
}

Value Owner(const Subject& subject) { return subject.object.owner; }
Value OwnerType(const Subject& subject) {
  return subject.object.owned_by_database_role ? "DATABASE_ROLE" : "ROLE";
}
Value Comment(const Subject& subject) { return subject.object.comment; }
Value CreatedOn(const Subject& subject) { return subject.object.created_on; }

Value Retention(const Subject& subject) {
  if (IsView(subject.object)) return {};
  return RetentionDays(subject.object, subject.context.catalog());
}

Value RowCount(const Subject& subject) {
  if (IsIceberg(subject.object) && !IsDynamic(subject.object)) return {};  // others write to it
  const auto* state = subject.context.transaction().snapshot().FindTable(subject.object.id);
  return state != nullptr ? Value(state->head.rows()) : Value();
}

Value ClusterKeys(const Subject& subject) {
  return IsTable(subject.object) ? Value(ClusterKeysText(subject.object.table())) : Value();
}

Value ViewText(const Subject& subject) { return subject.object.As<catalog::View>()->text; }

Value ColumnName(const Subject& subject) { return subject.column->name; }
Value ColumnDefault(const Subject& subject) {
  return subject.column->identity ? "IDENTITY " + SequenceClauses(*subject.column->identity)
                                  : subject.column->default_sql;
}
Value ColumnComment(const Subject& subject) { return subject.column->comment; }

}  // namespace fact

std::string SequenceClauses(const catalog::Sequence& sequence) {
  return fmt::format("START {} INCREMENT {} {}", sequence.start, sequence.increment,
                     sequence.ordered ? "ORDER" : "NOORDER");
}

bool IsTemporary(const Object& object) { return object.session != 0; }
bool IsAny(const Object& /*object*/) { return true; }
bool IsTable(const Object& object) { return object.As<catalog::Table>() != nullptr; }
bool IsDynamic(const Object& object) { return object.dynamic() != nullptr; }
bool IsIceberg(const catalog::Object& object) { return object.iceberg() != nullptr; }
bool IsView(const Object& object) { return object.As<catalog::View>() != nullptr; }
bool IsStream(const Object& object) { return object.As<catalog::Stream>() != nullptr; }
bool IsSecureView(const Object& object) {
  return IsView(object) && object.As<catalog::View>()->secure;
}

bool HasManagedAccess(const Object& schema) { return schema.As<catalog::Schema>()->managed_access; }

bool IsAutoClustered(const Object& object) {
  return IsTable(object) && !object.table().cluster_by.empty() &&
         OptionText(object, "AUTOMATIC_CLUSTERING") == "true";
}

}  // namespace firn::session
