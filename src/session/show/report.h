#pragma once

#include <functional>
#include <string>
#include <vector>

#include "session/statement_context.h"

// Results that describe the catalog, declared column by column.
namespace firn::session {

// What one row of a report is about: an object or, in some reports, one column of it.
struct Subject {
  StatementContext& context;
  const catalog::Object& object;
  const catalog::TableColumn* column = nullptr;
  int ordinal = 0;  // of the column, from 1
};

using Fact = std::function<Value(const Subject&)>;

struct ReportColumn {
  std::string name;
  Fact fact;
  Type type = Type::Varchar();
};
using Report = std::vector<ReportColumn>;

constexpr Type kReportNumber = Type::Number();
constexpr Type kReportTime = Type::TimestampLtz(3);

// A row for each object.
Result ReportObjects(const Report& report, const std::vector<const catalog::Object*>& objects,
                     StatementContext& context);
// A row for each column of each relation. A view that no longer binds has none.
Result ReportColumns(const Report& report, const std::vector<const catalog::Object*>& relations,
                     StatementContext& context);

// The facts that several reports give.
namespace fact {

Fact Always(Value value);
Fact Either(bool (*test)(const catalog::Object&), Value yes, Value no);
Fact OrNull(Fact text);  // NULL in place of empty text
// `otherwise` unless the session may read the object's definition.
Fact OfDefinition(Fact fact, Value otherwise = {});
Fact Option(std::string name);
// These two read the journal once, and so serve one statement only.
Fact LastDdl();
Fact LastAltered();  // the last change to the definition or to the rows

Value Name(const Subject& subject);
Value DatabaseName(const Subject& subject);  // NULL for an object that is in none
Value SchemaName(const Subject& subject);
Value Owner(const Subject& subject);
Value OwnerType(const Subject& subject);
Value Comment(const Subject& subject);
Value CreatedOn(const Subject& subject);
Value Retention(const Subject& subject);  // in days; NULL for a view, as are the next two
Value RowCount(const Subject& subject);
Value ClusterKeys(const Subject& subject);
Value ViewText(const Subject& subject);

Value ColumnName(const Subject& subject);
Value ColumnDefault(const Subject& subject);
Value ColumnComment(const Subject& subject);

}  // namespace fact

// "START 1 INCREMENT 1 NOORDER".
std::string SequenceClauses(const catalog::Sequence& sequence);

bool IsTemporary(const catalog::Object& object);
bool IsAny(const catalog::Object& object);
bool IsTable(const catalog::Object& object);  // dynamic or not
bool IsDynamic(const catalog::Object& object);
bool IsIceberg(const catalog::Object& object);
bool IsView(const catalog::Object& object);
bool IsStream(const catalog::Object& object);
bool IsSecureView(const catalog::Object& object);
bool HasManagedAccess(const catalog::Object& schema);
bool IsAutoClustered(const catalog::Object& object);

}  // namespace firn::session
