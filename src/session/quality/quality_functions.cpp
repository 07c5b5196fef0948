#include "session/quality/quality_functions.h"

#include <fmt/core.h>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "plan/barrier.h"
#include "plan/system_metrics.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/relation_columns.h"
#include "session/dynamic/function_arguments.h"
#include "session/dynamic/table_functions.h"
#include "session/quality/failing_rows.h"
#include "session/quality/measurement.h"
#include "session/quality/metric_log.h"
#include "session/quality/references.h"
#include "session/quality/schedule.h"
#include "session/show/listing.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

using catalog::AttachedMetric;
using catalog::Object;

constexpr const char* kEntityName = "REF_ENTITY_NAME";
constexpr const char* kEntityDomain = "REF_ENTITY_DOMAIN";
constexpr const char* kMetricName = "METRIC_NAME";

const Object& NamedEntity(const FunctionArguments& arguments, StatementContext& context) {
  const std::string domain = AsciiUpper(arguments.Text(kEntityDomain).value_or("TABLE"));
  if (domain != "TABLE" && domain != "VIEW" && domain != "DYNAMIC TABLE" &&
      domain != "DYNAMIC_TABLE")
    throw Error(ErrorCode::kInvalidValue, "REF_ENTITY_DOMAIN must be 'TABLE' or 'VIEW'");
  const sql::ObjectName name{sql::ParseName(arguments.RequiredText(kEntityName))};
  const Object& relation =
      context.Resolve(catalog::NameSpace::kRelation, name, catalog::privilege::kSelect);
  if (relation.As<catalog::Stream>()) RequireKind(relation, sql::ObjectKind::kTable, {});
  return relation;
}

catalog::Name NamedMetric(const std::string& text, StatementContext& context) {
  catalog::Name name = CompleteName(sql::ParseName(text), context.path());
  if (plan::FindSystemMetric(name) ||
      !context.catalog().Overloads(catalog::NameSpace::kFunction, name, context.path()).empty()) {
    return name;
  }
  throw Error(ErrorCode::kNotFound,
              fmt::format("data metric function '{}' does not exist or not authorized",
                          JoinText(name, ".")));
}

struct Reference {
  const Object& relation;
  const AttachedMetric& metric;
};

std::vector<Reference> ListReferences(const FunctionArguments& arguments,
                                      StatementContext& context) {
  const bool of_one = arguments.Text(kEntityName) || arguments.Text(kEntityDomain);
  const std::vector<const Object*> relations =
      of_one
          ? std::vector{&NamedEntity(arguments, context)}
          : ListObjects(
                catalog::NameSpace::kRelation, [](const Object& on) { return !on.metrics.empty(); },
                {.scope = sql::ShowFilter::Scope::kAccount}, context);
  const std::optional<std::string> wanted = arguments.Text(kMetricName);
  const catalog::Name function = wanted ? NamedMetric(*wanted, context) : catalog::Name();
  const catalog::Access access = context.access();
  std::vector<Reference> references;
  for (const Object* relation : relations) {
    if (!access.Allows(catalog::privilege::kSelect, *relation)) continue;
    for (const AttachedMetric& metric : relation->metrics) {
      const Object* called = FunctionOf(metric.call, *relation, context);
      if (called != nullptr && !access.Allows(catalog::privilege::kUsage, *called)) continue;
      if (!wanted || metric.call.function == function) references.push_back({*relation, metric});
    }
  }
  return references;
}

std::string ArgumentsJson(const catalog::MetricCall& call, const Object& relation,
                          StatementContext& context) {
  std::vector<std::string> arguments;
  const auto add = [&](const char* domain, const std::string& name, std::optional<int64_t> id) {
    json::ObjectBuilder argument;
    if (id) argument.Add("id", std::to_string(*id));
    arguments.push_back(argument.Add("domain", domain).Add("name", name).Build());
  };
  const auto add_columns = [&](const Object* table, const std::vector<std::string>& names) {
    const auto columns =
        table ? ColumnsIfValid(*table, context) : std::vector<catalog::TableColumn>();
    for (const std::string& name : names) {
      const auto found = std::ranges::find(columns, name, &catalog::TableColumn::name);
      add("COLUMN", name, found != columns.end() ? std::optional(found->field) : std::nullopt);
    }
  };
  add_columns(&relation, call.columns);
  for (const catalog::MetricTable& table : call.tables) {
    const Object* other = TableOf(table, relation, context.catalog());
    add("TABLE", table.name.back(), other ? std::optional(other->id) : std::nullopt);
    add_columns(other, table.columns);
  }
  return json::ArrayOf(arguments);
}

