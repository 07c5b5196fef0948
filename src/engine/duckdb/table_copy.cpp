#include "engine/duckdb/table_copy.h"

#include <fmt/core.h>

#include <utility>

#include "engine/duckdb/errors.h"
#include "engine/duckdb/row_reader.h"

namespace firn::engine::duck {
namespace {

// An open transaction keeps the last rows of each of its tables in memory.
constexpr int64_t kCopiedRowsPerCommit = 100'000;

// Of a statement that gives `width` columns of text.
std::vector<Row> TextRowsOf(duckdb_connection connection, const std::string& sql,
                            size_t width = 0) {
  OwnedResult result;
  if (duckdb_query(connection, sql.c_str(), result.address()) == DuckDBError) throw ErrorOf(result);
  std::vector<Row> rows;
  if (width == 0) return rows;
  ReadRows(*result.address(), std::vector(width, Type::Varchar()),
           [&](Row row) { rows.push_back(std::move(row)); });
  return rows;
}

void RequireAppended(duckdb_state state, duckdb_appender appender) {
  if (state == DuckDBSuccess) return;
  const Owned<duckdb_error_data, duckdb_destroy_error_data> error(
      duckdb_appender_error_data(appender));
  throw TranslateError(duckdb_error_data_error_type(error.get()),
                       duckdb_error_data_message(error.get()));
}

// Returns their number.
int64_t CopyRowsOf(const std::string& table, duckdb_connection from, duckdb_connection to) {
  Owned<duckdb_prepared_statement, duckdb_destroy_prepare> scan;
  if (duckdb_prepare(from, ("FROM " + table).c_str(), scan.address()) == DuckDBError) {
    const std::string_view message = duckdb_prepare_error(scan.get());
    throw TranslateError(ErrorTypeOf(message), message);
  }
  OwnedResult result;
  if (duckdb_execute_prepared_streaming(scan.get(), result.address()) == DuckDBError)
    throw ErrorOf(result);
  Owned<duckdb_appender, duckdb_appender_destroy> appender;
  const duckdb_state created =
      duckdb_appender_create(to, nullptr, table.c_str(), appender.address());
  RequireAppended(created, appender.get());
  int64_t rows = 0;
  while (true) {
    const Owned<duckdb_data_chunk, duckdb_destroy_data_chunk> chunk(
        duckdb_fetch_chunk(*result.address()));
    if (chunk.get() == nullptr) break;
    rows += static_cast<int64_t>(duckdb_data_chunk_get_size(chunk.get()));
    RequireAppended(duckdb_append_data_chunk(appender.get(), chunk.get()), appender.get());
  }
  if (duckdb_result_error(result.address()) != nullptr) throw ErrorOf(result);
  RequireAppended(duckdb_appender_flush(appender.get()), appender.get());
  return rows;
}

void RequireRowCount(const std::string& table, int64_t expected, duckdb_connection connection) {
  const std::vector<Row> count =
      TextRowsOf(connection, "SELECT CAST(count(*) AS VARCHAR) FROM " + table, 1);
  FIRN_CHECK(count.at(0).at(0).text() == std::to_string(expected));
}

// The copy would otherwise keep as much of itself in memory as the original may.
void LimitMemoryOfCopy(duckdb_connection from, duckdb_connection to) {
  constexpr int64_t kMostBytes = int64_t{2} << 30;
  const std::vector<Row> limit = TextRowsOf(
      from,
      fmt::format("SELECT least(parse_formatted_bytes(current_setting('memory_limit')), {}) || 'B'",
                  kMostBytes),
      1);
  TextRowsOf(to, fmt::format("SET memory_limit = '{}'", limit.at(0).at(0).text()));
}

}  // namespace

void CopyTables(duckdb_connection from, duckdb_connection to) {
  LimitMemoryOfCopy(from, to);
  TextRowsOf(to, "BEGIN");
  int64_t uncommitted = 0;
  for (const Row& table :
       TextRowsOf(from, "SELECT table_name, sql FROM duckdb_tables() WHERE NOT temporary", 2)) {
    TextRowsOf(to, table[1].text());
    const int64_t rows = CopyRowsOf(table[0].text(), from, to);
    RequireRowCount(table[0].text(), rows, from);
    uncommitted += rows;
    if (uncommitted < kCopiedRowsPerCommit) continue;
    TextRowsOf(to, "COMMIT; BEGIN");
    uncommitted = 0;
  }
  TextRowsOf(to, "COMMIT; CHECKPOINT");
}

}  // namespace firn::engine::duck
