#include <fmt/core.h>

#include "base/text.h"
#include "cli/dcm/reports.h"
#include "cli/output/formats.h"

namespace firn::cli {
namespace {

std::string WithSummary(const session::Result& table, const std::string& summary, Markup markup) {
  if (table.rows.empty()) return summary + "\n";
  const auto format = markup == Markup::kMarkdown ? FormatMarkdown : FormatTable;
  return format(table, TimeZone::Named("UTC")) + "\n" + summary + "\n";
}

}  // namespace

std::string RefreshReport(Node document, Markup markup) {
  session::Result table{{{"status", Type::Varchar()},
                         {"table", Type::Varchar()},
                         {"action", Type::Varchar()},
                         {"inserted", Type::Number()},
                         {"deleted", Type::Number()}}};
  size_t refreshed = 0;
  for (const Node entry : document["dts_refresh_result"]["refreshed_tables"].items()) {
    const int64_t inserted = entry["statistics"]["inserted_rows"].number();
    const int64_t deleted = entry["statistics"]["deleted_rows"].number();
    const bool changed = inserted > 0 || deleted > 0;
    refreshed += changed ? 1 : 0;
    table.rows.push_back({changed ? "REFRESHED" : "UP-TO-DATE", entry["table_name"].text(),
                          entry["refresh_action"].text(), inserted, deleted});
  }
  return WithSummary(
      table, fmt::format("{} refreshed, {} up to date.", refreshed, table.rows.size() - refreshed),
      markup);
}

std::string TestReport(Node document, Markup markup) {
  session::Result table;
  for (const char* name : {"status", "table", "expectation", "metric", "condition", "value"})
    table.columns.push_back({name, Type::Varchar()});
  size_t failed = 0;
  size_t undecided = 0;
  for (const Node entry : document["expectations"].items()) {
    const Node violated = entry["expectation_violated"];
    const bool fails = violated.text() == "true";
    failed += fails ? 1 : 0;
    undecided += violated.missing() ? 1 : 0;
    std::vector<std::string> columns;
    for (const Node column : entry["column_names"].items()) columns.push_back(column.text());
    table.rows.push_back(
        {fails                ? "FAIL"
         : violated.missing() ? "UNDECIDED"
                              : "PASS",
         entry["table_name"].text(), entry["expectation_name"].text(),
         fmt::format("{}({})", entry["metric_name"].text(), JoinText(columns, ", ")),
         entry["expectation_expression"].text(),
         entry["value"].missing() ? Value() : Value(entry["value"].text())});
  }
  return WithSummary(
      table,
      fmt::format("{} passed, {} failed{}.", table.rows.size() - failed - undecided, failed,
                  undecided > 0 ? fmt::format(", {} undecided (NULL)", undecided) : ""),
      markup);
}

}  // namespace firn::cli
