#include <fmt/core.h>

#include <utility>

#include "base/text.h"
#include "engine/cluster.h"
#include "engine/trino/client.h"
#include "engine/trino/lowering.h"
#include "engine/trino/select.h"
#include "engine/trino/snapshots.h"
#include "engine/trino/table_sql.h"
#include "engine/trino/values.h"
#include "plan/build.h"

namespace firn::engine {
namespace trino {
namespace {

class TrinoCluster : public Cluster {
 public:
  explicit TrinoCluster(ClusterOptions options) : client_(std::move(options)) {}

  void Query(const plan::PlanPtr& plan, const std::function<void(Row)>& consume) override {
    Sqls items;
    for (const plan::Column& column : plan->columns)
      items.push_back(ForReading(ColumnName(column), column.type));
    if (items.empty()) items.emplace_back("TRUE");
    client_.Run(fmt::format("SELECT {} FROM ({})", JoinText(items, ", "), SelectSql(plan)),
                items.size(), [&](const json::Elements& cells) {
                  Row row;
                  for (const plan::Column& column : plan->columns)
                    row.push_back(ReadCell(cells.at(row.size()), column.type));
                  consume(std::move(row));
                });
  }

  std::vector<PhysicalColumn> Describe(const IcebergName& table) override {
    std::vector<PhysicalColumn> columns;
    client_.Run("DESCRIBE " + Name(table), 2, [&](const json::Elements& cells) {
      columns.push_back(
          {AsciiUpper(json::ToText(cells.at(0))), TypeNamed(json::ToText(cells.at(1)))});
    });
    return columns;
  }

  SnapshotLog Snapshots(const IcebergName& table) override {
    return ReadSnapshotLog(client_, table);
  }

  plan::PlanPtr Read(const IcebergTable& table, std::optional<SnapshotId> snapshot) override {
    if (!snapshot) return Scan(Name(table.name), table.columns);
    return Scan(SnapshotSql(client_, table.name, *snapshot), table.columns);
  }

  RowChange ReadChange(const IcebergTable& table, const SnapshotLog& log, SnapshotId from,
                       SnapshotId to) override {
    const auto [went, came] = FindChange(client_, table.name, log, from, to);
    return {went.empty() ? nullptr : Scan(went, table.columns),
            came.empty() ? nullptr : Scan(came, table.columns)};
  }

  void Create(const IcebergTable& table) override {
    const std::string schema = SqlName(table.name.schema);
    const auto is_it = fmt::format(
        "SELECT 1 FROM {}.information_schema.schemata "
        "WHERE schema_name = {}",
        Catalog(), SqlString(table.name.schema));
    // Asked first, since IF NOT EXISTS takes the right to create one.
    if (FirstColumn(is_it).empty())
      client_.Run(fmt::format("CREATE SCHEMA IF NOT EXISTS {}.{}", Catalog(), schema));
    Sqls columns;
    for (const PhysicalColumn& column : table.columns)
      columns.push_back(SqlName(column.name) + " " + SqlType(column.type));
    client_.Run(fmt::format("CREATE TABLE {} ({})", Name(table.name), JoinText(columns, ", ")));
  }

  void Drop(const IcebergName& table) override {
    client_.Run("DROP TABLE IF EXISTS " + Name(table));
  }

  std::vector<std::string> TablesIn(const std::string& schema) override {
    return FirstColumn(fmt::format("SHOW TABLES FROM {}.{}", Catalog(), SqlName(schema)));
  }

  Written Replace(const IcebergTable& table, const plan::PlanPtr& rows) override {
    return client_.Run(
        fmt::format("CREATE OR REPLACE TABLE {} AS {}", Name(table.name), AsColumns(table, rows)));
  }

  Written Insert(const IcebergTable& table, const plan::PlanPtr& rows) override {
    return client_.Run(fmt::format("INSERT INTO {} ({}) {}", Name(table.name),
                                   NameList(table.columns), AsColumns(table, rows)));
  }