Value SignatureOfMetric(const Reference& reference, StatementContext& context) {
  const catalog::MetricCall& call = reference.metric.call;
  if (const auto* system = plan::FindSystemMetric(call.function)) return system->signature();
  const Object* function = FunctionOf(call, reference.relation, context);
  if (function == nullptr) return {};
  const std::string list = function->key().substr(function->name.size());
  return list.substr(1, list.size() - 2);
}

// The columns of ReferenceRow, and then further ones of text.
Result ReferenceColumns(const std::vector<std::string>& further) {
  Result result;
  for (const char* name : {"METRIC_DATABASE_NAME", "METRIC_SCHEMA_NAME", "METRIC_NAME",
                           "METRIC_SIGNATURE", "METRIC_DATA_TYPE", "REF_ENTITY_DATABASE_NAME",
                           "REF_ENTITY_SCHEMA_NAME", kEntityName, kEntityDomain}) {
    result.columns.push_back({name, Type::Varchar()});
  }
  result.columns.push_back({"REF_ARGUMENTS", Type::Array()});
  result.columns.push_back({"REF_ID", Type::Varchar()});
  for (const std::string& name : further) result.columns.push_back({name, Type::Varchar()});
  return result;
}

Row ReferenceRow(const Reference& reference, const Row& further, StatementContext& context) {
  const Object& relation = reference.relation;
  const catalog::MetricCall& call = reference.metric.call;
  const catalog::SearchPath path = context.catalog().PathOf(relation);
  Row row = {call.function[0],
             call.function[1],
             call.function[2],
             SignatureOfMetric(reference, context),
             "NUMBER(38,0)",
             path.database,
             path.schema,
             relation.name,
             relation.As<catalog::View>() ? "View" : "Table",
             ArgumentsJson(call, relation, context),
             ReferenceIdOf(relation.id, call)};
  row.insert(row.end(), further.begin(), further.end());
  return row;
}

Result MetricReferences(const FunctionArguments& arguments, StatementContext& context) {
  Result result = ReferenceColumns({"SCHEDULE", "SCHEDULE_STATUS", "USE_ROLE", "LEVEL"});
  for (const Reference& reference : ListReferences(arguments, context)) {
    const auto& [relation, metric] = reference;
    result.rows.push_back(
        ReferenceRow(reference,
                     {MetricScheduleOf(relation), MetricStatusOf(metric, relation, context),
                      metric.role.empty() ? Value() : metric.role, "Table"},
                     context));
  }
  return result;
}

Result MetricExpectations(const FunctionArguments& arguments, StatementContext& context) {
  Result result =
      ReferenceColumns({"EXPECTATION_ID", "EXPECTATION_NAME", "EXPECTATION_EXPRESSION"});
  for (const Reference& reference : ListReferences(arguments, context)) {
    const std::string id = ReferenceIdOf(reference.relation.id, reference.metric.call);
    for (const auto& [name, condition] : reference.metric.expectations) {
      result.rows.push_back(ReferenceRow(
          reference, {std::to_string(ExpectationIdOf(id, name)), name, condition}, context));
    }
  }
  return result;
}

