#include "engine/trino/snapshots.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "engine/trino/values.h"

namespace firn::engine::trino {
namespace {

std::string SummaryCount(std::string_view key) {
  return fmt::format("coalesce(CAST(element_at(summary, '{}') AS bigint), 0)", key);
}

IcebergSnapshot SnapshotIn(const json::Elements& cells) {
  const auto number = [&](size_t i) { return ReadCell(cells.at(i), Type::Counter()).int64(); };
  IcebergSnapshot snapshot{.id = number(0),
                           .parent = number(1),
                           .committed_on = number(2) * kMillisecond,
                           .rows = number(5),
                           .has_delete_files = number(6) > 0,
                           .statement = json::ToText(cells.at(7))};
  // Counts are optional, so only an append that has them is taken to be empty.
  const std::string operation = json::ToText(cells.at(8));
  const bool counted = cells.at(9) == "true";
  if (operation != "replace") {
    snapshot.change = {std::max<int64_t>(number(3), counted ? 0 : 1),
                       operation == "append" ? 0 : std::max<int64_t>(number(4), 1)};
  }
  return snapshot;
}

// Data files never change, and along one line of commits they only lose rows. So a file that has
// as many rows in two snapshots has the same rows. Counting them reads no column.
ChangedRelations InChangedFiles(Client& client, ChangedRelations whole) {
  // Trino takes statements of a million characters, and one may name the files many times.
  constexpr size_t kLongestList = 50'000;
  std::vector<std::string> before;
  std::vector<std::string> after;
  client.Run(fmt::format("SELECT path, sum(old) > 0, sum(new) > 0 FROM ("
                         "SELECT \"$path\" AS path, count(*) AS old, 0 AS new FROM {} GROUP BY 1 "
                         "UNION ALL SELECT \"$path\", 0, count(*) FROM {} GROUP BY 1) "
                         "GROUP BY 1 HAVING sum(old) <> sum(new)",
                         whole.went, whole.came),
             3, [&](const json::Elements& cells) {
               const std::string path = SqlString(json::ToText(cells.at(0)));
               if (cells.at(1) == "true") before.push_back(path);
               if (cells.at(2) == "true") after.push_back(path);
             });
  const std::string old_files = JoinText(before, ", ");
  const std::string new_files = JoinText(after, ", ");
  if (old_files.size() + new_files.size() > kLongestList) return whole;
  const auto only = [](const std::string& rows, const std::string& files) {
    return files.empty() ? "" : fmt::format("{} WHERE \"$path\" IN ({})", rows, files);
  };
  return {only(whole.went, old_files), only(whole.came, new_files)};
}

int64_t CountOf(Client& client, const std::string& relation) {
  int64_t count = 0;
  client.Run("SELECT count(*) FROM " + relation, 1, [&](const json::Elements& cells) {
    count = ReadCell(cells.at(0), Type::Counter()).int64();
  });
  return count;
}

}  // namespace

std::string TableSql(const Client& client, const IcebergName& table, std::string_view suffix) {
  return fmt::format("{}.{}.{}", SqlName(client.options().access.catalog), SqlName(table.schema),
                     SqlName(table.table + std::string(suffix)));
}

std::string SnapshotSql(const Client& client, const IcebergName& table, SnapshotId snapshot) {
  if (snapshot == kNoSnapshot) return "";
  return fmt::format("{} FOR VERSION AS OF BIGINT '{}'", TableSql(client, table), snapshot);
}

SnapshotLog ReadSnapshotLog(Client& client, const IcebergName& table) {
  SnapshotLog log;
  const std::string sql = fmt::format(
      "SELECT snapshot_id, coalesce(parent_id, 0), CAST(to_unixtime(committed_at) * 1000 AS "
      "bigint), {}, {} + {} + {}, {}, {}, coalesce(element_at(summary, 'trino_query_id'), ''), "
      "operation, element_at(summary, 'total-records') IS NOT NULL, "
      "(SELECT max(snapshot_id) FROM {} WHERE name = 'main') FROM {}",
      SummaryCount("added-records"), SummaryCount("deleted-records"),
      SummaryCount("added-position-deletes"), SummaryCount("added-equality-deletes"),
      SummaryCount("total-records"), SummaryCount("total-delete-files"),
      TableSql(client, table, "$refs"), TableSql(client, table, "$snapshots"));
  client.Run(sql, 11, [&](const json::Elements& cells) {
    const IcebergSnapshot snapshot = SnapshotIn(cells);
    log.snapshots[snapshot.id] = snapshot;
    const Value head = ReadCell(cells.at(10), Type::Counter());
    log.head = head.is_null() ? kNoSnapshot : head.int64();
  });
  if (!log.Has(log.head))
    throw client.Failure(table.text() + " changed while its snapshots were being listed");
  return log;
}

ChangedRelations FindChange(Client& client, const IcebergName& table, const SnapshotLog& log,
                            SnapshotId from, SnapshotId to) {
  const ChangeSize size = log.ChangeBetween(from, to);
  if (size.empty()) return {};
  ChangedRelations whole = {SnapshotSql(client, table, from), SnapshotSql(client, table, to)};
  if (from == kNoSnapshot || !log.Between(from, to)) return whole;
  // Trino's list of changes passes over compactions, but fails wherever it meets a delete file.
  const bool has_deletes = std::ranges::any_of(
      log.snapshots, [](const auto& entry) { return entry.second.has_delete_files; });
  if (size.removed > 0 || has_deletes) return InChangedFiles(client, std::move(whole));
  std::string appended =
      fmt::format("TABLE({}.system.table_changes({}, {}, BIGINT '{}', BIGINT '{}'))",
                  SqlName(client.options().access.catalog), SqlString(table.schema),
                  SqlString(table.table), from, to);
  // Trino 434 drops the end of the last file if a batch of splits ends inside it.
  if (CountOf(client, appended) != size.added) return InChangedFiles(client, std::move(whole));
  return {.came = std::move(appended)};
}

}  // namespace firn::engine::trino
