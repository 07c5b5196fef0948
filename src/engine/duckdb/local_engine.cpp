#include <fmt/core.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/clock.h"
#include "base/text.h"
#include "engine/duckdb/database.h"
#include "engine/duckdb/errors.h"
#include "engine/duckdb/file_sql.h"
#include "engine/duckdb/handle.h"
#include "engine/duckdb/lowering.h"
#include "engine/duckdb/native/overflow.h"
#include "engine/duckdb/native/registry.h"
#include "engine/duckdb/row_reader.h"
#include "engine/duckdb/sql_writer.h"
#include "engine/duckdb/table_copy.h"
#include "engine/engine.h"
#include "engine/recovery.h"
#include "plan/rewrite/narrow.h"
#include "plan/walk.h"

namespace firn::engine {
namespace duck {
namespace {

// FIRN_TRACE_SQL prints each engine statement and its time on standard error.
void Trace(const std::string& sql, Duration elapsed) {
  static const bool enabled = std::getenv("FIRN_TRACE_SQL") != nullptr;
  if (!enabled) return;
  fmt::print(stderr, "[{:8.2f} ms] {}\n", static_cast<double>(elapsed) / kMillisecond, sql);
}

std::vector<Type> ColumnTypesOf(const plan::Plan& plan) {
  std::vector<Type> types;
  for (const plan::Column& column : plan.columns) types.push_back(column.type);
  return types;
}

// Measuring progress slows small statements by a tenth, so it waits until somebody asks.
std::atomic<bool> progress_is_watched = false;

class LocalConnection : public Connection {
 public:
  explicit LocalConnection(Database& database) : link_(database) {}

  void Begin() override {
    if (progress_is_watched) {
      link_.Use([&](Handles& handles) {
        if (!std::exchange(handles.measures_progress, true))
          Run("SET enable_progress_bar_print = false; SET enable_progress_bar = true");
      });
    }
    written_.clear();
    Run("BEGIN");
    link_.in_transaction = true;
  }

  void Commit() override {
    for (const auto& [table, inserts] : written_) {
      if (inserts.any_rows) FillEmptyRowGroup(table);
    }
    // DuckDB takes one with a large commit.
    if (!written_.empty()) link_.ExpectCheckpoint();
    Run("COMMIT");
    link_.in_transaction = false;
  }

  void Rollback() noexcept override {
    link_.in_transaction = false;
    link_.UseIfConnected([](const Handles& handles) {
      // It fails when a failed commit has ended the transaction, and when it meets an interrupt.
      while (true) {
        OwnedResult result;
        if (duckdb_query(handles.raw(), "ROLLBACK", result.address()) == DuckDBSuccess ||
            duckdb_result_error_type(result.address()) != DUCKDB_ERROR_INTERRUPT) {
          return;
        }
      }
    });
  }

  void Query(const plan::PlanPtr& plan, const std::function<void(Row)>& consume) override {
    Run(SqlWriter().Select(Narrowed(plan)), ColumnTypesOf(*plan), consume);
  }

  void Stream(const plan::PlanPtr& plan, const std::function<void(Row)>& consume) override {
    const std::string sql = SqlWriter().Select(Narrowed(plan));
    link_.Use([&](const Handles& handles) {
      handles.python_statement->Begin();
      const Stopwatch stopwatch;
      Owned<duckdb_prepared_statement, duckdb_destroy_prepare> statement;
      if (duckdb_prepare(handles.raw(), sql.c_str(), statement.address()) == DuckDBError) {
        const std::string_view message = duckdb_prepare_error(statement.get());
        throw TranslateError(ErrorTypeOf(message), message, withholds_values);
      }
      OwnedResult result;
      if (duckdb_execute_prepared_streaming(statement.get(), result.address()) == DuckDBError)
        throw ErrorOf(result, withholds_values);
      ReadRows(*result.address(), ColumnTypesOf(*plan), consume);
      Trace(sql, stopwatch.Elapsed());
      if (duckdb_result_error(result.address()) != nullptr) throw ErrorOf(result, withholds_values);
    });
  }

