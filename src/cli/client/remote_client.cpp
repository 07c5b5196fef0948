#include "cli/client/remote_client.h"

#include <fmt/core.h>

#include <filesystem>
#include <iterator>
#include <utility>

#include "base/secret.h"
#include "cli/client/server_session.h"
#include "cli/interrupts.h"
#include "load/io/client_files.h"
#include "load/io/draft_folder.h"
#include "server/command/messages.h"
#include "sql/parse_statement.h"

namespace firn::cli {
namespace {

using server::ReplyMessage;
using FileVerb = sql::FileCommand::Verb;

// Whatever is wrong with the statement is for the server to report.
std::optional<sql::FileCommand> FileCommandIn(const session::Command& command) {
  const auto* run = std::get_if<session::RunSql>(&command);
  if (run == nullptr) return std::nullopt;
  try {
    const sql::Statement statement = sql::ParseStatement(run->text);
    const auto* about_files = statement.As<sql::FileStatement>();
    const auto* found = about_files ? std::get_if<sql::FileCommand>(&about_files->node) : nullptr;
    return found != nullptr ? std::optional(*found) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Error FileOutsideFolder() {
  return {ErrorCode::kInvalidValue, "the server named a file outside the folder"};
}

class RemoteClient : public Client {
 public:
  explicit RemoteClient(const ServerAccess& access)
      : session_(access), surroundings_(session_.first_surroundings()) {}

  session::Surroundings surroundings() const override { return surroundings_; }

 private:
  session::Result Run(const session::Command& command, const ProgressWatcher& watcher) override {
    const std::optional<sql::FileCommand> about_files = FileCommandIn(command);
    ReplyMessage reply;
    try {
      reply = Await(Submit(command, about_files), watcher);
    } catch (const net::Unreachable& failure) {
      throw Error(failure.code(), failure.cause() + "; the statement may or may not have run");
    }
    surroundings_ = reply.surroundings;
    if (reply.failure) throw Error(*reply.failure);
    FetchOtherChunks(reply);
    if (about_files && about_files->verb == FileVerb::kGet) {
      for (const server::Download& file : reply.downloads) Fetch(file, about_files->local_path);
    }
    if (const auto* backup = std::get_if<session::MakeBackup>(&command))
      FetchParcel(backup->folder);
    if (const auto* made = std::get_if<session::MakeExport>(&command)) FetchParcel(made->folder);
    return std::move(reply.result);
  }

  ReplyMessage Submit(const session::Command& command,
                      const std::optional<sql::FileCommand>& about_files) {
    load::ClientFiles& local = load::LocalFiles();
    server::CommandMessage message{command};
    std::vector<std::string> paths;
    if (const auto* request = std::get_if<load::ImportRequest>(&command)) paths = request->files;
    if (about_files && about_files->verb == FileVerb::kPut) {
      message.pattern = about_files->local_path;
      paths = local.Find(about_files->local_path);
    }
    std::vector<load::MappedFile> files;
    for (const std::string& path : paths) {
      const load::MappedFile& file =
          files.emplace_back(local.Read(path, std::filesystem::temp_directory_path()));
      message.files.push_back({path, local.IdentityOf(path), std::ssize(file.bytes())});
    }
    const std::string head = server::Encode(std::move(message));
    std::vector<std::string_view> body = {head};
    int64_t file_bytes = 0;
    for (const load::MappedFile& file : files)
      file_bytes += std::ssize(body.emplace_back(file.bytes()));
    session_.CheckSizes(std::ssize(head), file_bytes);
    return server::Decode<ReplyMessage>(session_.Post(
        fmt::format("{}?requestId={}&size={}", server::kCommandsPath, NewSecret(), head.size()),
        body));
  }

  ReplyMessage Await(ReplyMessage reply, const ProgressWatcher& watcher) {
    while (!reply.ended) {
      if (watcher) watcher(reply.progress);
      reply = server::Decode<ReplyMessage>(session_.Post(
          fmt::format("{}/{}?cancel={}", server::kCommandsPath, reply.id, Interrupts::Pending())));
    }
    return reply;
  }

  void FetchOtherChunks(ReplyMessage& reply) {
    for (int64_t chunk = 1; chunk < reply.chunk_count; ++chunk) {
      if (Interrupts::Pending()) throw Error(ErrorCode::kCancelled, "the statement was cancelled");
      auto rows = server::Decode<std::vector<Row>>(
          session_.Get(fmt::format("{}/{}/chunks/{}", server::kCommandsPath, reply.id, chunk)));
      std::ranges::move(rows, std::back_inserter(reply.result.rows));
    }
  }

  void Fetch(const server::Download& file, const std::string& folder) {
    if (file.name.find('/') != std::string::npos) throw FileOutsideFolder();
    auto copy = std::make_unique<load::Draft>(std::filesystem::temp_directory_path());
    DownloadTo(*copy, file.target);
    load::LocalFiles().Write(folder.empty() ? "." : folder, file.name,
                             load::MappedFile::Of(std::move(copy)).bytes());
  }

  void FetchParcel(const std::filesystem::path& folder) {
    const auto files = server::Decode<std::vector<Row>>(session_.Get(server::kParcelPath));
    for (size_t i = 0; i < files.size(); ++i) {
      const std::string& path = files[i].at(0).text();
      if (!load::StaysInFolder(path)) throw FileOutsideFolder();
      load::Draft copy(folder);
      DownloadTo(copy, fmt::format("{}/{}", server::kParcelPath, i));
      if (std::cmp_not_equal(std::filesystem::file_size(copy.path()), files[i].at(1).int64()))
        throw Error(ErrorCode::kExecution, fmt::format("{} did not arrive whole", path));
      copy.MoveTo(folder / path);
    }
  }

  void DownloadTo(load::Draft& copy, const std::string& target) {
    std::string buffer;
    session_.Download(target, [&](std::string_view piece) {
      constexpr size_t kBufferBytes = 1 << 20;
      buffer += piece;
      if (buffer.size() >= kBufferBytes) copy.Write(std::exchange(buffer, {}));
    });
    copy.Write(buffer);
  }

  ServerSession session_;
  session::Surroundings surroundings_;
};

}  // namespace

std::unique_ptr<Client> OpenRemoteClient(const ServerAccess& access) {
  return std::make_unique<RemoteClient>(access);
}

}  // namespace firn::cli
