#include "session/export/table_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "plan/build.h"
#include "plan/functions/functions.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using plan::ExprPtr;

// An id sets apart the names that a file system could confuse or refuse.
std::string FileNameOf(const catalog::Object& table, const catalog::Catalog& catalog) {
  constexpr size_t kLongest = 200;
  const std::string qualified = catalog.QualifiedName(table);
  std::string name = qualified.substr(0, kLongest);
  std::erase(name, '"');
  const auto is_odd = [](unsigned char c) { return c > 127 || (!std::isalnum(c) && c != '.'); };
  std::ranges::replace_if(name, is_odd, '_');
  if (name.starts_with('.')) name.front() = '_';
  return name + (name == qualified ? "" : fmt::format("-{}", table.id)) + ".parquet";
}

// Parquet's readers take no account of case.
std::string DistinctName(std::string name, std::set<std::string>& taken) {
  while (!taken.insert(AsciiUpper(name)).second) name += '_';
  return name;
}

ExprPtr CallInUtc(std::string_view function, plan::Exprs args) {
  return plan::BindCall(function, std::move(args), std::string("UTC"));
}

ExprPtr WholeNumber(int64_t number) { return plan::Constant(Type::Number(), number); }

bool HasTimeOfDay(Type type) { return type.IsTimestamp() || type.Is(TypeKind::kTime); }

ExprPtr AsExactText(const ExprPtr& value) {
  if (value->type.IsSemiStructured()) return CallInUtc("TO_TYPED_JSON", {value});
  std::string model = "HH24:MI:SS.FF9";
  if (value->type.IsTimestamp()) model = "YYYY-MM-DD " + model;
  if (value->type.IsTimestamp() && !value->type.Is(TypeKind::kTimestampNtz)) model += " TZH:TZM";
  return CallInUtc("TO_VARCHAR", {value, plan::Text(model)});
}

// Whether the usual form in Parquet would lose something of the value: a time is cut to
// microseconds there, and JSON has no dates.
ExprPtr IsExceptional(const ExprPtr& value) {
  if (value->type.IsSemiStructured())
    return plan::Compare(plan::op::kNotEqual, AsExactText(value), CallInUtc("TO_JSON", {value}));
  if (!HasTimeOfDay(value->type) || value->type.Is(TypeKind::kTimestampTz))
    return plan::Bool(false);
  const ExprPtr nanoseconds = CallInUtc("DATE_PART", {plan::Text("nanosecond"), value});
  return CallInUtc("<>", {CallInUtc("MOD", {nanoseconds, WholeNumber(1000)}), WholeNumber(0)});
}

// No cast reads a year that has a sign or more than four digits.
ExprPtr HasFarYear(const ExprPtr& value) {
  if (!value->type.IsTimestamp()) return plan::Bool(false);
  const ExprPtr year = CallInUtc("YEAR", {value});
  return plan::Or(
      {CallInUtc("<", {year, WholeNumber(0)}), CallInUtc(">", {year, WholeNumber(9999)})});
}

// By way of a year with the same calendar, which repeats every 400 years.
std::string FarYearReading(const std::string& text, Type type) {
  const std::string year = fmt::format("regexp_substr({}, '^-?[0-9]+')::int", text);
  const std::string near = fmt::format("(2400 + {} % 400)", year);
  return fmt::format("dateadd(year, {} - {}, ({} || regexp_replace({}, '^-?[0-9]+'))::{})", year,
                     near, near, text,
                     type.Is(TypeKind::kTimestampNtz) ? "timestamp_ntz" : "timestamp_tz");
}

void AddCopy(const TableFile& file, const std::string& target, ExportScript& script) {
  script.Add(fmt::format(
      "copy into {} from {} files = ('{}')\n\tfile_format = (type = parquet binary_as_text = false "
      "null_if = ()) match_by_column_name = case_sensitive purge = true",
      target, kImportStage, file.name));
}

}  // namespace

TableFile WriteTableFile(const catalog::Object& table, const std::filesystem::path& export_folder,
                         StatementContext& context) {
  const plan::PlanPtr rows = store::MakeScan(table.id, store::FieldsOf(table.table()));
  plan::Assignments counts;
  for (const ExprPtr& value : plan::Refs(rows->columns))
    counts.insert(counts.end(),
                  {plan::CountIf(IsExceptional(value)), plan::CountIf(HasFarYear(value))});
  const Row found = context.transaction().Rows(plan::MakeAggregate(rows, {}, counts)).at(0);
  const auto any = [&](size_t i) { return !found[i].is_null() && found[i].int64() > 0; };

  TableFile file{FileNameOf(table, context.catalog())};
  plan::Assignments values;
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (size_t i = 0; i < rows->columns.size(); ++i) {
    const ExprPtr value = plan::Ref(rows->columns[i]);
    const bool is_json = value->type.IsSemiStructured();
    const bool exceptional = any(2 * i);
    const bool is_far = any(2 * i + 1);
    const bool as_text = is_json || exceptional || is_far || value->type.Is(TypeKind::kTimestampTz);
    values.push_back(plan::Assign(as_text ? AsExactText(value) : value));
    names.push_back(DistinctName(table.table().columns[i].name, taken));
    const std::string printed = sql::PrintName(names.back());
    std::string& reading = file.columns.emplace_back(TableFile::Column{names.back()}).reading;
    if (is_json && exceptional) reading = "parse_typed_json(" + printed + ")";
    if (is_far) reading = FarYearReading(printed, value->type);
  }
  std::filesystem::create_directories(export_folder / kExportedTables);
  context.transaction().WriteParquet(export_folder / kExportedTables / file.name, names,
                                     plan::MakeProject(rows, values));
  return file;
}

void AddLoading(const TableFile& file, const catalog::Object& table, const std::string& target,
                ExportScript& script) {
  std::vector<std::string> definitions;
  std::vector<std::string> values;
  bool is_direct = true;
  for (const auto& [name, reading] : file.columns) {
    const catalog::TableColumn& column = table.table().columns[values.size()];
    const std::string printed = sql::PrintName(name);
    is_direct &= name == column.name && reading.empty();
    definitions.push_back(printed + " " +
                          ToString(reading.empty() ? column.type : Type::Varchar()));
    values.push_back(reading.empty() ? printed : reading);
  }
  if (is_direct) return AddCopy(file, target, script);
  const std::string raw =
      script.SpareName(table.parent, catalog::NameSpace::kRelation, "FIRN_IMPORT_FILE");
  script.Add(fmt::format("create temporary table {} ({})", raw, JoinText(definitions, ", ")));
  AddCopy(file, raw, script);
  script.Add(fmt::format("insert into {} select {} from {}", target, JoinText(values, ", "), raw));
  script.Add("drop table " + raw);
}

}  // namespace firn::session
