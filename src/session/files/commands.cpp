#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/time/date_format.h"
#include "load/io/compression.h"
#include "session/files/files.h"
#include "session/files/locations.h"
#include "session/host.h"

namespace firn::session {
namespace {

std::string LastPartOf(const std::string& path) { return path.substr(path.rfind('/') + 1); }

load::Settings SettingsOf(const sql::FileCommand& command, const load::OptionSpecs& specs) {
  load::Settings settings(specs);
  settings.Apply(command.options, "this command");
  return settings;
}

int ParallelOf(const load::Settings& options) {
  constexpr int64_t kMostThreads = 99;
  return static_cast<int>(
      std::clamp<int64_t>(std::stoll(options.Text("PARALLEL")), 1, kMostThreads));
}

void RequireDistinctNames(const std::vector<std::string>& paths, Position position) {
  std::map<std::string, std::string> by_name;
  for (const std::string& path : paths) {
    const auto [other, is_new] = by_name.emplace(LastPartOf(path), path);
    if (is_new) continue;
    throw Error(ErrorCode::kAlreadyExists,
                fmt::format("{} and {} would get the same name; move them one folder at a time",
                            other->second, path),
                position);
  }
}

// A file that is ready to enter the stage.
struct Upload {
  std::string path;
  std::unique_ptr<load::Draft> contents;  // null if the stage keeps the file that it has
  Row report;
};

Upload PrepareUpload(const std::string& source, const sql::FileCommand& command,
                     const load::Stage& stage, StatementContext& context) {
  const load::Settings options = SettingsOf(command, load::PutSpecs());
  const load::MappedFile file = ClientFilesOf(context).Read(source, stage.work_folder());
  std::string compression = options.Text("SOURCE_COMPRESSION");
  if (compression.starts_with("AUTO")) compression = load::DetectCompression(file.bytes());
  const std::string added =
      compression == "NONE" && options.Flag("AUTO_COMPRESS") ? "GZIP" : "NONE";
  const std::string name = LastPartOf(source).append(load::ExtensionOf(added));
  Upload upload{load::JoinStagePath(command.location.path, name)};
  load::CheckStagePath(upload.path, command.location.position);
  int64_t size = 0;
  if (options.Flag("OVERWRITE") || !stage.Find(upload.path)) {
    upload.contents = std::make_unique<load::Draft>(stage.work_folder());
    load::Compress(file.bytes(), added, *upload.contents);
    size = static_cast<int64_t>(std::filesystem::file_size(upload.contents->path()));
  }
  upload.report = {
      LastPartOf(source),
      name,
      file.bytes().size(),
      size,
      compression,
      added == "NONE" ? compression : added,
      upload.contents ? "UPLOADED" : "SKIPPED",
      upload.contents ? "" : "the stage has a file of this name; OVERWRITE = TRUE replaces it"};
  return upload;
}

// A remote client acts only on the answer to a statement that it sent itself.
bool ClientMovesFiles(const StatementContext& context) {
  return context.state().host != nullptr && context.state().nesting == 0;
}

Result OfferUpload(const sql::FileCommand& command, const load::Stage& stage, Host& host) {
  const load::Settings options = SettingsOf(command, load::PutSpecs());
  host.Offer({.stage = stage,
              .local_path = command.local_path,
              .parallel = ParallelOf(options),
              .upload = true,
              .folder = command.location.path,
              .auto_compress = options.Flag("AUTO_COMPRESS"),
              .source_compression = options.Text("SOURCE_COMPRESSION"),
              .overwrite = options.Flag("OVERWRITE")});
  return StatusResult("The client sends the files.");
}

Result PutFiles(const sql::FileCommand& command, const load::Stage& stage,
                StatementContext& context) {
  if (ClientMovesFiles(context) && context.state().client_files == nullptr)
    return OfferUpload(command, stage, *context.state().host);
  const std::vector<std::string> sources = ClientFilesOf(context).Find(command.local_path);
  if (sources.empty()) {
    throw Error(
        ErrorCode::kNotFound,
        fmt::format("no local file matches '{}'; for the files in a folder, end the path with /*",
                    command.local_path));
  }
  RequireDistinctNames(sources, command.location.position);
  std::vector<Upload> uploads;
  for (const std::string& source : sources) {
    context.channel().ThrowIfCancelled();
    uploads.push_back(PrepareUpload(source, command, stage, context));
  }
  Result result = TextResult({"source", "target", "source_size", "target_size",
                              "source_compression", "target_compression", "status", "message"},
                             {"source_size", "target_size"});
  for (const Upload& upload : uploads) {
    if (upload.contents) stage.Put(upload.path, *upload.contents, context.now());
    result.rows.push_back(upload.report);
  }
  return result;
}

Result GetFiles(const sql::FileCommand& command, const std::vector<load::StagedFile>& files,
                const load::Stage& stage, StatementContext& context) {
  if (files.empty()) {
    throw Error(ErrorCode::kNotFound, fmt::format("no file is staged at {}", command.location.text),
                command.location.position);
  }
  std::vector<std::string> paths;
  for (const load::StagedFile& file : files) paths.push_back(file.path);
  RequireDistinctNames(paths, command.location.position);
  if (ClientMovesFiles(context)) {
    context.state().host->Offer({.stage = stage,
                                 .local_path = command.local_path,
                                 .parallel = ParallelOf(SettingsOf(command, load::GetSpecs())),
                                 .downloads = files});
  }
  Result result = TextResult({"file", "size", "status", "message"}, {"size"});
  for (const load::StagedFile& file : files) {
    context.channel().ThrowIfCancelled();
    if (!ClientMovesFiles(context)) {
      ClientFilesOf(context).Write(command.local_path.empty() ? "." : command.local_path,
                                   LastPartOf(file.path), stage.Read(file).bytes());
    }
    result.rows.push_back({LastPartOf(file.path), file.size, "DOWNLOADED", ""});
  }
  return result;
}

Result ListFiles(const std::vector<load::StagedFile>& files, const load::Stage& stage) {
  const DateFormat format(R"(DY, D MON YYYY HH24:MI:SS "GMT")");
  Result result = TextResult({"name", "size", "md5", "last_modified"}, {"size"});
  for (const load::StagedFile& file : files) {
    result.rows.push_back(
        {stage.NameOf(file), file.size, file.md5, format.Format({file.modified_on})});
  }
  return result;
}

Result RemoveFiles(const std::vector<load::StagedFile>& files, const load::Stage& stage) {
  Result result = TextResult({"name", "result"});
  for (const load::StagedFile& file : files) {
    stage.Remove(file);
    result.rows.push_back({stage.NameOf(file), "removed"});
  }
  return result;
}

}  // namespace

Result Execute(const sql::FileCommand& command, StatementContext& context) {
  using Verb = sql::FileCommand::Verb;
  const bool writes = command.verb == Verb::kPut || command.verb == Verb::kRemove;
  const load::Stage stage =
      StageAt(command.location, writes ? catalog::privilege::kWrite : catalog::privilege::kRead,
              context.path(), context)
          .files;
  if (command.verb == Verb::kPut) return PutFiles(command, stage, context);
  const std::vector<load::StagedFile> files =
      stage.List(command.location.path, SettingsOf(command, load::GetSpecs()).Text("PATTERN"));
  if (command.verb == Verb::kGet) return GetFiles(command, files, stage, context);
  return command.verb == Verb::kList ? ListFiles(files, stage) : RemoveFiles(files, stage);
}

}  // namespace firn::session
