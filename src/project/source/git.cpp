#include "project/source/git.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>
#include <system_error>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace firn::project {
namespace {

using CapturedStream = std::unique_ptr<FILE, int (*)(FILE*)>;

std::string CapturedText(FILE* stream) {
  std::rewind(stream);
  std::string text;
  std::array<char, 4096> buffer{};
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), stream))
    text.append(buffer.data(), count);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

// A git hook that runs Firn points these at its own repository.
bool NamesARepository(std::string_view variable) {
  constexpr std::array kNames = {"GIT_DIR=",
                                 "GIT_WORK_TREE=",
                                 "GIT_INDEX_FILE=",
                                 "GIT_COMMON_DIR=",
                                 "GIT_OBJECT_DIRECTORY=",
                                 "GIT_ALTERNATE_OBJECT_DIRECTORIES=",
                                 "GIT_QUARANTINE_PATH="};
  return std::ranges::any_of(kNames, [&](const char* name) { return variable.starts_with(name); });
}

std::vector<std::string> GitEnvironment() {
  // Other protocols are helper programs, and ext:: runs any command.
  std::vector<std::string> variables = {"GIT_ALLOW_PROTOCOL=file:git:http:https:ssh",
                                        "GIT_OPTIONAL_LOCKS=0", "GIT_LFS_SKIP_SMUDGE=1"};
  for (char** variable = environ; *variable != nullptr; ++variable)
    if (!NamesARepository(*variable)) variables.emplace_back(*variable);
  return variables;
}

std::vector<char*> NullEndedPointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

GitReply CannotRunGit(int failure) {
  return {.errors = "cannot run git: " + std::generic_category().message(failure)};
}

std::chrono::seconds GitPatience() {
  constexpr int kUsualSeconds = 300;
  const char* given = std::getenv("FIRN_GIT_TIMEOUT");
  const int seconds = given != nullptr ? std::atoi(given) : 0;
  return std::chrono::seconds(seconds > 0 ? seconds : kUsualSeconds);
}

// Only the process group that has the terminal can ask for a password there, and gets Ctrl-C.
bool HasTerminal() { return CapturedStream(std::fopen("/dev/tty", "re"), std::fclose) != nullptr; }

// Its status, or nothing if the time is up.
std::optional<int> AwaitGit(pid_t id, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int status = -1;
  while (waitpid(id, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) return std::nullopt;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return status;
}

}  // namespace

GitReply RunGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {
      "git", "-C", folder, "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  std::vector<std::string> variables = GitEnvironment();
  const CapturedStream output(std::tmpfile(), std::fclose);
  const CapturedStream errors(std::tmpfile(), std::fclose);
  if (!output || !errors) return CannotRunGit(errno);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors.get()), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // With a group of its own, its helpers can be ended along with it.
  const bool leads_group = !HasTerminal();
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (leads_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t id = 0;
  const int failure =
      posix_spawnp(&id, "git", &actions, &attributes, NullEndedPointers(command).data(),
                   NullEndedPointers(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return CannotRunGit(failure);
  const std::chrono::seconds patience = GitPatience();
  if (const std::optional<int> status = AwaitGit(id, patience))
    return {*status == 0, CapturedText(output.get()), CapturedText(errors.get())};
  kill(leads_group ? -id : id, SIGKILL);
  AwaitGit(id, patience);
  return {.errors = fmt::format("git did not finish within {} s; FIRN_GIT_TIMEOUT sets that",
                                patience.count()),
          .timed_out = true};
}

}  // namespace firn::project