  void CreateTable(const std::string& table, const std::vector<PhysicalColumn>& columns,
                   Lifetime lifetime) override {
    result_tables_.erase(table);
    std::vector<std::string> items;
    for (const PhysicalColumn& column : columns) {
      items.push_back(column.name + " " + SqlType(column.type));
    }
    Run(fmt::format("CREATE {}TABLE {} ({})", lifetime == Lifetime::kTemporary ? "TEMP " : "",
                    table, JoinText(items, ", ")));
  }

  void DropTable(const std::string& table) override {
    written_.erase(table);
    Run("DROP TABLE " + table);
  }

  void AddColumn(const std::string& table, const PhysicalColumn& column) override {
    Run(fmt::format("ALTER TABLE {} ADD COLUMN {} {}", table, column.name, SqlType(column.type)));
  }

  int64_t CreateTemporaryAs(const std::string& table, const std::vector<std::string>& fields,
                            const plan::PlanPtr& rows) override {
    const plan::PlanPtr narrowed = Narrowed(rows);
    const std::string names = fields.empty() ? "" : " (" + JoinText(fields, ", ") + ")";
    const int64_t count = Count(
        fmt::format("CREATE TEMP TABLE {}{} AS {}", table, names, SqlWriter().Select(narrowed)));
    NoteInsert(table, count);
    ResultTable& made = result_tables_[table] = {count};
    for (size_t i = 0; i < fields.size(); ++i) made.types[fields[i]] = narrowed->columns[i].type;
    return count;
  }

  int64_t Insert(const std::string& table, const std::vector<std::string>& fields,
                 const plan::PlanPtr& rows) override {
    return InsertSelect(table, fields, Narrowed(rows));
  }

  Insertion InsertNarrowing(const std::string& table, const std::vector<PhysicalColumn>& columns,
                            const plan::PlanPtr& rows) override {
    const plan::PlanPtr narrowed = Narrowed(rows);
    std::map<size_t, OverflowFlag> flags;
    const auto fitted = [&](size_t i, const std::string& sql) {
      const Type type = columns[i].type;
      const bool fits = type == rows->columns[i].type || !type.Is(TypeKind::kNumber) ||
                        narrowed->columns[i].type.precision <= type.precision;
      return fits ? sql : LowerFitting(sql, type, flags[i].id());
    };
    std::vector<std::string> fields;
    for (const PhysicalColumn& column : columns) fields.push_back(column.name);
    Insertion done = {InsertSelect(table, fields, narrowed, fitted)};
    for (const auto& [place, flag] : flags) {
      if (flag.raised()) done.overflows.push_back(place);
    }
    return done;
  }

  int64_t Delete(const plan::PlanPtr& rows) override {
    return Count(SqlWriter().Delete(Narrowed(rows)));
  }

  void Append(const std::string& table, const std::vector<Type>& types,
              const std::vector<Row>& rows) override {
    if (rows.empty()) return;
    FillEmptyRowGroup(table);
    const Stopwatch stopwatch;
    link_.Use(
        [&](Handles& handles) { handles.row_writer.Append(handles.raw(), table, types, rows); });
    Trace(fmt::format("-- {} rows are appended to {}", rows.size(), table), stopwatch.Elapsed());
    NoteInsert(table, std::ssize(rows));
  }

  void Attach(const std::string& name, const CsvFile& file) override {
    Run(fmt::format("CREATE TEMP VIEW {} AS {}", name, SelectFrom(file)));
  }

  void Attach(const std::string& name, const ParquetFile& file) override {
    Run(fmt::format("CREATE TEMP VIEW {} AS {}", name, SelectFrom(file)));
  }

  void Detach(const std::string& name) override { Run("DROP VIEW " + name); }

  ParquetFile DescribeParquet(const std::filesystem::path& path, bool binary_as_text) override {
    ParquetFile file{path, binary_as_text};
    file.rows = Count(CountSql(file));
    Run(DescribeSql(file), {Type::Varchar(), Type::Varchar()}, [&](const Row& row) {
      file.columns.push_back({row[0].text(), TypeForParquet(row[1].text()), row[1].text()});
    });
    return file;
  }

  void WriteParquet(const std::filesystem::path& path, const std::vector<std::string>& names,
                    const plan::PlanPtr& rows, bool compressed) override {
    Run(WriteParquetSql(path, names, AsStored(rows), compressed));
  }

