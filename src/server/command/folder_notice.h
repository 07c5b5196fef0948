#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/http/socket.h"

namespace firn::server {

// The AUTHENTICATOR of a login whose TOKEN is the key below.
constexpr const char* kFolderAuthenticator = "FIRN_FOLDER";

// How the owner of a data folder reaches the server that holds it.
struct FolderServer {
  int port = 0;  // for plain HTTP on 127.0.0.1
  std::string key;
};

// A file in the folder that says so, for as long as this lives. Only its owner can read it. It is
// kept locked, so that one which a crash has left behind leads nobody to the port's next holder.
class FolderNotice {
 public:
  FolderNotice(const std::filesystem::path& folder, const FolderServer& server);
  ~FolderNotice();

 private:
  std::filesystem::path path_;
  http::Descriptor file_;
};

// Empty unless a server holds the folder now, and the caller may read its notice.
std::optional<FolderServer> FindFolderServer(const std::filesystem::path& folder);

}  // namespace firn::server
