#include "load/io/mapped_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/flush.h"

namespace firn::load {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void FailTo(std::string_view action, const fs::path& path, int error = errno) {
  throw Error(ErrorCode::kStorage, fmt::format("cannot {} {}: {}", action, path.string(),
                                               std::generic_category().message(error)));
}

class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0644)) {
    if (descriptor_ < 0) FailTo("open", path);
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

std::unique_ptr<Draft> Spool(const OpenFile& stream, const fs::path& path, const fs::path& folder) {
  auto draft = std::make_unique<Draft>(folder);
  std::string piece(size_t{1} << 16, '\0');
  while (const ssize_t size = read(stream.get(), piece.data(), piece.size())) {
    if (size < 0) FailTo("read", path);
    draft->Write({piece.data(), static_cast<size_t>(size)});
  }
  return draft;
}

}  // namespace

void Flush(const fs::path& path) {
  if (!FlushToDisk(path)) FailTo("write", path);
}

Draft::Draft(const fs::path& folder) {
  static std::atomic<int64_t> drafts = 0;
  std::error_code code;
  fs::create_directories(folder, code);
  if (code) FailTo("create", folder, code.value());
  path_ = folder / fmt::format(".firn-{}-{}", getpid(), ++drafts);
  const OpenFile created(path_, O_WRONLY | O_CREAT | O_EXCL);
}

Draft::~Draft() {
  if (!path_.empty()) unlink(path_.c_str());
}

void Draft::Write(std::string_view bytes) {
  const OpenFile file(path_, O_WRONLY | O_APPEND);
  while (!bytes.empty()) {
    const ssize_t size = write(file.get(), bytes.data(), bytes.size());
    if (size < 0 && errno != EINTR) FailTo("write", path_);
    if (size > 0) bytes.remove_prefix(size);
  }
}

void Draft::MoveTo(const fs::path& target) {
  const fs::path folder = fs::absolute(target).parent_path();
  std::error_code code;
  if (fs::create_directories(folder, code)) Flush(folder.parent_path());
  Flush(path_);
  if (rename(path_.c_str(), target.c_str()) != 0) FailTo("write", target);
  path_.clear();
  Flush(folder);
}

void RemoveFile(const fs::path& path) {
  if (unlink(path.c_str()) != 0) FailTo("remove", path);
  Flush(path.parent_path());
}

MappedFile MappedFile::Open(const fs::path& path, const fs::path& work_folder) {
  const OpenFile file(path, O_RDONLY);
  struct stat status = {};
  if (fstat(file.get(), &status) != 0) FailTo("read", path);
  if (!S_ISREG(status.st_mode)) return Of(Spool(file, path, work_folder));
  MappedFile mapped;
  mapped.path_ = fs::absolute(path);
  const auto size = static_cast<size_t>(status.st_size);
  if (size == 0) return mapped;
  void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (address == MAP_FAILED) FailTo("read", path);
  mapped.mapping_ = std::shared_ptr<void>(address, [size](void* start) { munmap(start, size); });
  mapped.bytes_ = {static_cast<const char*>(address), size};
  return mapped;
}

MappedFile MappedFile::Of(std::unique_ptr<Draft> draft) {
  MappedFile mapped = Open(draft->path(), {});
  mapped.draft_ = std::move(draft);
  return mapped;
}

}  // namespace firn::load
