#include "project/source/git.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string_view>
#include <system_error>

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
  pid_t id = 0;
  const int failure = posix_spawnp(&id, "git", &actions, nullptr, NullEndedPointers(command).data(),
                                   NullEndedPointers(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return CannotRunGit(failure);
  int status = -1;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return {status == 0, CapturedText(output.get()), CapturedText(errors.get())};
}

}  // namespace firn::project
