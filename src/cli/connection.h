#pragma once

#include <optional>
#include <string>

#include "cli/command_line.h"
#include "refresh/pipelines.h"
#include "refresh/upkeep.h"
#include "session/session.h"
#include "store/store.h"

namespace firn::cli {

// The flags of every command that opens a data folder.
struct StoreFlags {
  std::optional<std::string> data;
  std::optional<std::string> clock;
  bool scratch = false;
  std::optional<std::string> memory_limit;
  std::optional<std::string> threads;
  std::optional<std::string> python;
  std::optional<std::string> python_timeout;
  bool allow_python = true;
};

void AddStoreFlags(Command& command, StoreFlags& flags);

// These throw if the value of a flag is malformed.
int ParseCount(std::string_view flag, const std::string& text, int least, int most);
int64_t ParseSize(std::string_view flag, const std::string& text, const std::string& least);
store::StoreOptions ToStoreOptions(const StoreFlags& flags);

// For the commands that look at or copy a store: a mistyped name, an empty mount point or a backup
// must not pass for a healthy, empty one.
void RequireDataFolder(const StoreFlags& flags);

// An open data folder, and one session on it.
struct Connection {
  explicit Connection(const StoreFlags& flags)
      : store(ToStoreOptions(flags)), pipelines(store), upkeep(store), session(pipelines) {}

  store::Store store;
  refresh::Pipelines pipelines;
  refresh::Upkeep upkeep;
  session::Session session;
};

}  // namespace firn::cli