  void CopyTablesTo(Connection& target) override {
    Link& other = dynamic_cast<LocalConnection&>(target).link_;
    link_.Use(
        [&](Handles& from) { other.Use([&](Handles& to) { CopyTables(from.raw(), to.raw()); }); });
  }

  void Interrupt() override { link_.Glance(&Handles::Interrupt); }

  std::optional<double> Progress() override {
    progress_is_watched = true;
    double percent = -1;
    link_.Glance(
        [&](const Handles& handles) { percent = duckdb_query_progress(handles.raw()).percentage; });
    return percent >= 0 ? std::optional(percent / 100) : std::nullopt;
  }

  void Run(const std::string& sql, const std::function<void(duckdb_result&)>& read = {}) {
    link_.Use([&](const Handles& handles) {
      handles.python_statement->Begin();
      const Stopwatch stopwatch;
      OwnedResult result;
      const duckdb_state state = handles.Query(sql, result);
      Trace(sql, stopwatch.Elapsed());
      if (state == DuckDBError) throw ErrorOf(result, withholds_values);
      if (read) read(*result.address());
      if (duckdb_result_error(result.address()) != nullptr) throw ErrorOf(result, withholds_values);
    });
  }

  void Run(const std::string& sql, const std::vector<Type>& types,
           const std::function<void(Row)>& consume) {
    Run(sql, [&](duckdb_result& result) { ReadRows(result, types, consume); });
  }

  // Runs a statement whose result is one number.
  int64_t Count(const std::string& sql) {
    int64_t count = 0;
    Run(sql, {Type::Counter()}, [&](Row row) { count = row[0].int64(); });
    return count;
  }

 private:
  struct ResultTable {
    int64_t rows = 0;
    std::map<std::string, Type> types;  // by field
  };

  // Those of the open transaction, into one table.
  struct Inserts {
    bool any_rows = false;
    bool last_was_empty = false;
  };

  int64_t InsertSelect(const std::string& table, const std::vector<std::string>& fields,
                       const plan::PlanPtr& rows, const SqlWriter::ItemWriter& item = nullptr) {
    FillEmptyRowGroup(table);
    const std::string sql = fmt::format("INSERT INTO {} ({}) {}", table, JoinText(fields, ", "),
                                        SqlWriter().Select(rows, item));
    const int64_t count = IsWorthOneThread(*rows) ? InsertOnOneThread(sql) : Count(sql);
    NoteInsert(table, count);
    return count;
  }

  // A parallel insert of less than a row group writes each row twice.
  bool IsWorthOneThread(const plan::Plan& rows) const {
    if (rows.As<plan::Project>() != nullptr || rows.As<plan::Filter>() != nullptr)
      return IsWorthOneThread(*rows.input());
    const auto* scan = rows.As<plan::PhysicalScan>();
    const auto table = scan != nullptr ? result_tables_.find(scan->table) : result_tables_.end();
    return table != result_tables_.end() && table->second.rows > 1'000 &&
           table->second.rows < 100'000;
  }

  // DuckDB has no other switch for that than RETURNING.
  int64_t InsertOnOneThread(const std::string& sql) {
    idx_t rows = 0;
    Run(sql + " RETURNING true", [&](duckdb_result& result) { rows = duckdb_row_count(&result); });
    return static_cast<int64_t>(rows);
  }

  void NoteInsert(const std::string& table, int64_t rows) {
    Inserts& inserts = written_[table];
    inserts.any_rows |= rows > 0;
    inserts.last_was_empty = rows == 0;
  }

  // In DuckDB 2.0 an insert of no rows can leave an empty row group, and scans then miss the groups
  // that come after it, even in later transactions. A deleted row makes it harmless.
  void FillEmptyRowGroup(const std::string& table) {
    const auto found = written_.find(table);
    if (found == written_.end() || !std::exchange(found->second.last_was_empty, false)) return;
    Run(fmt::format("INSERT INTO {} DEFAULT VALUES", table));
    FIRN_CHECK(Count(fmt::format("DELETE FROM {0} WHERE rowid = (SELECT max(rowid) FROM {0})",
                                 table)) == 1);
  }

