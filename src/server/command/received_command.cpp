#include "server/command/received_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/overloaded.h"
#include "base/secret.h"
#include "base/utf8.h"
#include "load/io/text_encoding.h"

namespace firn::server {
namespace {

constexpr size_t kMostFilesSent = 10'000;

bool AreText(const std::vector<std::string>& texts) {
  return std::ranges::all_of(texts, [](const std::string& text) { return IsValidUtf8(text); });
}

bool AreSound(const load::ImportOptions& options) {
  const auto within = [](auto value, auto last) {
    return !value || (*value >= decltype(last){} && *value <= last);
  };
  const std::string type = options.type.value_or("CSV");
  return (type == "CSV" || type == "JSON" || type == "PARQUET") &&
         (!options.encoding || load::FindEncoding(*options.encoding)) &&
         options.skip_lines.value_or(0) >= 0 && options.skip_last.value_or(0) >= 0 &&
         within(options.decimal_mark, load::DecimalMark::kComma) &&
         within(options.date_order, load::DateOrder::kYearFirst);
}

CommandMessage SoundMessage(std::string_view bytes) {
  auto message = Decode<CommandMessage>(bytes);
  if (message.files.size() > kMostFilesSent)
    throw http::Refusal(413, fmt::format("a command may send {} files at most", kMostFilesSent));
  const bool sound =
      std::visit(Overloaded{[](const session::RunSql& run) { return AreText(run.texts); },
                            [](const load::ImportRequest& request) {
                              return !request.files.empty() && AreSound(request.options);
                            },
                            [](const auto&) { return true; }},
                 message.command);
  const auto has_size = [](const SentFile& file) { return file.size >= 0; };
  if (sound && std::ranges::all_of(message.files, has_size)) return message;
  throw http::Refusal(400, "the command has an invalid option, or a value that is not UTF-8");
}

Error FilesWithinScript() {
  return Unsupported("PUT or GET within a script, over a connection to a server");
}

}  // namespace

ReceivedCommand::ReceivedCommand(const http::Request& request, const Options& options,
                                 std::filesystem::path work_folder)
    : work_folder_(std::move(work_folder)) {
  const std::string size_text = request.Parameter("size");
  size_t size = 0;
  std::from_chars(size_text.data(), size_text.data() + size_text.size(), size);
  if (std::cmp_greater(size, options.max_request_bytes)) {
    throw http::Refusal(413, fmt::format("the command has more than the {} bytes of the server's "
                                         "--max-request-size",
                                         options.max_request_bytes));
  }
  std::string buffer;
  bool has_message = false;
  const auto take = [&](std::string_view piece) {
    buffer += piece;
    if (!has_message && buffer.size() >= size) {
      message_ = SoundMessage(std::string_view(buffer).substr(0, size));
      buffer.erase(0, size);
      has_message = true;
    }
    if (has_message && std::ssize(buffer) >= kMebibyte) TakeFileBytes(std::exchange(buffer, {}));
  };
  request.read_body(static_cast<int64_t>(size) + options.max_upload_bytes, false, take);
  if (has_message) TakeFileBytes(buffer);
  if (!has_message || missing_ > 0) throw http::Refusal(400, "the command is cut short");
}

void ReceivedCommand::TakeFileBytes(std::string_view bytes) {
  while (true) {
    while (missing_ == 0 && copies_.size() < message_.files.size()) {
      missing_ = message_.files[copies_.size()].size;
      copies_.push_back(std::make_unique<load::Draft>(work_folder_));
    }
    if (bytes.empty()) return;
    if (missing_ == 0) throw http::Refusal(400, "the command has more bytes than its files");
    const std::string_view part = bytes.substr(0, missing_);
    copies_.back()->Write(part);
    missing_ -= std::ssize(part);
    bytes.remove_prefix(part.size());
  }
}

size_t ReceivedCommand::PlaceOf(const std::string& path) const {
  const auto found = std::ranges::find(message_.files, path, &SentFile::path);
  if (found == message_.files.end()) throw Error(ErrorCode::kNotFound, "the file was not sent");
  return found - message_.files.begin();
}

std::vector<std::string> ReceivedCommand::Find(const std::string& pattern) {
  if (pattern != message_.pattern) throw FilesWithinScript();
  std::vector<std::string> paths;
  for (const SentFile& file : message_.files) paths.push_back(file.path);
  return paths;
}

std::string ReceivedCommand::IdentityOf(const std::string& path) {
  return message_.files[PlaceOf(path)].identity;
}

load::MappedFile ReceivedCommand::Read(const std::string& path,
                                       const std::filesystem::path& work_folder) {
  return load::MappedFile::Open(copies_[PlaceOf(path)]->path(), work_folder);
}

void ReceivedCommand::Write(const std::string& /*folder*/, const std::string& /*name*/,
                            std::string_view /*bytes*/) {
  throw FilesWithinScript();
}

std::filesystem::path ReceivedCommand::FolderToFill(const std::string& /*folder*/) {
  parcel_ = std::make_shared<Parcel>(work_folder_ / NewSecret());
  return parcel_->folder.path();
}

std::shared_ptr<const Parcel> ReceivedCommand::TakeParcel() {
  if (parcel_) parcel_->files = load::FilesUnder(parcel_->folder.path());
  return std::move(parcel_);
}

}  // namespace firn::server
