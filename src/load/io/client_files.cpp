#include "load/io/client_files.h"

#include <glob.h>

#include <cstdlib>
#include <memory>

#include "base/error.h"

namespace firn::load {
namespace {

std::string LocalPath(const std::string& path) {
  if (path.find('\0') != std::string::npos) {
    throw Error(ErrorCode::kInvalidValue, "the name of a file cannot hold a zero byte");
  }
  const char* home = std::getenv("HOME");
  const bool at_home = home != nullptr && (path == "~" || path.starts_with("~/"));
  return at_home ? home + path.substr(1) : path;
}

class OwnFiles : public ClientFiles {
 public:
  std::vector<std::string> Find(const std::string& pattern) override {
    const std::string path = LocalPath(pattern);
    std::string escaped;
    for (const char c : path) {
      if (c == '[' || c == '\\') escaped += '\\';
      escaped += c;
    }
    glob_t found = {};
    glob(escaped.c_str(), GLOB_MARK, nullptr, &found);
    const std::unique_ptr<glob_t, decltype(&globfree)> owner(&found, globfree);
    std::vector<std::string> files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    std::erase_if(files, [](const std::string& file) { return file.ends_with('/'); });
    return files;
  }

  std::string IdentityOf(const std::string& path) override {
    std::error_code unnamed;
    const std::filesystem::path real = std::filesystem::canonical(LocalPath(path), unnamed);
    return unnamed || real.string().starts_with("/proc/") ? path : real.string();
  }

  MappedFile Read(const std::string& path, const std::filesystem::path& work_folder) override {
    return MappedFile::Open(LocalPath(path), work_folder);
  }

  void Write(const std::string& folder, const std::string& name, std::string_view bytes) override {
    const std::filesystem::path place = LocalPath(folder);
    Draft draft(place);
    draft.Write(bytes);
    draft.MoveTo(place / name);
  }

  std::filesystem::path FolderToFill(const std::string& folder) override {
    return std::filesystem::absolute(LocalPath(folder));
  }
};

}  // namespace

ClientFiles& LocalFiles() {
  static OwnFiles files;
  return files;
}

}  // namespace firn::load
