#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace firn::load {

// A folder that is filled under a hidden name beside its place, and then appears whole. Unless it
// is published, destruction removes it; after a crash, the next draft for that place does.
class DraftFolder {
 public:
  // Throws if `place` is anything but missing or an empty folder, or if it has another draft.
  explicit DraftFolder(const std::filesystem::path& place);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  // Absolute. It is open to its owner alone.
  std::filesystem::path path() const { return shell_ / "contents"; }
  // Durable on return.
  void Publish() const;

 private:
  std::filesystem::path place_;
  std::filesystem::path shell_;  // holds the lock
  int lock_ = -1;
};

// The files in a folder at any depth, relative to it and in order.
std::vector<std::string> FilesUnder(const std::filesystem::path& folder);
// Whether it is a relative path that cannot leave its folder.
bool StaysInFolder(std::string_view path);
// Adds or replaces the file, and makes the folders that lead to it. Durable on return.
void WriteWholeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace firn::load
