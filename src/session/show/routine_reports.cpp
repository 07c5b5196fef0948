#include "session/show/routine_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/functions/functions.h"
#include "plan/system_metrics.h"
#include "session/show/listing.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::Parameter;
using catalog::Routine;

template <typename Item, typename Spell>
std::string InParentheses(const std::vector<Item>& items, const Spell& spell) {
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const Item& item : items) parts.push_back(spell(item));
  return "(" + JoinText(parts, ", ") + ")";
}

std::string ParameterKind(const Parameter& parameter) { return catalog::KindName(parameter.type); }

// A bare NUMBER stays bare, since it means more than NUMBER(38,0).
std::string DeclaredType(const Parameter& parameter) {
  return parameter.any_scale ? ParameterKind(parameter) : ToString(parameter.type);
}

std::string FullType(const Parameter& parameter) { return ToString(parameter.type); }

using TypeSpelling = std::string (*)(const Parameter&);

// Those of a data metric function stand in their tables, which are `named` or not.
template <typename Spell>
std::string ParameterList(const Routine& routine, bool named, const Spell& spell) {
  if (!routine.is_metric()) return InParentheses(routine.parameters, spell);
  auto next = routine.parameters.begin();
  return InParentheses(routine.table_widths, [&](size_t width) {
    const std::vector<Parameter> columns(next, next + static_cast<std::ptrdiff_t>(width));
    next += std::ssize(columns);
    return (named ? sql::PrintName(columns.front().table) + " TABLE" : "TABLE") +
           InParentheses(columns, spell);
  });
}

std::string NamedSignature(const Routine& routine) {
  return ParameterList(routine, true, [](const Parameter& parameter) {
    return sql::PrintName(parameter.name) + " " + ParameterKind(parameter);
  });
}

std::string NamesAndTypes(const std::vector<Parameter>& parameters, TypeSpelling spell) {
  return InParentheses(parameters, [&](const Parameter& parameter) {
    return (parameter.name.empty() ? "" : sql::PrintName(parameter.name) + " ") + spell(parameter);
  });
}

std::string ReturnsText(const Routine& routine, TypeSpelling spell) {
  return routine.returns_table ? "TABLE " + NamesAndTypes(routine.columns, spell)
                               : spell(routine.result);
}

bool IsPython(const Routine& routine) { return routine.language == Routine::Language::kPython; }
std::string LanguageText(const Routine& routine) { return IsPython(routine) ? "PYTHON" : "SQL"; }
std::string NullHandling(const Routine& routine) {
  return routine.strict ? "RETURNS NULL ON NULL INPUT" : "CALLED ON NULL INPUT";
}
std::string Volatility(const Routine& routine) {
  return routine.immutable ? "IMMUTABLE" : "VOLATILE";
}
std::string ExecutesAs(const Routine& routine) { return routine.as_caller ? "CALLER" : "OWNER"; }
std::string PackageList(const Routine& routine) {
  return InParentheses(routine.packages, sql::PrintString);
}

template <typename Read>
Fact OfRoutine(Read read) {
  return [read](const Subject& of) -> Value { return read(*of.object.As<Routine>()); };
}

Fact RoutineFlag(bool Routine::*flag, const char* yes, const char* no) {
  return OfRoutine([=](const Routine& routine) { return routine.*flag ? yes : no; });
}

Value ArgumentsAndResult(const Subject& of) {
  const Routine& routine = *of.object.As<Routine>();
  const std::string parameters = ParameterList(routine, false, [](const Parameter& parameter) {
    return (parameter.default_sql.empty() ? "" : "DEFAULT ") + ParameterKind(parameter);
  });
  return fmt::format("{}{} RETURN {}", of.object.name, parameters,
                     ReturnsText(routine, ParameterKind));
}

Value RoutineDescription(const Subject& of) {
  return of.object.comment.empty() ? fmt::format("user-defined {}", of.object.kind_name())
                                   : of.object.comment;
}

bool IsMetricFunction(const catalog::Object& object) { return object.As<Routine>()->is_metric(); }

