#include "engine/duckdb/row_writer.h"

#include <fmt/core.h>

#include "base/text.h"
#include "engine/duckdb/errors.h"

namespace firn::engine::duck {
namespace {

using OwnedValue = Owned<duckdb_value, duckdb_destroy_value>;

duckdb_hugeint ToHugeint(Int128 value) {
  return {static_cast<uint64_t>(value), static_cast<int64_t>(value >> 64)};
}

duckdb_value NewValue(Type type, const Value& value) {
  switch (type.kind) {
    case TypeKind::kBoolean:
      return duckdb_create_bool(value.boolean());
    case TypeKind::kFloat:
      return duckdb_create_double(value.real());
    case TypeKind::kNumber:
      return duckdb_create_decimal({static_cast<uint8_t>(type.precision),
                                    static_cast<uint8_t>(type.scale), ToHugeint(value.integer())});
    case TypeKind::kDate:
      return duckdb_create_date({static_cast<int32_t>(value.int64())});
    case TypeKind::kTime:
    case TypeKind::kCounter:
      return duckdb_create_int64(value.int64());
    case TypeKind::kBinary:
      return duckdb_create_blob(reinterpret_cast<const uint8_t*>(value.text().data()),
                                value.text().size());
    default:
      return type.IsTimestamp()
                 ? duckdb_create_hugeint(ToHugeint(value.integer()))
                 : duckdb_create_varchar_length(value.text().data(), value.text().size());
  }
}

// The commonest cells have quicker calls of their own.
duckdb_state AppendCell(duckdb_appender appender, Type type, const Value& value) {
  if (value.is_null()) return duckdb_append_null(appender);
  if (type.Is(TypeKind::kCounter)) return duckdb_append_int64(appender, value.int64());
  if (type.Is(TypeKind::kVarchar) || type.IsSemiStructured())
    return duckdb_append_varchar_length(appender, value.text().data(), value.text().size());
  return duckdb_append_value(appender, OwnedValue(NewValue(type, value)).get());
}

bool AppendRow(duckdb_appender appender, const std::vector<Type>& types, const Row& row) {
  for (size_t i = 0; i < types.size(); ++i) {
    if (AppendCell(appender, types[i], row[i]) == DuckDBError) return false;
  }
  return duckdb_appender_end_row(appender) == DuckDBSuccess;
}

void AppendMany(duckdb_connection connection, const std::string& table,
                const std::vector<Type>& types, const std::vector<Row>& rows) {
  Owned<duckdb_appender, duckdb_appender_destroy> appender;
  bool ok = duckdb_appender_create(connection, nullptr, table.c_str(), appender.address()) ==
            DuckDBSuccess;
  for (const Row& row : rows) ok = ok && AppendRow(appender.get(), types, row);
  if (ok && duckdb_appender_flush(appender.get()) == DuckDBSuccess) return;
  const Owned<duckdb_error_data, duckdb_destroy_error_data> error(
      duckdb_appender_error_data(appender.get()));
  throw TranslateError(duckdb_error_data_error_type(error.get()),
                       duckdb_error_data_message(error.get()));
}

// False if DuckDB refuses a value, as it does text that is not UTF-8.
bool BindRows(duckdb_prepared_statement statement, const std::vector<Type>& types,
              const std::vector<Row>& rows) {
  idx_t parameter = 0;
  for (const Row& row : rows) {
    for (size_t i = 0; i < types.size(); ++i) {
      if (row[i].is_null()) continue;
      const OwnedValue value(NewValue(types[i], row[i]));
      if (value.get() == nullptr ||
          duckdb_bind_value(statement, ++parameter, value.get()) == DuckDBError)
        return false;
    }
  }
  return true;
}

// A NULL parameter has no type, and would have the statement planned again.
std::string InsertSql(const std::string& table, const std::vector<Row>& rows) {
  std::vector<std::string> tuples;
  for (const Row& row : rows) {
    std::vector<std::string> cells;
    for (const Value& value : row) cells.emplace_back(value.is_null() ? "NULL" : "?");
    tuples.push_back("(" + JoinText(cells, ",") + ")");
  }
  return fmt::format("INSERT INTO {} VALUES {}", table, JoinText(tuples, ","));
}

}  // namespace

// An appender parses and plans a statement each time, which is most of the cost of a small commit.
void RowWriter::Append(duckdb_connection connection, const std::string& table,
                       const std::vector<Type>& types, const std::vector<Row>& rows) {
  constexpr size_t kFewCells = 128;
  const size_t cells = rows.size() * types.size();
  duckdb_prepared_statement statement =
      cells > 0 && cells <= kFewCells ? Prepared(connection, InsertSql(table, rows)) : nullptr;
  if (statement == nullptr || !BindRows(statement, types, rows)) {
    AppendMany(connection, table, types, rows);
    return;
  }
  OwnedResult result;
  if (duckdb_execute_prepared(statement, result.address()) == DuckDBError) throw ErrorOf(result);
}

// Null on failure.
duckdb_prepared_statement RowWriter::Prepared(duckdb_connection connection,
                                              const std::string& sql) {
  constexpr size_t kMostStatements = 64;
  if (statements_.size() >= kMostStatements) statements_.clear();
  auto& statement = statements_.try_emplace(sql).first->second;
  if (statement.get() != nullptr ||
      duckdb_prepare(connection, sql.c_str(), statement.address()) == DuckDBSuccess)
    return statement.get();
  statements_.erase(sql);
  return nullptr;
}

}  // namespace firn::engine::duck
