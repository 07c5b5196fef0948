#pragma once

#include <duckdb.h>

#include <filesystem>
#include <mutex>
#include <string>

#include "engine/duckdb/blocks.h"

namespace firn::engine::duck {

// A checkpoint rewrites DuckDB's metadata blocks in place, and a crash in such a write leaves one
// that fails its checksum, so that the database cannot open. These are copies of them as the last
// checkpoint left them, in a file beside the database. Thread-safe.
class SpareBlocks {
 public:
  // Puts back any block that is torn. DuckDB must not have the database open, now or when this
  // object ends: closing a descriptor drops the process's lock on the file.
  explicit SpareBlocks(std::filesystem::path database);

  static std::filesystem::path FileOf(const std::filesystem::path& database);

  // Call it before anything that may take a checkpoint. It is quick unless one has been taken
  // since. If the copies cannot be written, there are none.
  void Renew(duckdb_database database);
  void Discard() const;

 private:
  bool Save(const std::string& headers, duckdb_database database) const;

  const std::filesystem::path path_;
  std::mutex mutex_;
  RawFile database_;
  std::string saved_headers_;
};

}  // namespace firn::engine::duck
