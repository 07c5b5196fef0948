#pragma once

#include <duckdb.h>

#include <filesystem>

namespace firn::engine::duck {

// Tells whether a database file has lost its end, which DuckDB notices only when it reads there.
// A sound file may be shorter than its header says, or end in part of a block that is not in use.
class LengthCheck {
 public:
  // Before DuckDB opens the file.
  explicit LengthCheck(std::filesystem::path file);

  // Once it has, and has replayed any log. Throws if a block that is in use is not all there.
  void Finish(duckdb_connection connection) const;

 private:
  std::filesystem::path file_;
  // These mostly spare it listing the blocks of every table.
  bool holds_checkpoint_;
  bool has_log_;  // a large commit writes blocks that only the log knows of
};

}  // namespace firn::engine::duck