Report RoutinesReport(bool of_functions) {
  const auto required = [](const Routine& routine) {
    if (routine.is_metric()) return std::ssize(routine.table_widths);
    return std::ranges::count(routine.parameters, "", &Parameter::default_sql);
  };
  const auto allowed = [](const Routine& routine) {
    return routine.is_metric() ? routine.table_widths.size() : routine.parameters.size();
  };
  const Fact no = fact::Always("N");
  Report report{
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"schema_name", fact::SchemaName},
      {"is_builtin", no},
      {"is_aggregate", no},
      {"is_ansi", no},
      {"min_num_arguments", OfRoutine(required), kReportNumber},
      {"max_num_arguments", OfRoutine(allowed), kReportNumber},
      {"arguments", ArgumentsAndResult},
      {"description", RoutineDescription},
      {"catalog_name", fact::DatabaseName},
      {"is_table_function", RoutineFlag(&Routine::returns_table, "Y", "N")},
      {"valid_for_clustering", no},
      {"is_secure", RoutineFlag(&Routine::secure, "Y", "N")},
      {"secrets", fact::Always({})},
      {"external_access_integrations", fact::Always({})},
  };
  if (of_functions) {
    report.insert(report.end(), {{"is_external_function", no},
                                 {"language", OfRoutine(LanguageText)},
                                 {"is_memoizable", no},
                                 {"is_data_metric", fact::Either(IsMetricFunction, "Y", "N")}});
  }
  return report;
}

// In the columns of RoutinesReport.
std::vector<Row> BuiltInFunctionRows(const sql::ShowFilter& filter) {
  std::vector<Row> rows;
  for (const plan::Function& function : plan::AllFunctions()) {
    for (const std::string_view spelling : function.names) {
      const std::string name(spelling);
      if (catalog::QuoteIfNeeded(name) != name || !NameMatches(name, filter)) continue;
      rows.push_back({Value(),
                      name,
                      "",
                      "Y",
                      function.kind == plan::FunctionKind::kAggregate ? "Y" : "N",
                      "N",
                      function.min_args,
                      function.max_args,
                      name + std::string(function.signature),
                      "",
                      "",
                      "N",
                      "N",
                      "N",
                      Value(),
                      Value(),
                      "N",
                      "SQL",
                      "N",
                      "N"});
    }
  }
  std::ranges::sort(rows, {}, [](const Row& row) { return row[1].text(); });
  return rows;
}

// In the columns of RoutinesReport.
std::vector<Row> SystemMetricRows(const sql::ShowFilter& filter) {
  using enum plan::SystemMetric::Form;
  std::vector<Row> rows;
  for (const plan::SystemMetric& metric : plan::SystemMetrics()) {
    if (!NameMatches(metric.name, filter)) continue;
    const int count = metric.form == kLambda || metric.form == kReference ? 2 : 1;
    rows.push_back(
        {Value(), metric.name, "CORE",
         "Y",     "N",         "N",
         count,   count,       fmt::format("{}({}) RETURN NUMBER", metric.name, metric.signature()),
         "",      "SNOWFLAKE", "N",
         "N",     "N",         Value(),
         Value(), "N",         "SQL",
         "N",     "Y"});
  }
  return rows;
}

Result ShowMetricFunctions(const sql::ShowFilter& filter, StatementContext& context) {
  const catalog::Name scope =
      filter.scope_name ? context.NameOf(*filter.scope_name) : catalog::Name();
  const bool in_core = scope == catalog::Name{"SNOWFLAKE", "CORE"};
  Result result = ReportObjects(
      RoutinesReport(true),
      in_core ? std::vector<const catalog::Object*>()
              : ListObjects(catalog::NameSpace::kFunction, IsMetricFunction, filter, context),
      context);
  if (in_core || filter.scope == sql::ShowFilter::Scope::kAccount)
    std::ranges::copy(SystemMetricRows(filter), std::back_inserter(result.rows));
  if (filter.limit && std::ssize(result.rows) > *filter.limit) result.rows.resize(*filter.limit);
  return result;
}

}  // namespace

Result ShowRoutines(const sql::Show& show, StatementContext& context) {
  if (show.subject == sql::Show::Subject::kDataMetricFunctions)
    return ShowMetricFunctions(show.filter, context);
  const bool of_functions = show.subject != sql::Show::Subject::kProcedures;
  const auto space = of_functions ? catalog::NameSpace::kFunction : catalog::NameSpace::kProcedure;
  Result result = ReportObjects(RoutinesReport(of_functions),
                                ListObjects(space, IsAny, show.filter, context), context);
  if (show.subject != sql::Show::Subject::kFunctions) return result;
  std::ranges::copy(BuiltInFunctionRows(show.filter), std::back_inserter(result.rows));
  if (show.filter.limit && std::ssize(result.rows) > *show.filter.limit)
    result.rows.resize(*show.filter.limit);
  return result;
}

