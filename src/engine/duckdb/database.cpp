#include "engine/duckdb/database.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "base/clock.h"
#include "base/log/log.h"
#include "engine/duckdb/errors.h"
#include "engine/duckdb/length_check.h"
#include "engine/duckdb/row_reader.h"
#include "engine/recovery.h"

namespace firn::engine::duck {
namespace {

using OwnedConnection = Owned<duckdb_connection, duckdb_disconnect>;

thread_local int visits_of_this_thread = 0;

std::vector<std::pair<const char*, std::string>> Settings(const LocalOptions& options,
                                                          Access access) {
  std::vector<std::pair<const char*, std::string>> settings = {
      {"access_mode", access == Access::kReadOnly ? "READ_ONLY" : "READ_WRITE"},
      {"autoinstall_known_extensions", "false"},
      {"autoload_known_extensions", "false"},
      {"storage_compatibility_version", "v2.0.0"},
      // A checkpoint blocks all writers, so Firn picks idle moments; this only bounds the log.
      {"checkpoint_threshold", "512MiB"},
      {"immediate_transaction_mode", "true"},
      {"max_expression_depth", "100000"},
      // The default is the space that was free at the first spill, even once there is more.
      {"max_temp_directory_size", "1000TB"},
  };
  if (options.memory_limit_bytes) {
    settings.emplace_back("memory_limit", fmt::format("{}B", *options.memory_limit_bytes));
  }
  if (options.threads) settings.emplace_back("threads", std::to_string(*options.threads));
  return settings;
}

void ConnectTo(duckdb_database database, OwnedConnection& connection) {
  if (duckdb_connect(database, connection.address()) == DuckDBError) {
    throw Error(ErrorCode::kStorage, "cannot connect to the storage engine");
  }
}

// Ends DuckDB's own, and returns how many a statement may use.
size_t TakeOverThreads(duckdb_connection connection) {
  const size_t cores =
      FirstColumnOf("SELECT current_setting('threads')", Type::Counter(), connection).at(0).int64();
  const std::string setting = fmt::format("SET external_threads = {}", cores);
  OwnedResult done;
  if (duckdb_query(connection, setting.c_str(), done.address()) == DuckDBError) throw ErrorOf(done);
  return cores;
}

bool MayBeFatal(const Error& error) {
  return error.code() == ErrorCode::kStorage || error.code() == ErrorCode::kInternal ||
         error.code() == ErrorCode::kExecution;
}

Error LostTransaction() {
  return {ErrorCode::kStorage,
          "the storage engine was restarted after a failure, and this transaction's changes are "
          "lost: roll back, and try again"};
}

}  // namespace

// Keeps the database from restarting.
class Database::Visit {
 public:
  Visit(Database& database, bool restarts) : database_(database) {
    std::unique_lock lock(database.mutex_);
    if (restarts) database.RestartIfFailed(lock);
    ++database.visits_;
    ++visits_of_this_thread;
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

  ~Visit() {
    const std::lock_guard lock(database_.mutex_);
    --visits_of_this_thread;
    if (--database_.visits_ == 0) database_.visits_ended_.notify_all();
  }

 private:
  Database& database_;
};

Database::Database(LocalOptions options, Access access,
                   std::function<void(duckdb_connection)> prepare)
    : options_(std::move(options)),
      access_(access),
      prepare_(std::move(prepare)),
      python_(options_.python) {
  Start();
}

// Closing takes a checkpoint if there is a log, and one that fails leaves the log.
Database::~Database() {
  if (access_ == Access::kReadOnly || failed_) return;
  const auto has_log = [this] {
    std::error_code ignored;
    return std::filesystem::exists(LogsOf(options_.file).front(), ignored);
  };
  if (has_log()) spare_blocks_->Renew(handle_->get());
  workers_.reset();
  handle_.reset();
  if (!has_log()) spare_blocks_->Discard();
}

void Database::Start() {
  spare_blocks_.emplace(options_.file);
  const LengthCheck length_check(options_.file);
  Owned<duckdb_config, duckdb_destroy_config> config;
  FIRN_CHECK(duckdb_create_config(config.address()) == DuckDBSuccess);
  for (const auto& [name, value] : Settings(options_, access_)) {
    FIRN_CHECK(duckdb_set_config(config.get(), name, value.c_str()) == DuckDBSuccess);
  }
  char* raw_error = nullptr;
  if (duckdb_open_ext(options_.file.c_str(), handle_.emplace().address(), config.get(),
                      &raw_error) == DuckDBError) {
    const std::unique_ptr<char, decltype(&duckdb_free)> error(raw_error, duckdb_free);
    throw OpeningError(options_.file.string(), error.get());
  }
  OwnedConnection connection;
  ConnectTo(handle_->get(), connection);
  length_check.Finish(connection.get());
  workers_.emplace().Start(handle_->get(), TakeOverThreads(connection.get()));
  prepare_(connection.get());
  python_.Register(connection.get());
}

// The old instance must be gone first: it could still write to the files.
void Database::RestartIfFailed(std::unique_lock<std::mutex>& lock) {
  constexpr std::chrono::milliseconds kInterruptAgain(20);
  constexpr Duration kPatience = 30 * kSecond;
  if (!failed_) return;
  for (const Stopwatch waited; failed_ && visits_ > 0;) {
    if (visits_of_this_thread > 0 || waited.Elapsed() > kPatience) {
      throw Error(ErrorCode::kStorage, "the storage engine has failed and is about to restart");
    }
    for (const Link* link : links_) {
      if (link->handles_) link->handles_->Interrupt();
    }
    visits_ended_.wait_for(lock, kInterruptAgain);
  }
  if (!failed_) return;
  for (Link* link : links_) {
    link->was_cut_ |= link->handles_ != nullptr;
    link->handles_.reset();
  }
  workers_.reset();
  handle_.reset();
  if (std::error_code ignored; !std::filesystem::exists(options_.file, ignored)) {
    throw Error(ErrorCode::kStorage, fmt::format("{} is missing", options_.file.string()));
  }
  if (options_.check_files) options_.check_files();
  Start();
  failed_ = false;
  Log(LogLevel::kWarning, "engine_restarted", {});
}

void Database::NoteIfFailed() {
  OwnedConnection connection;
  OwnedResult result;
  const bool works =
      duckdb_connect(handle_->get(), connection.address()) == DuckDBSuccess &&
      duckdb_query(connection.get(), "BEGIN; ROLLBACK", result.address()) == DuckDBSuccess;
  const std::lock_guard lock(mutex_);
  failed_ |= !works;
}

duckdb_state Handles::Query(const std::string& sql, OwnedResult& result) const {
  const Workers::Statement running(*workers);
  return duckdb_query(raw(), sql.c_str(), result.address());
}

void Handles::Interrupt() const {
  duckdb_interrupt(raw());
  python_statement->Cancel();
}

Link::Link(Database& database) : database_(database) {
  const std::lock_guard lock(database_.mutex_);
  database_.links_.insert(this);
}

Link::~Link() {
  const Database::Visit visit(database_, false);
  std::unique_lock lock(database_.mutex_);
  database_.links_.erase(this);
  lock.unlock();
  handles_.reset();
}

void Link::Use(const Work& work) {
  const Database::Visit visit(database_, true);
  if (!handles_ && in_transaction) throw LostTransaction();
  try {
    if (!handles_) Connect();
    work(*handles_);
  } catch (const Error& error) {
    // The temporary tables in which a user's transaction waits have gone with their connection.
    if (was_cut_ && IsMissingTable(error)) throw LostTransaction();
    if (MayBeFatal(error)) database_.NoteIfFailed();
    const std::lock_guard lock(database_.mutex_);
    if (database_.failed_ && error.code() == ErrorCode::kCancelled) throw LostTransaction();
    throw;
  }
}

void Link::UseIfConnected(const Work& work) {
  const Database::Visit visit(database_, false);
  if (handles_) work(*handles_);
}

void Link::Glance(const Work& work) {
  const std::lock_guard lock(database_.mutex_);
  if (handles_) work(*handles_);
}

void Link::ExpectCheckpoint() {
  UseIfConnected([this](Handles&) { database_.spare_blocks_->Renew(database_.handle_->get()); });
}

void Link::Connect() {
  auto handles = std::make_unique<Handles>();
  ConnectTo(database_.handle_->get(), handles->connection);
  handles->workers = &*database_.workers_;
  handles->python_statement = database_.python_.StatementOf(handles->raw());
  const std::lock_guard lock(database_.mutex_);
  handles_ = std::move(handles);
}

}  // namespace firn::engine::duck
