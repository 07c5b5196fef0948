#pragma once

#include <optional>
#include <string>

#include "base/net/client.h"
#include "cli/connection.h"

namespace firn::cli {

// The flags of every command that works on a data folder or on a server.
struct ClientFlags {
  StoreFlags store;
  std::optional<std::string> server;
  std::optional<std::string> user;
  std::optional<std::string> role;
  std::optional<std::string> password_file;
  std::optional<std::string> token_file;
  std::optional<std::string> ca_file;
};

void AddClientFlags(Command& command, ClientFlags& flags);

struct ServerAccess {
  net::Url url;
  std::string ca_file;
  std::string authenticator;  // empty for a password
  std::string user;
  std::string secret;
  std::string role;  // as SQL would name it; empty for the user's default
};

// Empty without --server. Throws if flags contradict each other, or if there is no secret.
std::optional<ServerAccess> ToServerAccess(const ClientFlags& flags);

}  // namespace firn::cli
