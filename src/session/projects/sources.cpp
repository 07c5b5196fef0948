#include "session/projects/sources.h"

#include <fmt/core.h>

#include <charconv>

#include "base/json/json.h"
#include "base/value_text.h"
#include "load/io/compression.h"
#include "project/render/render.h"
#include "project/source/files_json.h"
#include "session/files/locations.h"
#include "session/projects/deployments.h"
#include "sql/redaction.h"

namespace firn::session {
namespace {

project::Files StagedProjectFiles(const sql::StageLocation& location, StatementContext& context) {
  constexpr std::string_view kCompressed = ".gz";
  const load::Stage stage =
      StageAt(location, catalog::privilege::kRead, context.path(), context).files;
  const std::string folder = load::JoinStagePath(location.path, "");
  project::Files files;
  for (const load::StagedFile& file : stage.List(folder)) {
    std::string path = file.path.substr(folder.size());
    if (path.ends_with(kCompressed)) path.resize(path.size() - kCompressed.size());
    if (!project::IsProjectFile(path)) continue;
    const load::MappedFile bytes = load::Decompress(stage.Read(file), "AUTO", stage.work_folder());
    if (files.emplace(path, project::DecodeProjectFile(path, bytes.bytes())).second) continue;
    throw Error(ErrorCode::kAlreadyExists,
                fmt::format("the stage has {0} and also {0}.gz; remove one", path),
                location.position);
  }
  return files;
}

project::Variable VariableOfJson(std::string_view value) {
  using json::Kind;
  const Kind kind = json::KindOf(value);
  if (kind == Kind::kNull || kind == Kind::kUndefined) return {};
  if (kind == Kind::kBoolean) return {value == "true"};
  if (kind == Kind::kArray) {
    project::Variable::List list;
    for (const std::string_view element : json::ElementsOf(value))
      list.push_back(VariableOfJson(element));
    return {std::move(list)};
  }
  if (kind == Kind::kObject) {
    project::Variable::Dictionary dictionary;
    for (const json::Member& member : json::MembersOf(value))
      dictionary.push_back({{member.key}, VariableOfJson(member.value)});
    return {std::move(dictionary)};
  }
  if (kind != Kind::kInteger && kind != Kind::kDecimal && kind != Kind::kDouble)
    return {json::ToText(value)};
  project::Variable::Integer integer = 0;
  if (kind == Kind::kInteger) {
    std::from_chars(value.begin(), value.end(), integer);
    return {integer};
  }
  double real = 0;
  std::from_chars(value.begin(), value.end(), real);
  return {real};
}

project::Variable VariableOf(const sql::Expr& expr, StatementContext& context) {
  const auto [type, value] = plan::EvaluateConstant(expr, context.bind_context());
  if (value.is_null()) return {};
  const std::string text = FormatValue(type, value, TimeZone::Named(context.time_zone()));
  if (type.Is(TypeKind::kBoolean)) return {value.boolean()};
  if (type.IsSemiStructured()) return VariableOfJson(value.text());
  return type.IsNumeric() ? VariableOfJson(json::Parse(text).json.value())
                          : project::Variable{text};
}

void PutText(const load::Stage& stage, const std::string& path, std::string_view text,
             Instant now) {
  load::Draft draft(stage.work_folder());
  draft.Write(text);
  stage.Put(path, draft, now);
}

}  // namespace

ProjectSources ReadProjectFiles(const sql::ProjectFiles& files, StatementContext& context) {
  if (const auto* location = std::get_if<sql::StageLocation>(&files.from))
    return {.files = StagedProjectFiles(*location, context), .path = location->text};
  ProjectSources sources;
  for (const auto& [path, text] :
       project::FilesFromJson(std::get<sql::ProjectFiles::Inline>(files.from).json, "FROM FILES")) {
    if (project::IsProjectFile(path)) sources.files[path] = project::DecodeProjectFile(path, text);
  }
  return sources;
}

ProjectSources ReadDeployment(const sql::DeploymentName& name, const sql::ObjectName& project,
                              StatementContext& context) {
  const catalog::Object& object =
      context.Resolve(catalog::NameSpace::kProject, project, catalog::privilege::kMonitor);
  const Deployment deployment = ResolveDeployment(name, object, context);
  const DeploymentFiles stored = FilesOf(object.id, deployment, context);
  ProjectSources sources{.files = project::FilesFromJson(stored.sources, deployment.name()),
                         .path = deployment.source_path,
                         .git_commit = deployment.git_commit};
  for (const auto& [path, text] : project::FilesFromJson(stored.rendered, deployment.name()))
    sources.rendered.push_back({path, text});
  if (!sources.rendered.empty()) return sources;
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("{} has no definitions to use, as it {}", deployment.name(),
                          deployment.command == "PURGE" ? "is a purge" : "failed to render"),
              name.position);
}

void RenderProject(const sql::ProjectFiles& settings, StatementContext& context,
                   ProjectSources& sources) {
  project::RenderOptions options;
  if (settings.configuration) options.configuration = settings.configuration->name;
  if (settings.environment)
    options.environment = project::FilesFromJson(*settings.environment, "ENVIRONMENT");
  for (const auto& [name, value] : settings.variables) {
    if (options.variables.emplace(name.name, VariableOf(*value, context)).second) continue;
    throw Error(ErrorCode::kSyntax, fmt::format("{} is given twice", name.name), name.position);
  }
  const project::Manifest manifest = project::ReadManifest(sources.files);
  sources.rendered = project::Render(sources.files, manifest, options);
  sources.warnings = project::WarnOfUnknownVariables(sources.files, manifest, options.variables);
}

std::string RenderedJson(const std::vector<project::RenderedFile>& rendered) {
  project::Files texts;
  for (const project::RenderedFile& file : rendered) texts[file.path] = file.text;
  return project::FilesToJson(texts);
}

std::vector<project::RenderedFile> Redacted(std::vector<project::RenderedFile> rendered) {
  for (project::RenderedFile& file : rendered) file.text = sql::RedactWarehouseSecrets(file.text);
  return rendered;
}

void WritePlanOutput(const sql::StageLocation& folder, const std::string& document,
                     const std::vector<project::RenderedFile>& rendered,
                     StatementContext& context) {
  const load::Stage stage =
      StageAt(folder, catalog::privilege::kWrite, context.path(), context).files;
  const std::string inner = load::JoinStagePath(folder.path, "rendered/");
  for (const project::RenderedFile& file : rendered) load::CheckStagePath(inner + file.path);
  for (const load::StagedFile& old : stage.List(inner)) stage.Remove(old);
  for (const project::RenderedFile& file : rendered)
    PutText(stage, inner + file.path, file.text, context.now());
  PutText(stage, load::JoinStagePath(folder.path, "plan_result.json"), document, context.now());
}

}  // namespace firn::session
