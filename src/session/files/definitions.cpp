#include <fmt/core.h>

#include "session/ddl/creation.h"
#include "session/ddl/object_lookup.h"
#include "session/files/files.h"
#include "session/files/locations.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

void SetStageFormat(const sql::FormatClause& clause, catalog::Stage& stage,
                    StatementContext& context) {
  const load::Settings format = FormatFor(clause, stage, context.path(), context);
  stage.format_name.clear();
  stage.format_options.clear();
  for (const sql::Option& option : clause.options) {
    stage.format_options[option.name.name] = format.Text(option.name.name);
  }
  if (!clause.name) return;
  const catalog::Object& named =
      context.Resolve(catalog::NameSpace::kFileFormat, *clause.name, catalog::privilege::kUsage);
  const catalog::SearchPath path = context.catalog().PathOf(named);
  stage.format_name = {path.database, path.schema, named.name};
}

void SetStageOptions(const sql::Options& options, catalog::Stage& stage) {
  load::Settings copy(load::LoadSpecs(), stage.copy_options);
  for (const sql::Option& option : options) {
    const std::string& name = option.name.name;
    if (name == "URL") {
      if (option.value.find("://") == std::string::npos) {
        sql::FailOptionValue(option, "one such as 's3://bucket/path/'");
      }
      stage.url = option.value;
    } else if (name == "STORAGE_INTEGRATION") {
      stage.storage_integration = option.value;
    } else if (name == "DIRECTORY") {
      stage.directory = sql::BooleanOf(option);
    } else if (name != "ENDPOINT" && name != "USE_PRIVATELINK_ENDPOINT") {
      copy.Apply({option}, "a stage");
    }
  }
  stage.copy_options = copy.values();
}

void ApplyFileClauses(const sql::FileClauses& clauses, catalog::Object& object,
                      StatementContext& context) {
  sql::Options options;
  for (const sql::Option& option : clauses.options) {
    if (option.name.name == "COMMENT") {
      object.comment = option.value;
    } else {
      options.push_back(option);
    }
  }
  if (auto* stage = std::get_if<catalog::Stage>(&object.details)) {
    SetStageOptions(options, *stage);
    if (clauses.format) SetStageFormat(*clauses.format, *stage, context);
    return;
  }
  if (clauses.format) throw Error(ErrorCode::kSyntax, "a file format has no option FILE_FORMAT");
  catalog::Properties& saved = std::get<catalog::FileFormat>(object.details).options;
  saved = load::FormatSettings(saved, options).values();
}

// An internal stage's files would be out of reach, and a format's options would be another type's.
void RequireSameSort(const catalog::Object& before, const catalog::Object& after,
                     Position position) {
  const auto sort_of = [](const catalog::Object& object) -> std::string {
    if (const auto* stage = object.As<catalog::Stage>())
      return stage->url.empty() ? "internal" : "external";
    return load::FormatSettings(object.As<catalog::FileFormat>()->options).Text("TYPE");
  };
  if (sort_of(before) == sort_of(after)) return;
  throw Error(ErrorCode::kCompilation,
              fmt::format("this {} cannot change from {} to {}; use CREATE OR REPLACE",
                          before.kind_name(), sort_of(before), sort_of(after)),
              position);
}

}  // namespace

Result Execute(const sql::CreateFileObject& create, StatementContext& context) {
  const Creation creation(create.kind, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  catalog::Object object = creation.NewObject();
  const bool is_stage = create.kind == sql::ObjectKind::kStage;
  object.details = catalog::FileFormat();
  if (is_stage) object.details = catalog::Stage();
  ApplyFileClauses(create.clauses, object, context);
  if (creation.alters()) RequireSameSort(*creation.existing(), object, create.head.name.position);
  creation.Install(object);
  return StatusResult(is_stage && !creation.alters()
                          ? fmt::format("Stage area {} successfully created.", object.name)
                          : creation.Status());
}

Result Execute(const sql::AlterFileObject& alter, StatementContext& context) {
  BeginDdlOn(alter.kind, {alter.name}, context);
  if (const catalog::Object* found = FindObject(alter.kind, alter.name, alter.if_exists,
                                                catalog::privilege::kOwnership, context)) {
    catalog::Object object = *found;
    ApplyFileClauses(alter.clauses, object, context);
    RequireSameSort(*found, object, alter.name.position);
    context.transaction().Put(std::move(object));
  }
  return StatusResult(kExecuted);
}

}  // namespace firn::session
