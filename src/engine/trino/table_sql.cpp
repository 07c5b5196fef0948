#include "engine/trino/table_sql.h"

#include <fmt/core.h>

#include "base/text.h"
#include "engine/trino/client.h"
#include "engine/trino/lowering.h"
#include "engine/trino/select.h"
#include "engine/trino/values.h"

namespace firn::engine::trino {
namespace {

// Each name is followed by a comma.
std::string StoredColumns(size_t width) {
  std::string list;
  for (size_t i = 0; i < width; ++i) list += StoredColumnName(i) + ", ";
  return list;
}

// Repeats each row by its column `copies`. One of Trino's sequences has 10,000 elements at most.
std::string Repeated(const std::string& rows) {
  return fmt::format(
      "(SELECT * FROM ({}) WHERE copies > 0) "
      "CROSS JOIN UNNEST(sequence(0, copies - 1, 100000000)) AS a(done) "
      "CROSS JOIN UNNEST(sequence(done, least(copies - 1, done + 99999999), 10000)) AS b(start) "
      "CROSS JOIN UNNEST(sequence(start, least(copies - 1, start + 9999))) AS c(copy)",
      rows);
}

// Of a row `t` of the table and a row `d` of the difference.
std::string SameValues(const std::vector<PhysicalColumn>& columns,
                       const std::vector<bool>& has_null) {
  Sqls tests;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Sqls held = JoinKeys(ReadColumnSql(columns[i], "t."), columns[i].type, has_null[i]);
    const Sqls given = JoinKeys("d." + StoredColumnName(i), columns[i].type, has_null[i]);
    for (size_t k = 0; k < held.size(); ++k) tests.push_back(held[k] + " = " + given[k]);
  }
  return JoinText(tests, " AND ");
}

}  // namespace

std::string StoredColumnName(size_t index) { return fmt::format("v{}", index); }

std::string NetChangeSql(const RowChange& change) {
  Sqls branches;
  const auto add = [&](const plan::PlanPtr& rows, int weight) {
    if (!rows) return;
    std::string values;
    for (size_t i = 0; i < rows->columns.size(); ++i) {
      const plan::Column& column = rows->columns[i];
      values +=
          fmt::format("{} AS {}, ", SqlCast(ColumnName(column), column.type), StoredColumnName(i));
    }
    branches.push_back(
        fmt::format("SELECT {}{} AS weight FROM ({})", values, weight, SelectSql(rows)));
  };
  add(change.went, -1);
  add(change.came, 1);
  return fmt::format(
      "SELECT {0}sum(weight) AS weight FROM ({1}) GROUP BY {0}() HAVING sum(weight) <> 0",
      StoredColumns((change.went ? change.went : change.came)->columns.size()),
      JoinText(branches, " UNION ALL "));
}

std::string SurveySql(const std::string& place, size_t width) {
  std::string sql =
      "SELECT coalesce(sum(greatest(weight, 0)), 0), coalesce(sum(greatest(-weight, 0)), 0)";
  for (size_t i = 0; i < width; ++i)
    sql += fmt::format(", count_if(weight < 0 AND {} IS NULL) > 0", StoredColumnName(i));
  return sql + " FROM " + place;
}

std::string CopiesSql(const std::string& place, bool came) {
  return Repeated(fmt::format("SELECT *, {}weight AS copies FROM {}", came ? "" : "-", place));
}

// A MERGE cannot tell equal rows apart, so it deletes them all and inserts those that are to stay.
std::string MergeSql(const std::string& table, const std::vector<PhysicalColumn>& columns,
                     const std::string& place, const std::vector<bool>& has_null) {
  Sqls qualified;
  for (size_t i = 0; i < columns.size(); ++i) qualified.push_back("d." + StoredColumnName(i));
  const std::string values = JoinText(qualified, ", ");
  const std::string same = SameValues(columns, has_null);
  const std::string gone = fmt::format("(SELECT * FROM {} WHERE weight < 0) AS d", place);
  const std::string missing = RaiseSql(
      ErrorCode::kStorage, "'another writer has removed rows that this change was to remove'");
  const std::string copies = fmt::format(
      "SELECT {0}, d.weight AS copies FROM {1} AS d WHERE weight > 0 UNION ALL "
      "SELECT {0}, IF(count(t.\"$path\") + d.weight < 0, {2}, count(t.\"$path\") + d.weight) "
      "FROM {3} AS t RIGHT JOIN {4} ON {5} GROUP BY {0}, d.weight",
      values, place, missing, table, gone, same);
  return fmt::format(
      "MERGE INTO {0} AS t USING (SELECT {1}TRUE AS goes FROM {2} UNION ALL "
      "SELECT {1}FALSE FROM {3}) AS d ON d.goes AND {4} "
      "WHEN MATCHED THEN DELETE WHEN NOT MATCHED AND NOT d.goes THEN INSERT ({5}) VALUES ({6})",
      table, StoredColumns(columns.size()), gone, Repeated(copies), same, NameList(columns),
      values);
}

std::string NameList(const std::vector<PhysicalColumn>& columns) {
  Sqls names;
  for (const PhysicalColumn& column : columns) names.push_back(SqlName(column.name));
  return JoinText(names, ", ");
}

std::string ReadColumnSql(const PhysicalColumn& column, std::string_view qualifier) {
  return SqlCast(std::string(qualifier) + SqlName(column.name), column.type);
}

}  // namespace firn::engine::trino
