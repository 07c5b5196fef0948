#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace firn::load {

// A new file under a name of its own. Unless it is moved, destruction removes it.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& folder);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const std::filesystem::path& path() const { return path_; }
  void Write(std::string_view bytes);
  // Replaces `target`, which is on the same file system. Durable on return.
  void MoveTo(const std::filesystem::path& target);

 private:
  std::filesystem::path path_;
};

// Makes a file or folder durable.
void Flush(const std::filesystem::path& path);
// Durable on return.
void RemoveFile(const std::filesystem::path& path);

// The bytes of a file, in memory as they are needed. Copies share them.
class MappedFile {
 public:
  // What is not a regular file, such as a pipe, is first copied into `work_folder`.
  static MappedFile Open(const std::filesystem::path& path,
                         const std::filesystem::path& work_folder);
  // The draft lasts as long as any copy.
  static MappedFile Of(std::unique_ptr<Draft> draft);

  const std::filesystem::path& path() const { return path_; }  // absolute
  std::string_view bytes() const { return bytes_; }

 private:
  std::filesystem::path path_;
  std::string_view bytes_;
  std::shared_ptr<const void> mapping_;
  std::shared_ptr<const Draft> draft_;
};

}  // namespace firn::load