  // A scan of a table made from a result reads the types that the result had when it was narrowed.
  plan::PlanPtr AsStored(const plan::PlanPtr& rows) const {
    return plan::RewritePlans(rows, [&](const plan::PlanPtr& part) {
      const auto* scan = part->As<plan::PhysicalScan>();
      const auto table = scan != nullptr ? result_tables_.find(scan->table) : result_tables_.end();
      if (table == result_tables_.end()) return part;
      plan::Plan stored = *part;
      for (size_t i = 0; i < stored.columns.size(); ++i) {
        Type& type = stored.columns[i].type;
        if (type.Is(TypeKind::kNumber)) type = table->second.types.at(scan->fields[i]);
      }
      return plan::WidenedTo(plan::MakePlan(std::move(stored)), part->columns);
    });
  }

  plan::PlanPtr Narrowed(const plan::PlanPtr& rows) const {
    return plan::NarrowNumbers(AsStored(rows));
  }

  std::map<std::string, Inserts> written_;
  std::map<std::string, ResultTable> result_tables_;
  Link link_;
};

class LocalEngine : public Engine {
 public:
  LocalEngine(const LocalOptions& options, Access access)
      : file_(options.file), database_(options, access, [this](duckdb_connection connection) {
          RegisterNativeFunctions(connection, next_row_id_, sequences_);
        }) {}

  std::unique_ptr<Connection> Connect() override {
    return std::make_unique<LocalConnection>(database_);
  }

  bool HasTable(const std::string& table) override {
    bool found = false;
    Link(database_).Use([&](const Handles& handles) {
      Owned<duckdb_table_description, duckdb_table_description_destroy> description;
      found = duckdb_table_description_create(handles.raw(), nullptr, table.c_str(),
                                              description.address()) == DuckDBSuccess;
    });
    return found;
  }

  // One that fails restarts the database and ends all transactions, so the next has to wait.
  void Checkpoint() override {
    constexpr Duration kPause = 5 * kMinute;
    if (age_.Elapsed() < next_checkpoint_) return;
    Link link(database_);
    link.Use([&](const Handles& handles) {
      link.ExpectCheckpoint();
      OwnedResult result;
      if (duckdb_query(handles.raw(), "CHECKPOINT", result.address()) == DuckDBSuccess ||
          duckdb_result_error_type(result.address()) == DUCKDB_ERROR_TRANSACTION) {
        return;
      }
      next_checkpoint_ = age_.Elapsed() + kPause;
      throw ErrorOf(result);
    });
    link.ExpectCheckpoint();  // the next one, so that no commit has to wait for this
  }

  void CopyTo(const std::filesystem::path& file) override {
    LocalConnection connection(database_);
    connection.Run(fmt::format("ATTACH {} AS duplicate", SqlString(file.string())));
    connection.Run(
        fmt::format("COPY FROM DATABASE {} TO duplicate; DETACH duplicate", file_.stem().string()));
  }

  int64_t next_row_id() const override { return next_row_id_; }
  void set_next_row_id(int64_t id) override { next_row_id_ = id; }
  SequenceCounters& sequences() override { return sequences_; }

 private:
  std::filesystem::path file_;
  const Stopwatch age_;
  std::atomic<Duration> next_checkpoint_ = 0;  // the earliest, as an age
  std::atomic<int64_t> next_row_id_ = 1;
  SequenceCounters sequences_;
  Database database_;
};

}  // namespace
}  // namespace duck

std::unique_ptr<Engine> OpenLocalEngine(const LocalOptions& options) {
  return std::make_unique<duck::LocalEngine>(options, duck::Access::kReadWrite);
}

std::unique_ptr<Engine> InspectLocalEngine(const LocalOptions& options) {
  return std::make_unique<duck::LocalEngine>(options, duck::Access::kReadOnly);
}

// The second takes the commits that are made during a checkpoint.
std::vector<std::filesystem::path> LogsOf(const std::filesystem::path& file) {
  return {file.string() + ".wal", file.string() + ".wal.checkpoint",
          duck::SpareBlocks::FileOf(file)};
}

}  // namespace firn::engine
