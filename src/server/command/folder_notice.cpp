#include "server/command/folder_notice.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <sstream>
#include <system_error>

#include "base/error.h"

namespace firn::server {
namespace {

constexpr const char* kNoticeFile = "firn.server";

}  // namespace

FolderNotice::FolderNotice(const std::filesystem::path& folder, const FolderServer& server)
    : path_(folder / kNoticeFile) {
  const std::string text = fmt::format("{} {}\n", server.port, server.key);
  unlink(path_.c_str());
  const int number = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (number >= 0) file_ = http::Descriptor(number);
  if (number < 0 || write(number, text.data(), text.size()) != std::ssize(text) ||
      flock(number, LOCK_EX) != 0) {
    throw Error(ErrorCode::kStorage, fmt::format("cannot write {}: {}", path_.string(),
                                                 std::generic_category().message(errno)));
  }
}

FolderNotice::~FolderNotice() { unlink(path_.c_str()); }

std::optional<FolderServer> FindFolderServer(const std::filesystem::path& folder) {
  const int number = open((folder / kNoticeFile).c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) return std::nullopt;
  const http::Descriptor file(number);
  if (flock(number, LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK) return std::nullopt;
  std::array<char, 256> bytes{};
  const ssize_t size = read(number, bytes.data(), bytes.size());
  std::istringstream text(std::string(bytes.data(), std::max<ssize_t>(size, 0)));
  FolderServer server;
  return text >> server.port >> server.key ? std::optional(server) : std::nullopt;
}

}  // namespace firn::server
