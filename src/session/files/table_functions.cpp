#include <fmt/core.h>

#include <algorithm>

#include "base/json/json.h"
#include "base/text.h"
#include "load/copy/infer_schema.h"
#include "load/load_history.h"
#include "session/ddl/object_lookup.h"
#include "session/dynamic/function_arguments.h"
#include "session/files/files.h"
#include "session/files/locations.h"
#include "session/show/listing.h"
#include "sql/characters.h"
#include "sql/parse.h"
#include "sql/parser/locations.h"
#include "sql/parser/type.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

std::string RequiredText(const FunctionArguments& arguments, const std::string& name) {
  if (std::optional<std::string> text = arguments.Text(name)) return *text;
  throw Error(ErrorCode::kArgumentCount, fmt::format("the argument {} is missing", name));
}

std::string InferredTypeName(Type type) {
  if (type.Is(TypeKind::kNumber)) return fmt::format("NUMBER({}, {})", type.precision, type.scale);
  if (type.Is(TypeKind::kVarchar)) return "TEXT";
  const std::string name = ToString(type);
  return type.Is(TypeKind::kFloat) ? "REAL" : name.substr(0, name.find('('));
}

std::string InferredExpression(const load::InferredColumn& column, bool is_csv, bool ignore_case) {
  if (is_csv) return fmt::format("${}", column.position + 1);
  if (ignore_case) return fmt::format("GET_IGNORE_CASE($1, {})", sql::PrintString(column.name));
  return "$1:" + (sql::IsWord(column.name) ? column.name : Quoted(column.name, '"'));
}

Result InferSchemaOf(const plan::ConstantArguments& given, StatementContext& context) {
  const FunctionArguments arguments(
      given,
      {"LOCATION", "FILE_FORMAT", "FILES", "IGNORE_CASE", "MAX_FILE_COUNT", "MAX_RECORDS_PER_FILE"},
      context);
  const sql::StageLocation location =
      sql::LocationOf(RequiredText(arguments, "LOCATION"), given.position);
  const OpenStage stage = StageAt(location, catalog::privilege::kRead, context.path(), context);
  const sql::FormatClause format{
      sql::ObjectName{.parts = sql::ParseName(RequiredText(arguments, "FILE_FORMAT"))}};
  load::StagedSource source{
      stage.files, load::SelectFiles(stage.files, {location.path, "", arguments.Texts("FILES")}),
      FormatFor(format, stage.definition, context.path(), context)};
  if (const auto most = arguments.Count("MAX_FILE_COUNT");
      most && *most < std::ssize(source.files)) {
    source.files.resize(*most);
  }
  const bool ignore_case = arguments.Boolean("IGNORE_CASE").value_or(false);
  Result result = TextResult(
      {"COLUMN_NAME", "TYPE", "NULLABLE", "EXPRESSION", "FILENAMES", "ORDER_ID"}, {"ORDER_ID"});
  result.columns[2].type = Type::Boolean();
  for (const load::InferredColumn& column : load::InferSchema(
           source, ignore_case, arguments.Count("MAX_RECORDS_PER_FILE"), WorkspaceOf(context))) {
    const std::string type = InferredTypeName(column.type);
    const std::string value =
        InferredExpression(column, source.format.Text("TYPE") == "CSV", ignore_case);
    result.rows.push_back({column.name, type, true, value + "::" + type,
                           JoinText(column.files, ", "), result.rows.size()});
  }
  return result;
}

Result CopyHistoryOf(const plan::ConstantArguments& given, StatementContext& context) {
  const FunctionArguments arguments(given, {"TABLE_NAME", "START_TIME", "END_TIME"}, context);
  const sql::ObjectName name{.parts = sql::ParseName(RequiredText(arguments, "TABLE_NAME"))};
  const catalog::Object& table =
      *FindObject(sql::ObjectKind::kTable, name, false, catalog::privilege::kAny, context);
  const catalog::SearchPath path = context.catalog().PathOf(table);
  Result result = TextResult(
      {"FILE_NAME", "LAST_LOAD_TIME", "ROW_COUNT", "ROW_PARSED", "FILE_SIZE", "FIRST_ERROR_MESSAGE",
       "ERROR_COUNT", "STATUS", "TABLE_CATALOG_NAME", "TABLE_SCHEMA_NAME", "TABLE_NAME"},
      {"ROW_COUNT", "ROW_PARSED", "FILE_SIZE", "ERROR_COUNT"});
  result.columns[1].type = Type::TimestampLtz(3);
  const Instant start = arguments.Time("START_TIME").value_or(0);
  const Instant end = arguments.Time("END_TIME").value_or(context.now());
  const load::LoadHistory history(table.id, context.transaction());
  for (const load::Load& loaded : history.loads()) {
    if (loaded.time < start || loaded.time > end) continue;
    const char* status = loaded.failed() ? "Load failed" : "Partially loaded";
    result.rows.push_back({loaded.file.path, loaded.time, loaded.rows_loaded, loaded.rows_parsed,
                           loaded.size, loaded.errors > 0 ? Value(loaded.first_error) : Value(),
                           loaded.errors, loaded.errors > 0 ? status : "Loaded", path.database,
                           path.schema, table.name});
  }
  return result;
}

sql::ColumnDefinition ColumnOfTemplate(std::string_view entry, Position position) {
  const auto name = json::Field(entry, "COLUMN_NAME");
  const auto type = json::Field(entry, "TYPE");
  if (!name || !type) {
    throw Error(ErrorCode::kCompilation, "each object of a template needs a COLUMN_NAME and a TYPE",
                position);
  }
  sql::ColumnDefinition column{.name = {json::ToText(*name), position}};
  const std::string type_text = json::ToText(*type);
  try {
    sql::Cursor cursor(type_text);
    column.type = sql::ParseType(cursor);
    cursor.ExpectEnd();
  } catch (const Error&) {
    throw Error(ErrorCode::kCompilation,
                fmt::format("the template's type '{}' is not valid", type_text), position);
  }
  column.not_null = json::Field(entry, "NULLABLE") == "false";
  return column;
}

}  // namespace

std::optional<plan::Relation> CallFileFunction(const catalog::Name& name,
                                               const plan::ConstantArguments& arguments,
                                               StatementContext& context) {
  try {
    if (name == catalog::Name{"INFER_SCHEMA"}) return AsRelation(InferSchemaOf(arguments, context));
    if (name.back() == "COPY_HISTORY") return AsRelation(CopyHistoryOf(arguments, context));
  } catch (const Error& error) {
    throw error.At(arguments.position);
  }
  return std::nullopt;
}

sql::ColumnDefinitions ColumnsOfTemplate(const sql::Query& query, StatementContext& context) {
  const Result result = context.Run(plan::BindQuery(query, context.bind_context()));
  const bool is_one_value = result.rows.size() == 1 && result.columns.size() == 1 &&
                            result.columns[0].type.IsSemiStructured() &&
                            !result.rows[0][0].is_null();
  json::Elements entries =
      is_one_value ? json::ElementsOf(result.rows[0][0].text()) : json::Elements();
  if (entries.empty()) {
    throw Error(ErrorCode::kCompilation,
                "a template must give one array that describes at least one column; does "
                "INFER_SCHEMA find any file?",
                query.position);
  }
  sql::ColumnDefinitions columns;
  for (const std::string_view entry : entries)
    columns.push_back(ColumnOfTemplate(entry, query.position));
  return columns;
}

}  // namespace firn::session
