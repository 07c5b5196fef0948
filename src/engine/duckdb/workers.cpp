#include "engine/duckdb/workers.h"

#include <chrono>

#include "base/large_stack.h"

namespace firn::engine::duck {

Workers::Statement::Statement(Workers& workers) : workers_(workers) {
  const std::lock_guard lock(workers_.mutex_);
  if (++workers_.statements_ == workers_.cores_) workers_.EndShifts();
}

Workers::Statement::~Statement() {
  const std::lock_guard lock(workers_.mutex_);
  if (workers_.statements_-- == workers_.cores_) workers_.changed_.notify_all();
}

Workers::~Workers() {
  std::unique_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
  // Ending a shift wakes some thread, which need not be its own.
  while (!shifts_.empty()) {
    EndShifts();
    changed_.wait_for(lock, std::chrono::milliseconds(1));
  }
}

void Workers::Start(duckdb_database database, size_t cores) {
  const std::lock_guard lock(mutex_);
  cores_ = cores;
  // A task recurses over its plan, which may be as deep as any statement.
  for (size_t i = 1; i < cores; ++i)
    threads_.emplace_back([this, database] { RunOnLargeStack([&] { Work(database); }); });
}

void Workers::Work(duckdb_database database) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || statements_ < cores_; });
    if (closing_) break;
    duckdb_task_state shift = shifts_.emplace_back(duckdb_create_task_state(database));
    lock.unlock();
    duckdb_execute_tasks_state(shift);
    lock.lock();
    std::erase(shifts_, shift);
    duckdb_destroy_task_state(shift);
  }
  changed_.notify_all();
}

void Workers::EndShifts() {
  for (duckdb_task_state shift : shifts_) duckdb_finish_execution(shift);
}

}  // namespace firn::engine::duck
