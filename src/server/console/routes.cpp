#include "base/json/builder.h"
#include "base/json/json.h"
#include "project/render/manifest.h"
#include "project/source/source.h"
#include "server/console/console.h"
#include "server/protocol/envelope.h"
#include "server/protocol/request_body.h"
#include "sql/splitter.h"

namespace firn::server {
namespace {

std::string FieldOfBody(const Call& call, std::string_view key) {
  return TextField(ReadJsonBody(call.request, call.services.options.max_request_bytes), key);
}

http::Response SplitScript(Call& call) {
  sql::StatementSplitter splitter;
  std::vector<sql::StatementText> statements = splitter.Feed(FieldOfBody(call, "text"));
  if (auto last = splitter.Finish()) statements.push_back(std::move(*last));
  std::vector<std::string> entries;
  entries.reserve(statements.size());
  for (const auto& [text, line] : statements)
    entries.push_back(json::ObjectBuilder().Add("text", text).Add("line", line).Build());
  return Success(json::ArrayOf(entries));
}

http::Response DescribeManifest(Call& call) {
  const project::Manifest manifest =
      project::ReadManifest({{std::string(project::kManifestPath), FieldOfBody(call, "text")}});
  std::vector<std::string> targets;
  targets.reserve(manifest.targets.size());
  for (const project::Target& target : manifest.targets) {
    targets.push_back(json::ObjectBuilder()
                          .Add("name", target.name)
                          .Add("project_name", target.project_name)
                          .Add("project_owner", target.project_owner)
                          .Add("templating_config", target.templating_config)
                          .Build());
  }
  return Success(json::ObjectBuilder()
                     .AddJson("targets", json::ArrayOf(targets))
                     .Add("default_target", manifest.default_target)
                     .Build());
}

http::Response ListGitSources(Call& call) {
  std::vector<std::string> shown;
  for (const std::string& source : call.services.options.git_sources)
    shown.push_back(json::FromText(project::WithoutCredentials(source)));
  return Success(json::ArrayOf(shown));
}

// The client only picks among the operator's texts, so none of its own reaches git.
http::Response ReadGitSource(Call& call) {
  const std::string wanted = FieldOfBody(call, "source");
  for (const std::string& allowed : call.services.options.git_sources) {
    if (project::WithoutCredentials(allowed) != wanted) continue;
    const project::Source source = project::ReadGit(allowed);
    json::ObjectBuilder files;
    for (const auto& [path, text] : source.files) files.Add(path, text);
    return Success(
        json::ObjectBuilder().AddJson("files", files.Build()).Add("commit", source.commit).Build());
  }
  throw http::Refusal(403, "this is not among the server's --allow-git-source");
}

}  // namespace

void AddConsoleRoutes(Router& router) {
  router.Add("POST", "/console/api/split", Needs::kSession, SplitScript);
  router.Add("POST", "/console/api/manifest", Needs::kSession, DescribeManifest);
  router.Add("POST", "/console/api/git-sources", Needs::kSession, ListGitSources);
  router.Add("POST", "/console/api/git-files", Needs::kSession, ReadGitSource);
}

}  // namespace firn::server