  void Clear(const IcebergName& table) override { client_.Run("DELETE FROM " + Name(table)); }

  Difference Subtract(const RowChange& change, const IcebergName& place) override {
    Difference difference{place};
    const std::string name = Name(place);
    const std::string net = NetChangeSql(change);
    if (client_.Run(fmt::format("CREATE OR REPLACE TABLE {} AS {}", name, net)).rows == 0)
      return difference;
    std::vector<PhysicalColumn> columns;
    for (const plan::Column& column : (change.went ? change.went : change.came)->columns)
      columns.push_back({StoredColumnName(columns.size()), column.type});
    client_.Run(SurveySql(name, columns.size()), columns.size() + 2,
                [&](const json::Elements& cells) {
                  difference.size = {ReadCell(cells.at(0), Type::Counter()).int64(),
                                     ReadCell(cells.at(1), Type::Counter()).int64()};
                  for (size_t i = 2; i < cells.size(); ++i)
                    difference.has_null.push_back(cells[i] == "true");
                });
    if (difference.size.removed > 0) difference.rows.went = Scan(CopiesSql(name, false), columns);
    if (difference.size.added > 0) difference.rows.came = Scan(CopiesSql(name, true), columns);
    return difference;
  }

  Written Apply(const IcebergTable& table, const Difference& difference) override {
    // An append costs its readers the least.
    if (!difference.rows.went) return Insert(table, difference.rows.came);
    return client_.Run(
        MergeSql(Name(table.name), table.columns, Name(difference.place), difference.has_null));
  }

  void StopStrays() override {
    const std::string running = fmt::format(
        "SELECT query_id FROM system.runtime.queries WHERE source = {} AND state NOT IN "
        "('FINISHED', 'FAILED') AND regexp_like(query, '^(MERGE|INSERT|DELETE|CREATE|DROP) ')",
        SqlString(client_.source()));
    for (const std::string& id : FirstColumn(running)) {
      try {
        client_.Run(fmt::format("CALL system.runtime.kill_query({}, 'Firn has given it up')",
                                SqlString(id)));
      } catch (const Error&) {
        if (std::ranges::count(FirstColumn(running), id) > 0) throw;
      }
    }
  }

 private:
  std::string Catalog() const { return SqlName(client_.options().access.catalog); }
  std::string Name(const IcebergName& table) const { return TableSql(client_, table); }

  std::vector<std::string> FirstColumn(const std::string& sql) {
    std::vector<std::string> texts;
    client_.Run(sql, 1,
                [&](const json::Elements& cells) { texts.push_back(json::ToText(cells.at(0))); });
    return texts;
  }

  // An empty `relation` has no rows.
  plan::PlanPtr Scan(const std::string& relation,
                     const std::vector<PhysicalColumn>& columns) const {
    plan::PhysicalScan scan{.table = relation, .warehouse = client_.options().warehouse};
    plan::Columns outputs;
    for (const PhysicalColumn& column : columns) {
      scan.fields.push_back(ReadColumnSql(column));
      outputs.push_back(plan::NewColumn(column.type));
    }
    if (relation.empty()) return plan::MakeValues(std::move(outputs), {});
    return plan::MakePlan({std::move(scan), {}, std::move(outputs)});
  }

  static std::string AsColumns(const IcebergTable& table, const plan::PlanPtr& rows) {
    Sqls items;
    for (const PhysicalColumn& column : table.columns) {
      items.push_back(SqlCast(ColumnName(rows->columns.at(items.size())), column.type) + " AS " +
                      SqlName(column.name));
    }
    return fmt::format("SELECT {} FROM ({})", JoinText(items, ", "), SelectSql(rows));
  }

  Client client_;
};

}  // namespace
}  // namespace trino

std::unique_ptr<Cluster> ConnectToCluster(ClusterOptions options) {
  return std::make_unique<trino::TrinoCluster>(std::move(options));
}

}  // namespace firn::engine
