#include "engine/duckdb/file_sql.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <map>

#include "base/text.h"
#include "engine/duckdb/lowering.h"
#include "engine/duckdb/native/families.h"
#include "engine/duckdb/sql_writer.h"

namespace firn::engine::duck {
namespace {

// DuckDB takes a path for a pattern, and its name=value folders for columns.
std::string ExactlyThisFile(const std::filesystem::path& path) {
  std::string pattern;
  for (const char c : path.string()) {
    pattern += c == '*' || c == '?' || c == '[' ? fmt::format("[{}]", c) : std::string(1, c);
  }
  return Quoted(pattern, '\'') + ", hive_partitioning = false";
}

std::string ParquetReader(const ParquetFile& file) {
  return fmt::format("read_parquet({}, binary_as_string = {})", ExactlyThisFile(file.path),
                     file.binary_as_text);
}

std::string NanosecondsOf(const std::string& timestamp) {
  return fmt::format("CAST(epoch_us({}) AS HUGEINT) * 1000", timestamp);
}

// DuckDB reads the types of at most 64 bits with parsers of their own.
std::string CsvType(Type type) {
  constexpr int kWordDigits = 18;
  if (type.IsTimestamp()) return "TIMESTAMP";
  const bool is_word =
      type.Is(TypeKind::kNumber) && type.scale == 0 && type.precision <= kWordDigits;
  return is_word ? "BIGINT" : SqlType(type);
}

std::string StoredForm(const ParquetColumn& column, const std::string& value) {
  const Type type = column.type;
  if (type.IsSemiStructured()) {
    return fmt::format("{}(CAST(to_json({}) AS VARCHAR))", NativeName("try_parse_json"), value);
  }
  const bool has_nanoseconds = column.engine_type.ends_with("_NS");
  if (type.IsTimestamp() && !has_nanoseconds) return NanosecondsOf(value);
  const bool is_temporal = type.IsTimestamp() || type.Is(TypeKind::kTime);
  return fmt::format("CAST({} AS {})", is_temporal ? "epoch_ns(" + value + ")" : value,
                     SqlType(type));
}

std::string ParquetForm(Type type, const std::string& value) {
  if (type.Is(TypeKind::kTime))
    return fmt::format("TIME '00:00' + to_microseconds({} // 1000)", value);
  if (type.IsSemiStructured()) return fmt::format("{}({})", NativeName("standard_json"), value);
  if (!type.IsTimestamp()) return value;
  return fmt::format(
      "make_timestamp{1}(CAST(({0} - ({0} % 1000 + 1000) % 1000) // 1000 AS BIGINT))", value,
      type.Is(TypeKind::kTimestampNtz) ? "" : "tz");
}

}  // namespace

std::string SelectFrom(const CsvFile& file) {
  std::vector<std::string> items;
  std::vector<std::string> columns;
  for (const Type type : file.types) {
    const std::string name = fmt::format("c{}", items.size());
    columns.push_back(fmt::format("'{}': '{}'", name, CsvType(type)));
    const std::string value = type.IsTimestamp()
                                  ? NanosecondsOf(name)
                                  : fmt::format("CAST({} AS {})", name, SqlType(type));
    items.push_back(value + " AS " + name);
  }
  std::vector<std::string> nulls;
  for (const std::string& null : file.null_texts) nulls.push_back(Quoted(null, '\''));
  const std::string quote = Quoted(std::string(file.quote != 0 ? 1 : 0, file.quote), '\'');
  return fmt::format(
      "SELECT {} FROM read_csv({}, auto_detect = false, header = false, compression = 'none', "
      "columns = {{{}}}, delim = '{}', quote = {}, escape = {}, new_line = '{}', skip = {}, "
      "nullstr = [{}], allow_quoted_nulls = {}, parallel = {})",
      JoinText(items, ", "), ExactlyThisFile(file.path), JoinText(columns, ", "), file.delimiter,
      quote, quote, file.crlf ? "\\r\\n" : "\\n", file.skipped_lines, JoinText(nulls, ", "),
      file.enclosed_nulls, !file.multi_line);
}

std::string SelectFrom(const ParquetFile& file) {
  std::vector<std::string> items;
  std::vector<std::string> names;
  for (const ParquetColumn& column : file.columns) {
    const std::string& name = names.emplace_back(fmt::format("p{}", items.size()));
    items.push_back(fmt::format("{} AS c{}", StoredForm(column, name), items.size()));
  }
  return fmt::format("SELECT {}, row_number() OVER () AS c{} FROM {} AS parquet({})",
                     JoinText(items, ", "), items.size(), ParquetReader(file),
                     JoinText(names, ", "));
}

std::string DescribeSql(const ParquetFile& file) {
  return fmt::format("SELECT column_name, column_type FROM (DESCRIBE FROM {})",
                     ParquetReader(file));
}

std::string CountSql(const ParquetFile& file) {
  return "SELECT count(*) FROM " + ParquetReader(file);
}

Type TypeForParquet(const std::string& engine_type) {
  static const std::map<std::string, Type> kScalars = {
      {"BOOLEAN", Type::Boolean()}, {"FLOAT", Type::Float()},      {"DOUBLE", Type::Float()},
      {"BLOB", Type::Binary()},     {"DATE", Type::Date()},        {"VARCHAR", Type::Varchar()},
      {"UUID", Type::Varchar()},    {"INTERVAL", Type::Varchar()}, {"\"NULL\"", Type::Varchar()}};
  int precision = 0;
  int scale = 0;
  if (kScalars.contains(engine_type)) return kScalars.at(engine_type);
  if (RE2::FullMatch(engine_type, R"(DECIMAL\((\d+),(\d+)\))", &precision, &scale)) {
    return Type::Number(precision, scale);
  }
  if (RE2::FullMatch(engine_type, "U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)"))
    return Type::Number();
  if (RE2::FullMatch(engine_type, "TIMESTAMP(_[A-Z]+)?")) return Type::TimestampNtz();
  if (RE2::FullMatch(engine_type, "TIMESTAMP[A-Z_ ]+")) return Type::TimestampLtz();
  return RE2::FullMatch(engine_type, "TIME[A-Z_ ]*") ? Type::Time() : Type::Variant();
}

std::string WriteParquetSql(const std::filesystem::path& path,
                            const std::vector<std::string>& names, const plan::PlanPtr& rows,
                            bool compressed) {
  const auto field = [](size_t i) { return fmt::format("c{}", i); };
  const auto named = [&](size_t i, const std::string& sql) { return sql + " AS " + field(i); };
  std::vector<std::string> items;
  for (size_t i = 0; i < names.size(); ++i)
    items.push_back(ParquetForm(rows->columns[i].type, field(i)) + " AS " + Quoted(names[i], '"'));
  return fmt::format(
      "COPY (SELECT {} FROM ({})) TO {} (FORMAT parquet, COMPRESSION {}, USE_TMP_FILE false)",
      JoinText(items, ", "), SqlWriter().Select(rows, named), Quoted(path.string(), '\''),
      compressed ? "snappy" : "uncompressed");
}

}  // namespace firn::engine::duck
