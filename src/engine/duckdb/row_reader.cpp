#include "engine/duckdb/row_reader.h"

#include <utility>

#include "base/error.h"
#include "engine/duckdb/errors.h"
#include "engine/duckdb/handle.h"

namespace firn::engine::duck {
namespace {

// The type of the values in the vector's memory.
duckdb_type StoredType(duckdb_vector vector, Type expected) {
  const Owned<duckdb_logical_type, duckdb_destroy_logical_type> type(
      duckdb_vector_get_column_type(vector));
  const duckdb_type id = duckdb_get_type_id(type.get());
  const bool is_decimal = id == DUCKDB_TYPE_DECIMAL;
  if (expected.Is(TypeKind::kNumber)) {
    FIRN_CHECK((is_decimal ? duckdb_decimal_scale(type.get()) : 0) == expected.scale);
  }
  return is_decimal ? duckdb_decimal_internal_type(type.get()) : id;
}

Value ReadCell(duckdb_type type, void* data, idx_t row) {
  switch (type) {
    case DUCKDB_TYPE_BOOLEAN:
      return static_cast<bool*>(data)[row];
    case DUCKDB_TYPE_SMALLINT:
      return static_cast<int16_t*>(data)[row];
    case DUCKDB_TYPE_INTEGER:
    case DUCKDB_TYPE_DATE:
      return static_cast<int32_t*>(data)[row];
    case DUCKDB_TYPE_BIGINT:
      return static_cast<int64_t*>(data)[row];
    case DUCKDB_TYPE_HUGEINT: {
      const duckdb_hugeint value = static_cast<duckdb_hugeint*>(data)[row];
      return (Int128{value.upper} << 64) | value.lower;
    }
    case DUCKDB_TYPE_DOUBLE:
      return static_cast<double*>(data)[row];
    case DUCKDB_TYPE_VARCHAR:
    case DUCKDB_TYPE_BLOB: {
      duckdb_string_t* text = static_cast<duckdb_string_t*>(data) + row;
      return std::string(duckdb_string_t_data(text), duckdb_string_t_length(*text));
    }
    default:
      FIRN_FAIL("the engine gave a value of an unexpected type");
  }
}

void ReadColumn(duckdb_vector vector, Type type, std::vector<Row>& rows) {
  const duckdb_type stored = StoredType(vector, type);
  void* data = duckdb_vector_get_data(vector);
  uint64_t* validity = duckdb_vector_get_validity(vector);
  for (idx_t i = 0; i < rows.size(); ++i) {
    const bool valid = duckdb_validity_row_is_valid(validity, i);
    rows[i].push_back(valid ? ReadCell(stored, data, i) : Value());
  }
}

}  // namespace

void ReadRows(duckdb_result& result, const std::vector<Type>& types,
              const std::function<void(Row)>& consume) {
  while (true) {
    const Owned<duckdb_data_chunk, duckdb_destroy_data_chunk> chunk(duckdb_fetch_chunk(result));
    if (chunk.get() == nullptr) return;
    std::vector<Row> rows(duckdb_data_chunk_get_size(chunk.get()));
    for (Row& row : rows) row.reserve(types.size());
    for (idx_t column = 0; column < types.size(); ++column) {
      ReadColumn(duckdb_data_chunk_get_vector(chunk.get(), column), types[column], rows);
    }
    for (Row& row : rows) consume(std::move(row));
  }
}

std::vector<Value> FirstColumnOf(const std::string& query, Type type,
                                 duckdb_connection connection) {
  OwnedResult result;
  if (duckdb_query(connection, query.c_str(), result.address()) == DuckDBError)
    throw ErrorOf(result);
  std::vector<Value> values;
  ReadRows(*result.address(), {type}, [&](Row row) { values.push_back(std::move(row[0])); });
  return values;
}

}  // namespace firn::engine::duck