Result DescribeRoutine(const catalog::Object& object, bool with_body) {
  const Routine& routine = *object.As<Routine>();
  Result result{{{"property", Type::Varchar()}, {"value", Type::Varchar()}}};
  const auto add = [&](const char* property, std::string value) {
    result.rows.push_back({property, std::move(value)});
  };
  add("signature", NamedSignature(routine));
  add("returns", ReturnsText(routine, FullType));
  add("language", LanguageText(routine));
  if (IsPython(routine)) {
    add("null handling", NullHandling(routine));
    add("volatility", Volatility(routine));
  }
  if (routine.is_procedure) add("execute as", ExecutesAs(routine));
  if (!with_body) return result;
  add("body", routine.body);
  if (IsPython(routine)) {
    add("handler", routine.handler);
    add("runtime_version", routine.runtime_version);
    add("packages", PackageList(routine));
  }
  return result;
}

std::string RoutineDdl(const catalog::Object& object, const std::string& name,
                       const std::string& verb) {
  const Routine& routine = *object.As<Routine>();
  const std::string parameters = ParameterList(routine, true, [](const Parameter& parameter) {
    return fmt::format("{} {}{}{}{}", sql::PrintName(parameter.name),
                       parameter.is_output ? "OUT " : "", DeclaredType(parameter),
                       parameter.default_sql.empty() ? "" : " DEFAULT ", parameter.default_sql);
  });
  std::vector<std::string> lines{
      fmt::format("{} {}{} {}{}", AsciiUpper(verb), routine.secure ? "SECURE " : "",
                  routine.is_metric() ? "DATA METRIC FUNCTION" : AsciiUpper(object.kind_name()),
                  name, parameters),
      "RETURNS " + ReturnsText(routine, DeclaredType), "LANGUAGE " + LanguageText(routine)};
  const auto add_option = [&](const std::string& option, const std::string& value) {
    if (!value.empty()) lines.push_back(option + " = " + sql::PrintString(value));
  };
  if (routine.strict) lines.push_back(NullHandling(routine));
  if (routine.immutable) lines.push_back(Volatility(routine));
  add_option("RUNTIME_VERSION", routine.runtime_version);
  if (!routine.packages.empty()) lines.push_back("PACKAGES = " + PackageList(routine));
  add_option("HANDLER", routine.handler);
  for (const auto& [option, value] : routine.properties) add_option(option, value);
  add_option("COMMENT", object.comment);
  if (routine.is_procedure) lines.push_back("EXECUTE AS " + ExecutesAs(routine));
  const bool fits_dollars = (routine.body + "$").find("$$") == std::string::npos;
  lines.push_back(fits_dollars ? "AS $$" + routine.body + "$$;"
                               : "AS " + sql::PrintString(routine.body) + ";");
  return JoinText(lines, "\n");
}

Report RoutinesView(catalog::NameSpace space) {
  const std::string prefix = space == catalog::NameSpace::kFunction ? "FUNCTION_" : "PROCEDURE_";
  const auto text = [](std::string Routine::*field) {
    return fact::OrNull(OfRoutine([field](const Routine& routine) { return routine.*field; }));
  };
  return {
      {prefix + "CATALOG", fact::DatabaseName},
      {prefix + "SCHEMA", fact::SchemaName},
      {prefix + "NAME", fact::Name},
      {prefix + "OWNER", fact::Owner},
      {"ARGUMENT_SIGNATURE", OfRoutine(NamedSignature)},
      {"DATA_TYPE", OfRoutine([](const Routine& of) { return ReturnsText(of, FullType); })},
      {prefix + "LANGUAGE", OfRoutine(LanguageText)},
      {prefix + "DEFINITION", fact::OfDefinition(text(&Routine::body))},
      {"VOLATILITY", OfRoutine(Volatility)},
      {"IS_NULL_CALL", RoutineFlag(&Routine::strict, "NO", "YES")},
      {"IS_SECURE", RoutineFlag(&Routine::secure, "YES", "NO")},
      {"CREATED", fact::CreatedOn, kReportTime},
      {"LAST_ALTERED", fact::LastAltered(), kReportTime},
      {"COMMENT", fact::OrNull(fact::Comment)},
      {"HANDLER", fact::OfDefinition(text(&Routine::handler))},
      {"RUNTIME_VERSION", text(&Routine::runtime_version)},
  };
}

}  // namespace firn::session
