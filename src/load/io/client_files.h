#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "load/io/mapped_file.h"

namespace firn::load {

// The files of whoever sends the statements. This is the only way from a name that a user wrote to
// a file outside the data folder, and a session has it only if its maker gives it one.
class ClientFiles {
 public:
  virtual ~ClientFiles() = default;

  // The files that `pattern` names, with * and ? as wildcards, in order.
  virtual std::vector<std::string> Find(const std::string& pattern) = 0;
  // What is the same for all names of one file.
  virtual std::string IdentityOf(const std::string& path) = 0;
  virtual MappedFile Read(const std::string& path, const std::filesystem::path& work_folder) = 0;
  // Replaces the file, all at once. `name` has no slash.
  virtual void Write(const std::string& folder, const std::string& name,
                     std::string_view bytes) = 0;
  // Where to put the files that are to end up in this empty folder. Absolute.
  virtual std::filesystem::path FolderToFill(const std::string& folder) = 0;
};

// This machine's files, for a user who started the process.
ClientFiles& LocalFiles();

}  // namespace firn::load
