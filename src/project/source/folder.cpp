#include "project/source/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>

#include "base/utf8.h"

namespace firn::project {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFolderEntries = 100'000;
constexpr size_t kMaxSourceBytes = size_t{64} << 20;

// Whatever cannot be read is an error, since a deploy drops what is no longer defined.
class FolderReader {
 public:
  explicit FolderReader(const fs::path& folder) : root_(fs::canonical(folder)) {}

  Files Run() {
    for (const std::string_view path : {kManifestPath, {"sources/definitions"}, {"sources/macros"}})
      if (fs::exists(fs::symlink_status(root_ / path))) Visit(std::string(path));
    return std::move(files_);
  }

 private:
  void Visit(const std::string& path) {
    if (++entries_ > kMaxFolderEntries)
      throw FileError(path, 0, fmt::format("the project has over {} files", kMaxFolderEntries));
    try {
      if (!fs::exists(root_ / path)) throw FileError(path, 0, "this link leads nowhere");
      if (path != kManifestPath && fs::is_directory(root_ / path)) return VisitFolder(path);
      if (IsProjectFile(path)) ReadFile(path);
    } catch (const fs::filesystem_error& error) {
      throw FileError(path, 0, error.code().message());
    }
  }

  fs::path Resolve(const std::string& path) const {
    fs::path real = fs::canonical(root_ / path);
    if (std::ranges::mismatch(root_, real).in1 != root_.end())
      throw FileError(path, 0, "this link leads out of the project's folder");
    return real;
  }

  void VisitFolder(const std::string& path) {
    const fs::path real = Resolve(path);
    if (!open_folders_.insert(real).second)
      throw FileError(path, 0, "this link leads to a folder that contains it");
    for (const fs::directory_entry& entry : fs::directory_iterator(real)) {
      const std::string name = entry.path().filename();
      if (!name.starts_with('.')) Visit(path + "/" + name);
    }
    open_folders_.erase(real);
  }

  void ReadFile(const std::string& path) {
    const fs::path real = Resolve(path);
    if (!IsValidUtf8(path)) throw FileError(path, 0, "the file's name is not valid UTF-8");
    if (!fs::is_regular_file(real)) throw FileError(path, 0, "this is not a regular file");
    const size_t size = fs::file_size(real);
    if ((bytes_ += size) > kMaxSourceBytes)
      throw FileError(path, 0, fmt::format("the project is over {} MB", kMaxSourceBytes >> 20));
    std::string bytes(size, '\0');
    if (!std::ifstream(real, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
      throw FileError(path, 0, std::generic_category().message(errno));
    files_[path] = DecodeProjectFile(path, bytes);
  }

  fs::path root_;
  Files files_;
  std::set<fs::path> open_folders_;
  size_t entries_ = 0;
  size_t bytes_ = 0;
};

}  // namespace

Files ReadProjectFiles(const fs::path& folder, std::string_view name) {
  try {
    if (!fs::is_directory(folder))
      throw Error(ErrorCode::kNotFound, fmt::format("{} is not a folder", name));
    Files files = FolderReader(folder).Run();
    if (files.contains(std::string(kManifestPath))) return files;
    const char* advice = fs::exists(folder / "manifest.yaml") ? "; rename manifest.yaml" : "";
    throw Error(ErrorCode::kNotFound, fmt::format("{} has no {}{}", name, kManifestPath, advice));
  } catch (const fs::filesystem_error& error) {
    throw FileError(name, 0, error.code().message());
  }
}

}  // namespace firn::project
