#include "cli/client/client_flags.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "base/error.h"

namespace firn::cli {
namespace {

[[noreturn]] void FailClientFlags(std::string cause) {
  throw Error(ErrorCode::kInvalidValue, std::move(cause));
}

std::string FromEnvironment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

// The path stays out of the message, in case it is the secret itself.
std::string FirstLineOf(std::string_view flag, const std::string& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  if (line.ends_with('\r')) line.pop_back();
  if (line.empty()) FailClientFlags(fmt::format("{}: the file is empty or cannot be read", flag));
  return line;
}

std::string AskForPassword(const std::string& user) {
  if (isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0) {
    if (const char* typed = getpass(fmt::format("Password of {}: ", user).c_str())) return typed;
  }
  FailClientFlags(
      "--server needs a password or an access token: give --password-file or --token-file, or set "
      "FIRN_PASSWORD or FIRN_TOKEN");
}

// A flag comes before the environment, and there a token before a password.
void ChooseSecret(const ClientFlags& flags, ServerAccess& access) {
  if (flags.password_file && flags.token_file)
    FailClientFlags("give either --password-file or --token-file, not both");
  if (!flags.password_file) {
    access.secret = flags.token_file ? FirstLineOf("--token-file", *flags.token_file)
                                     : FromEnvironment("FIRN_TOKEN");
  }
  if (!access.secret.empty()) {
    access.authenticator = "PROGRAMMATIC_ACCESS_TOKEN";
    return;
  }
  if (access.user.empty()) access.user = catalog::kAdminUser;
  access.secret = flags.password_file ? FirstLineOf("--password-file", *flags.password_file)
                                      : FromEnvironment("FIRN_PASSWORD");
  if (access.secret.empty()) access.secret = AskForPassword(access.user);
}

}  // namespace

void AddClientFlags(Command& command, ClientFlags& flags) {
  AddStoreFlags(command, flags.store);
  command.AddOption({"--server", "URL", "Work on this server instead of a data folder"},
                    flags.server);
  command.AddOption({"--user", "NAME", "Log in to it as (default: $FIRN_USER, then ADMIN)"},
                    flags.user);
  command.AddOption({"--role", "NAME", "With this role (default: the user's)"}, flags.role);
  command.AddOption({"--password-file", "FILE", "Holds the password (default: $FIRN_PASSWORD)"},
                    flags.password_file);
  command.AddOption({"--token-file", "FILE", "Holds an access token (default: $FIRN_TOKEN)"},
                    flags.token_file);
  command.AddOption(
      {"--ca-file", "FILE", "Trust these PEM certificates (default: $FIRN_CA_FILE, the system's)"},
      flags.ca_file);
}

std::optional<ServerAccess> ToServerAccess(const ClientFlags& flags) {
  if (!flags.server) {
    if (flags.user || flags.role || flags.password_file || flags.token_file || flags.ca_file)
      FailClientFlags("--user, --role, --password-file, --token-file and --ca-file need --server");
    return std::nullopt;
  }
  const StoreFlags& store = flags.store;
  if (store.data || store.clock || store.scratch || store.memory_limit || store.threads ||
      store.python || store.python_timeout) {
    FailClientFlags("--server takes none of the flags of a data folder, such as --data or --clock");
  }
  const std::optional<net::Url> url = net::ParseUrl(*flags.server);
  if (!url || url->target != "/")
    FailClientFlags("--server: expected http://HOST[:PORT] or https://HOST[:PORT]");
  ServerAccess access{.url = *url,
                      .ca_file = flags.ca_file.value_or(FromEnvironment("FIRN_CA_FILE")),
                      .user = flags.user.value_or(FromEnvironment("FIRN_USER")),
                      .role = flags.role.value_or("")};
  ChooseSecret(flags, access);
  return access;
}

}  // namespace firn::cli
