#include "session/files/locations.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/binder/query.h"
#include "session/ddl/object_lookup.h"
#include "session/files/files.h"

namespace firn::session {
namespace {

using catalog::NameSpace;

[[noreturn]] void RefuseUrl(const std::string& url, Position position) {
  const bool is_local = EqualsIgnoringCase(url.substr(0, 5), "file:");
  throw Error(ErrorCode::kUnsupported,
              fmt::format("{} ({}) is not supported; {}PUT them into a stage that has no URL, or "
                          "run `firn load TABLE FILE...`",
                          is_local ? "a local path in place of a stage" : "cloud storage", url,
                          is_local ? "to load files, " : "download the files, and then "),
              position);
}

// ADMIN's files are kept under the account's id.
catalog::ObjectId OwnerOfUserStage(const SessionState& state, Position position) {
  if (state.owners_rights) {
    throw Error(ErrorCode::kNotAuthorized,
                "what runs with its owner's rights is not authorized to use a user stage",
                position);
  }
  return state.user == catalog::kAdminUser ? catalog::kAccount : state.user_id;
}

}  // namespace

Result Execute(const sql::FileStatement& statement, StatementContext& context) {
  return std::visit([&](const auto& node) { return Execute(node, context); }, statement.node);
}

OpenStage StageAt(const sql::StageLocation& location, catalog::Privilege privilege,
                  const catalog::SearchPath& path, StatementContext& context) {
  using Kind = sql::StageLocation::Kind;
  if (location.kind == Kind::kUrl) RefuseUrl(location.text, location.position);
  load::CheckStagePath(location.path, location.position);
  if (location.kind == Kind::kUser)
    return {{context.store(), OwnerOfUserStage(context.state(), location.position), ""}};
  const bool is_named = location.kind == Kind::kNamed;
  const catalog::Object& object =
      context.catalog().Resolve(is_named ? NameSpace::kStage : NameSpace::kRelation,
                                context.NameOf(location.name), path, location.position);
  catalog::Access(context.catalog(), path.actor)
      .Require(is_named ? privilege : catalog::privilege::kOwnership, object, location.position);
  if (!is_named) {
    RequireKind(object, sql::ObjectKind::kTable, location.position);
    return {{context.store(), object.id, ""}};
  }
  const auto& stage = *object.As<catalog::Stage>();
  if (!stage.url.empty()) RefuseUrl(stage.url, location.position);
  return {{context.store(), object.id, AsciiLower(object.name) + "/"}, stage};
}

load::Settings FormatFor(const std::optional<sql::FormatClause>& clause,
                         const catalog::Stage& stage, const catalog::SearchPath& path,
                         StatementContext& context) {
  catalog::Name name = clause ? catalog::Name() : stage.format_name;
  catalog::Properties options = clause ? catalog::Properties() : stage.format_options;
  const bool is_named = clause && clause->name;
  if (is_named) name = context.NameOf(*clause->name);
  if (!name.empty()) {
    const catalog::Object& format = context.catalog().Resolve(
        NameSpace::kFileFormat, name, path, is_named ? clause->name->position : Position());
    catalog::Access(context.catalog(), path.actor).Require(catalog::privilege::kUsage, format);
    const catalog::Properties& saved = format.As<catalog::FileFormat>()->options;
    options.insert(saved.begin(), saved.end());
  }
  return load::FormatSettings(options, clause ? clause->options : sql::Options());
}

load::Workspace WorkspaceOf(StatementContext& context) {
  return {context.transaction(), context.time_zone(), context.now()};
}

load::Destination DestinationOf(const catalog::Object& table, dml::Target& target) {
  if (table.dynamic() != nullptr) throw Unsupported("loading files into a dynamic table");
  if (table.iceberg() != nullptr) throw Unsupported("loading files into an Iceberg table");
  return {
      table, [&target](const plan::PlanPtr& rows, const std::vector<size_t>& columns) {
        dml::RowValues values(target.columns().size());
        for (size_t i = 0; i < columns.size(); ++i)
          values[columns[i]] = plan::Ref(rows->columns[i]);
        return target.Insert(plan::binder::Compute(rows, target.WithDefaults(std::move(values))));
      }};
}

load::ClientFiles& ClientFilesOf(const StatementContext& context) {
  if (context.state().client_files != nullptr) return *context.state().client_files;
  if (context.state().host != nullptr) throw Unsupported("PUT or GET inside another statement");
  throw Unsupported("reaching local files from a session that has no client, such as a task's,");
}

Result TextResult(const std::vector<std::string>& names, const std::vector<std::string>& numbers) {
  Result result;
  for (const std::string& name : names) {
    result.columns.push_back(
        {name, std::ranges::count(numbers, name) > 0 ? Type::Number() : Type::Varchar()});
  }
  return result;
}

}  // namespace firn::session
