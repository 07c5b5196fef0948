// Drivers take a stage for a bucket of Google's with presigned URLs, the one kind of stage for
// which they ask nothing of a cloud and go wherever the URL leads.
#include <fmt/core.h>

#include "base/json/json.h"
#include "base/text.h"
#include "server/protocol/routes.h"
#include "store/store.h"

namespace firn::server {
namespace {

std::string FileNameIn(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string UrlFor(TransferPermit permit, const Call& call) {
  return call.request.origin +
         "/stage-files?key=" + call.services.transfers.Issue(std::move(permit));
}

// A driver repeats the PUT for each file, naming it as it is to be stored.
void DescribeUpload(const session::FileTransfer& transfer, const Call& call,
                    json::ObjectBuilder& stage, json::ObjectBuilder& data) {
  const std::string path = load::JoinStagePath(transfer.folder, FileNameIn(transfer.local_path));
  load::CheckStagePath(path);
  stage.Add("presignedUrl",
            UrlFor({call.user, transfer.stage, {}, path, transfer.overwrite}, call));
  data.Add("command", "UPLOAD")
      .AddJson("src_locations", json::FromTexts({transfer.local_path}))
      .AddJson("autoCompress", transfer.auto_compress ? "true" : "false")
      .AddJson("overwrite", transfer.overwrite ? "true" : "false")
      .Add("sourceCompression", transfer.source_compression.starts_with("AUTO")
                                    ? "auto_detect"
                                    : AsciiLower(transfer.source_compression));
}

void DescribeDownload(const session::FileTransfer& transfer, const Call& call,
                      json::ObjectBuilder& data) {
  std::vector<std::string> names;
  std::vector<std::string> urls;
  for (const load::StagedFile& file : transfer.downloads) {
    names.push_back(json::FromText(FileNameIn(file.path)));
    urls.push_back(json::FromText(UrlFor({call.user, transfer.stage, file}, call)));
  }
  data.Add("command", "DOWNLOAD")
      .Add("localLocation", transfer.local_path.empty() ? "." : transfer.local_path)
      .AddJson("src_locations", json::ArrayOf(names))
      .AddJson("presignedUrls", json::ArrayOf(urls));
}

TransferPermit PermitOf(const Call& call) {
  std::optional<TransferPermit> permit =
      call.services.transfers.Find(call.request.Parameter("key"));
  if (permit && call.services.accounts.IsActive(permit->user)) return std::move(*permit);
  throw http::Refusal(401, "the key of the transfer is missing, wrong or expired");
}

http::Response SendFile(Call& call) {
  const TransferPermit permit = PermitOf(call);
  if (!permit.download) throw http::Refusal(404, "this key is for an upload");
  return {.content_type = "application/octet-stream", .file = permit.stage.Read(*permit.download)};
}

// A driver cannot be told that a file was skipped. It would report as uploaded what was not.
http::Response ReceiveFile(Call& call) {
  const TransferPermit permit = PermitOf(call);
  if (permit.download) throw http::Refusal(401, "this key is for a download");
  if (FileNameIn(permit.upload_path).find_first_of("*?") != std::string::npos)
    throw http::Refusal(422, "this key is for a pattern; PUT each file by its own name");
  const load::Stage& stage = permit.stage;
  load::Draft draft(stage.work_folder());
  ReceiveBody(call, draft);
  const auto existing = permit.overwrite ? std::nullopt : stage.Find(permit.upload_path);
  if (!existing) {
    stage.Put(permit.upload_path, draft, call.services.pipelines.store().clock().Now());
  } else if (stage.Read(*existing).bytes() !=
             load::MappedFile::Open(draft.path(), stage.work_folder()).bytes()) {
    throw http::Refusal(409,
                        "the stage has another file of this name; OVERWRITE = TRUE replaces it");
  }
  return {};
}

// With status 200 a driver would take the failure for success.
RouteHandler FailingByStatus(RouteHandler handler) {
  return [handler = std::move(handler)](Call& call) {
    try {
      return handler(call);
    } catch (const Error& error) {
      return http::Refused(422, error.what());
    }
  };
}

}  // namespace

void ReceiveBody(const Call& call, load::Draft& draft) {
  std::string buffer;
  call.request.read_body(call.services.options.max_upload_bytes, false,
                         [&](std::string_view piece) {
                           buffer += piece;
                           if (std::ssize(buffer) >= kMebibyte)
                             draft.Write(std::exchange(buffer, {}));
                         });
  draft.Write(buffer);
}

void DescribeTransfer(const session::FileTransfer& transfer, const Call& call,
                      json::ObjectBuilder& data) {
  json::ObjectBuilder stage;
  // Should a driver ever lack a presigned URL, the end point keeps it from turning to Google.
  stage.Add("locationType", "GCS")
      .Add("location", "stage/")
      .Add("path", "")
      .Add("region", "")
      .Add("endPoint", call.request.origin.substr(call.request.origin.find("//") + 2))
      .AddJson("isClientSideEncrypted", "false")
      .AddJson("creds", "{}");
  if (transfer.upload) {
    DescribeUpload(transfer, call, stage, data);
  } else {
    DescribeDownload(transfer, call, data);
  }
  data.Add("parallel", transfer.parallel).AddJson("stageInfo", stage.Build());
}

void AddTransferRoutes(Router& router) {
  router.Add("GET", "/stage-files", Needs::kNothing, FailingByStatus(SendFile));
  router.Add("PUT", "/stage-files", Needs::kNothing, FailingByStatus(ReceiveFile));
}

}  // namespace firn::server