Result CurrentVerdicts(const FunctionArguments& arguments, BindPurpose purpose,
                       StatementContext& context) {
  const Object& relation = NamedEntity(arguments, context);
  const Type text = Type::Varchar();
  Result result{{{"METRIC_DATABASE", text},
                 {"METRIC_SCHEMA", text},
                 {"METRIC_NAME", text},
                 {"EXPECTATION_NAME", text},
                 {"EXPECTATION_ID", Type::Number()},
                 {"EXPECTATION_EXPRESSION", text},
                 {"ARGUMENTS", Type::Array()},
                 {"VALUE", Type::Variant()},
                 {"EXPECTATION_VIOLATED", Type::Boolean()}}};
  if (purpose == BindPurpose::kDescribe) return result;
  const bool skips = arguments.Boolean("SKIP_SUSPENDED_DMF").value_or(true);
  for (const Verdict& verdict : EvaluateExpectations({relation.id}, context, skips)) {
    const catalog::Name& function = verdict.call.function;
    const auto& [name, condition] = verdict.expectation;
    result.rows.push_back({function[0], function[1], function[2], name,
                           ExpectationIdOf(ReferenceIdOf(relation.id, verdict.call), name),
                           condition, ArgumentsJson(verdict.call, relation, context), verdict.value,
                           verdict.violated ? Value(*verdict.violated) : Value()});
  }
  return result;
}

std::optional<MetricHistory> HistoryNamed(const catalog::Name& name) {
  if (name.size() != 3 || name[0] != "SNOWFLAKE" || name[1] != "LOCAL") return std::nullopt;
  if (name[2] == "DATA_QUALITY_MONITORING_RESULTS") return MetricHistory::kResults;
  if (name[2] == "DATA_QUALITY_MONITORING_EXPECTATION_STATUS") return MetricHistory::kExpectations;
  return std::nullopt;
}

MetricHistoryScope VisibleHistoryOf(const Object& relation, StatementContext& context) {
  const catalog::Access access = context.access();
  MetricHistoryScope scope{relation.id};
  std::vector<catalog::ObjectId> usable;
  for (const Object* object : context.catalog().All()) {
    const auto* routine = object->As<catalog::Routine>();
    if (routine != nullptr && routine->is_metric() &&
        access.Allows(catalog::privilege::kUsage, *object))
      usable.push_back(object->id);
    if (object->name_space() == catalog::NameSpace::kRole && access.HasRole(object->id))
      scope.roles.push_back(object->name);
  }
  // The owner also sees the results of functions that have since been replaced.
  if (!access.Owns(relation)) scope.user_functions = std::move(usable);
  return scope;
}

std::optional<plan::Relation> CallByName(const catalog::Name& name,
                                         const plan::ConstantArguments& written,
                                         BindPurpose purpose, StatementContext& context) {
  if (const std::optional<MetricHistory> history = HistoryNamed(name)) {
    const Object& relation = NamedEntity({written, {kEntityName, kEntityDomain}, context}, context);
    plan::Relation rows =
        ReadMetricHistory(*history, VisibleHistoryOf(relation, context), context.now());
    rows.plan = plan::MakeBarrier(rows.plan);
    return rows;
  }
  if (name == catalog::Name{"SYSTEM$DATA_METRIC_SCAN"})
    return FailingRows(written, purpose, context);
  if (name == catalog::Name{"SYSTEM$EVALUATE_DATA_QUALITY_EXPECTATIONS"}) {
    return AsRelation(
        CurrentVerdicts({written, {kEntityName, "SKIP_SUSPENDED_DMF"}, context}, purpose, context));
  }
  const bool of_references = name.back() == "DATA_METRIC_FUNCTION_REFERENCES";
  if (!of_references && name.back() != "DATA_METRIC_FUNCTION_EXPECTATIONS") return std::nullopt;
  RequireInformationSchema(name, written.position, context);
  const FunctionArguments arguments(written, {kMetricName, kEntityName, kEntityDomain}, context);
  return AsRelation((of_references ? MetricReferences : MetricExpectations)(arguments, context));
}

}  // namespace

std::optional<plan::Relation> CallQualityFunction(const catalog::Name& name,
                                                  const plan::ConstantArguments& arguments,
                                                  BindPurpose purpose, StatementContext& context) {
  try {
    return CallByName(name, arguments, purpose, context);
  } catch (const Error& error) {
    // A place in the text of an argument would mislead.
    throw Error(error.code(), error.cause(), arguments.position);
  }
}

std::optional<plan::Relation> ReadQualityView(const catalog::Name& name, Instant now) {
  const std::optional<MetricHistory> history = HistoryNamed(name);
  if (!history) return std::nullopt;
  return ReadMetricHistory(*history, std::nullopt, now);
}

}  // namespace firn::session
