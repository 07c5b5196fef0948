#include "session/files/reports.h"

#include <fmt/core.h>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "session/files/locations.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

const catalog::Stage& StageOf(const Subject& subject) {
  return *subject.object.As<catalog::Stage>();
}

load::Settings FormatOf(const Subject& subject) {
  return load::FormatSettings(subject.object.As<catalog::FileFormat>()->options);
}

Value CloudOf(const Subject& subject) {
  const std::string url = AsciiLower(StageOf(subject).url);
  if (url.starts_with("s3")) return "AWS";
  if (url.starts_with("azure")) return "AZURE";
  return url.starts_with("gcs") ? Value("GCP") : Value();
}

Value FormatOptionsOf(const Subject& subject) {
  const load::Settings format = FormatOf(subject);
  json::ObjectBuilder options;
  for (const load::OptionSpec& spec : format.specs()) {
    const std::string name(spec.name);
    const std::string value = format.Text(name);
    options.AddJson(
        name, spec.kind.name == "String" ? json::FromText(value.empty() ? "NONE" : value) : value);
  }
  return options.Build();
}

// As a statement would write it, without quotes.
std::string ShownOption(const load::Settings& settings, const load::OptionSpec& spec) {
  const std::string name(spec.name);
  if (spec.kind.name == "List") return "[" + JoinText(settings.List(name), ", ") + "]";
  const std::string literal = sql::PrintString(settings.Text(name));
  return settings.Text(name) == "'" ? "'" : literal.substr(1, literal.size() - 2);
}

void AddProperties(const Row& start, const load::Settings& settings, Result& result) {
  const load::Settings defaults(settings.specs());
  for (const load::OptionSpec& spec : settings.specs()) {
    Row& row = result.rows.emplace_back(start);
    row.insert(row.end(), {std::string(spec.name), std::string(spec.kind.name),
                           ShownOption(settings, spec), ShownOption(defaults, spec)});
  }
}

std::string WrittenOptions(const catalog::Properties& options) {
  std::string text;
  for (const auto& [name, value] : options) {
    std::vector<std::string> items;
    const bool is_list = name == "NULL_IF" || name == "FILES";
    for (const std::string_view item : is_list ? json::ElementsOf(value) : json::Elements()) {
      items.push_back(sql::PrintString(json::ToText(item)));
    }
    text += fmt::format(" {} = {}", name,
                        is_list ? "(" + JoinText(items, ", ") + ")" : sql::PrintString(value));
  }
  return text;
}

}  // namespace

Report StagesReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"url", [](const Subject& of) { return StageOf(of).url; }},
      {"has_credentials", fact::Always("N")},
      {"has_encryption_key", fact::Always("N")},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"region", fact::Always({})},
      {"type", [](const Subject& of) { return StageOf(of).url.empty() ? "INTERNAL" : "EXTERNAL"; }},
      {"cloud", CloudOf},
      {"notification_channel", fact::Always({})},
      {"storage_integration",
       fact::OrNull([](const Subject& of) { return StageOf(of).storage_integration; })},
      {"endpoint", fact::Always({})},
      {"owner_role_type", fact::OwnerType},
      {"directory_enabled", [](const Subject& of) { return StageOf(of).directory ? "Y" : "N"; }},
  };
}

Report FileFormatsReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"type", [](const Subject& of) { return FormatOf(of).Text("TYPE"); }},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"format_options", FormatOptionsOf},
      {"owner_role_type", fact::OwnerType},
  };
}

Result DescribeFileObject(const catalog::Object& object, StatementContext& context) {
  Result result = TextResult({"property", "property_type", "property_value", "property_default"});
  const auto* stage = object.As<catalog::Stage>();
  if (stage == nullptr) {
    AddProperties({}, FormatOf({context, object}), result);
    return result;
  }
  result.columns.insert(result.columns.begin(), {"parent_property", Type::Varchar()});
  if (stage->format_name.empty()) {
    AddProperties({"STAGE_FILE_FORMAT"}, load::FormatSettings(stage->format_options), result);
  } else {
    result.rows.push_back({"STAGE_FILE_FORMAT", "FORMAT_NAME", "String",
                           sql::PrintQualifiedName(stage->format_name), ""});
  }
  AddProperties({"STAGE_COPY_OPTIONS"}, load::Settings(load::LoadSpecs(), stage->copy_options),
                result);
  result.rows.push_back({"STAGE_LOCATION", "URL", "String", stage->url, ""});
  result.rows.push_back(
      {"DIRECTORY", "ENABLE", "Boolean", stage->directory ? "true" : "false", "false"});
  return result;
}

std::string FileObjectClauses(const catalog::Object& object) {
  const auto* stage = object.As<catalog::Stage>();
  if (stage == nullptr) return WrittenOptions(object.As<catalog::FileFormat>()->options);
  std::string text;
  if (!stage->url.empty()) text += " URL = " + sql::PrintString(stage->url);
  if (!stage->storage_integration.empty()) {
    text += " STORAGE_INTEGRATION = " + sql::PrintName(stage->storage_integration);
  }
  if (stage->directory) text += " DIRECTORY = (ENABLE = TRUE)";
  std::string format = WrittenOptions(stage->format_options);
  if (!stage->format_name.empty())
    format.insert(0, " FORMAT_NAME = " + sql::PrintQualifiedName(stage->format_name));
  if (!format.empty()) text += " FILE_FORMAT = (" + format.substr(1) + ")";
  if (stage->copy_options.empty()) return text;
  return text + " COPY_OPTIONS = (" + WrittenOptions(stage->copy_options).substr(1) + ")";
}

}  // namespace firn::session
