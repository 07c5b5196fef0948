#pragma once

#include <filesystem>
#include <functional>

namespace firn::store {

bool IsDataFolder(const std::filesystem::path& folder);

// The folder on disk, held for this process alone until destruction.
class DataFolder {
 public:
  // Creates it if it is missing. With `scratch` this is a temporary copy, removed on destruction.
  DataFolder(const std::filesystem::path& folder, bool scratch);
  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;
  ~DataFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database_file() const;
  std::filesystem::path stages_folder() const;
  int64_t LogBytes() const;
  // As it has after a crash.
  bool HasLog() const;
  // Has `write` make another database file, and puts that in place of the database, which must be
  // closed by then. A crash leaves one or the other.
  void ReplaceDatabase(const std::function<void(const std::filesystem::path&)>& write) const;
  // Of a replacement that was cut short.
  void RemoveDraft() const;

 private:
  class Descriptor {
   public:
    Descriptor(const std::filesystem::path& path, int flags);
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { Close(); }

    int get() const { return descriptor_; }
    void Close();

   private:
    int descriptor_;
  };

  void Lock() const;
  void CheckFormat() const;
  void WriteFormat() const;
  void MoveToScratchCopy();

  std::filesystem::path path_;
  Descriptor directory_;
  bool is_scratch_ = false;
};

}  // namespace firn::store
