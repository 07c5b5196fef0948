#include "engine/duckdb/blocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "engine/duckdb/errors.h"
#include "engine/duckdb/handle.h"
#include "engine/duckdb/lowering.h"
#include "engine/duckdb/row_reader.h"

namespace firn::engine::duck {
namespace {

std::vector<Value> ColumnOf(const std::string& query, Type type, duckdb_connection connection) {
  OwnedResult result;
  if (duckdb_query(connection, query.c_str(), result.address()) == DuckDBError)
    throw ErrorOf(result);
  std::vector<Value> values;
  ReadRows(*result.address(), {type}, [&](Row row) { values.push_back(std::move(row[0])); });
  return values;
}

bool UsesBlockFrom(int64_t first, duckdb_connection connection) {
  const auto reaches = [&](const std::string& blocks) {
    const auto query = fmt::format("SELECT id FROM ({}) AS b(id) WHERE id >= {}", blocks, first);
    return !ColumnOf(query, Type::Counter(), connection).empty();
  };
  const auto tables =
      ColumnOf("SELECT table_name FROM duckdb_tables()", Type::Varchar(), connection);
  return reaches("SELECT block_id FROM pragma_metadata_info()") ||
         std::ranges::any_of(tables, [&](const Value& table) {
           return reaches(
               fmt::format("SELECT unnest(list_concat([block_id], additional_block_ids)) FROM "
                           "pragma_storage_info({})",
                           SqlString(table.text())));
         });
}

}  // namespace

void RefuseIfCutShort(const std::filesystem::path& file, duckdb_connection connection) {
  std::error_code missing;
  const int64_t bytes =
      static_cast<int64_t>(std::filesystem::file_size(file, missing)) - kHeadersBytes;
  if (missing || bytes % kBlockBytes == 0) return;
  try {
    if (!UsesBlockFrom(bytes / kBlockBytes, connection)) return;
  } catch (const Error& error) {
    throw OpeningError(file.string(), error.cause());
  }
  throw OpeningError(file.string(), "it is damaged: its end is cut off. Restore it from a backup");
}

}  // namespace firn::engine::duck
