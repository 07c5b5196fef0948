#pragma once

#include <duckdb.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace firn::engine::duck {

// The threads that help statements with their tasks, in place of DuckDB's own. They rest while
// there is a statement for every core: a statement's thread spins until its helpers are done, so
// help then takes processor time from the others. Thread-safe.
class Workers {
 public:
  // Counts a statement as running on the calling thread.
  class Statement {
   public:
    explicit Statement(Workers& workers);
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement();

   private:
    Workers& workers_;
  };

  Workers() = default;
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // Called once. The database must outlive this object.
  void Start(duckdb_database database, size_t cores);

 private:
  void Work(duckdb_database database);
  void EndShifts();

  std::mutex mutex_;
  std::condition_variable changed_;
  size_t cores_ = 0;
  size_t statements_ = 0;
  bool closing_ = false;
  std::vector<duckdb_task_state> shifts_;  // one for each thread that is not resting
  std::vector<std::jthread> threads_;      // last, so that they are joined first
};

}  // namespace firn::engine::duck
