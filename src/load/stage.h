#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catalog/object.h"
#include "load/io/mapped_file.h"
#include "store/store.h"

namespace firn::load {

struct StagedFile {
  std::string path;  // within its stage
  std::string md5;
  int64_t size = 0;
  Instant modified_on = 0;
  std::string checksum;  // quicker to check than the MD5; an entry need not have one
};

// The files of a named stage, a table or the user. Their paths are only keys, and never become
// names in the file system, so none can lead out of the stage. Thread-safe. Changes are durable on
// return, whatever becomes of a transaction.
class Stage {
 public:
  // `label` goes before paths in results: "my_stage/", or nothing.
  Stage(store::Store& store, catalog::ObjectId owner, std::string label);

  catalog::ObjectId owner() const { return owner_; }
  const std::filesystem::path& work_folder() const { return work_folder_; }
  std::string NameOf(const StagedFile& file) const { return label_ + file.path; }

  // By path. A pattern that is not empty must match all of the path, or of the name.
  std::vector<StagedFile> List(const std::string& prefix, const std::string& pattern = "") const;
  std::optional<StagedFile> Find(const std::string& path) const;
  // Throws if the contents are not those that were put.
  MappedFile Read(const StagedFile& file) const;

  // Adds or replaces a file. `contents` is in the work folder.
  StagedFile Put(const std::string& path, Draft& contents, Instant now) const;
  // Does nothing if it has been replaced.
  void Remove(const StagedFile& file) const;

 private:
  std::filesystem::path EntryOf(const std::string& path) const;
  std::filesystem::path ContentsOf(const StagedFile& file) const;

  catalog::ObjectId owner_;
  std::string label_;
  std::filesystem::path folder_;
  std::filesystem::path work_folder_;
};

// Gives the files of all stages a second name in `folder`, which is in the work folder, and calls
// `meanwhile` before any can change.
void LinkStagedFiles(store::Store& store, const std::filesystem::path& folder,
                     const std::function<void()>& meanwhile);

// Throws if the path has a `..`, is absolute or is too long.
void CheckStagePath(std::string_view path, Position position = {});
// `name` inside `folder`, which may be empty or end in a slash.
std::string JoinStagePath(const std::string& folder, const std::string& name);

// Some of a stage's files.
struct Selection {
  std::string prefix;
  std::string pattern;
  std::vector<std::string> names;  // if there are any, just these in the folder `prefix`
};
// Throws if one of the names is missing.
std::vector<StagedFile> SelectFiles(const Stage& stage, const Selection& selection);

}  // namespace firn::load
