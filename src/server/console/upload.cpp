#include <fmt/core.h>

#include "base/scoped_change.h"
#include "base/utf8.h"
#include "load/import/option_text.h"
#include "load/io/client_files.h"
#include "server/console/console.h"
#include "server/protocol/routes.h"
#include "session/session.h"
#include "session/session_state.h"
#include "store/store.h"

namespace firn::server {
namespace {

// The body of a request, as the only file that a load can reach.
class UploadedFile : public load::ClientFiles {
 public:
  explicit UploadedFile(const Call& call) : copy_(call.services.pipelines.store().WorkFolder()) {
    ReceiveBody(call, copy_);
  }

  std::vector<std::string> Find(const std::string& pattern) override { return {pattern}; }
  std::string IdentityOf(const std::string& path) override { return path; }
  load::MappedFile Read(const std::string& /*path*/,
                        const std::filesystem::path& work_folder) override {
    return load::MappedFile::Open(copy_.path(), work_folder);
  }
  void Write(const std::string& /*folder*/, const std::string& /*name*/,
             std::string_view /*bytes*/) override {
    throw Unsupported("writing a file during an upload");
  }
  std::filesystem::path FolderToFill(const std::string& /*folder*/) override {
    throw Unsupported("filling a folder during an upload");
  }

 private:
  load::Draft copy_;
};

load::ImportRequest ImportRequestOf(const http::Request& request) {
  std::map<std::string, std::string> options = request.parameters;
  for (const auto& [name, text] : options) {
    if (!IsValidUtf8(name) || !IsValidUtf8(text))
      throw http::Refusal(400, "a parameter is not UTF-8");
  }
  if (options.erase("table") + options.erase("file") != 2)
    throw http::Refusal(400, "an upload needs the parameters table and file");
  load::ImportRequest import{request.Parameter("table"), {request.Parameter("file")}};
  load::SetImportOptions(options, import.options);
  return import;
}

// It takes its turn among the session's statements, and the client waits for it as for those.
http::Response LoadUpload(Call& call) {
  const load::ImportRequest import = ImportRequestOf(call.request);
  Submission submission{.text =
                            fmt::format("-- upload of {} into {}", import.files[0], import.table)};
  submission.answer = [import, file = std::make_shared<UploadedFile>(call)](
                          session::Session& session, const session::Request&,
                          session::RowSink& sink) {
    const ScopedChange<load::ClientFiles*> files(session.state().client_files, file.get());
    const session::Result result = session.Import(import);
    sink.Begin(result.columns);
    for (const Row& row : result.rows) sink.Add(row);
    return session::Reply{session::StatementKind::kCopy, result.affected_rows};
  };
  return ResultOrProgress(*call.services.queries.Submit(call.session, std::move(submission)), call);
}

}  // namespace

void AddUploadRoute(Router& router) {
  router.Add("POST", "/console/api/load", Needs::kSession, LoadUpload);
}

}  // namespace firn::server
