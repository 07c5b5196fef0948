#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "base/secret.h"
#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output/formats.h"
#include "cli/output/graph_drawing.h"
#include "cli/output/streams.h"
#include "load/io/draft_folder.h"
#include "sql/splitter.h"

namespace firn::cli {

// The files of examples/bike_share.
extern const char* const kDemoSources;
extern const char* const kDemoPipeline;
extern const char* const kDemoChange;

namespace {

constexpr const char* kDemoSummary = R"(
  SELECT district, SUM(rides) AS rides, SUM(revenue) AS revenue
  FROM district_days GROUP BY district ORDER BY revenue DESC)";
constexpr const char* kDemoRefreshes = R"(
  SELECT name, refresh_action,
    statistics:numInsertedRows::INT AS inserted, statistics:numDeletedRows::INT AS deleted
  FROM TABLE(information_schema.dynamic_table_refresh_history())
  QUALIFY ROW_NUMBER() OVER (PARTITION BY name ORDER BY data_timestamp DESC) = 1
  ORDER BY refresh_start_time, name)";
constexpr const char* kDemoContents = "SELECT * FROM district_days ORDER BY ride_date, district";

// Returns the seconds that it took.
double RunDemoScript(std::string_view script, Client& client) {
  const Stopwatch stopwatch;
  for (const sql::StatementText& statement : sql::StatementSplitter().Feed(script)) {
    if (Interrupts::Pending()) throw Error(ErrorCode::kCancelled, "the demo was cancelled");
    client.Execute(statement.text);
  }
  return static_cast<double>(stopwatch.Elapsed()) / kSecond;
}

void ShowDemoQuery(std::string_view title, const char* query, Client& client) {
  WriteOutput(
      fmt::format("\n{}\n{}", title, FormatTable(client.Execute(query), client.time_zone())));
}

int RunDemo(int rides) {
  const load::DraftFolder scratch(std::filesystem::temp_directory_path() / NewSecret());
  const std::unique_ptr<Client> client = OpenClient({.store = {.data = scratch.path()}});
  const Interrupts interrupts;
  WriteOutput(fmt::format("Making up {} rides and building four dynamic tables on them\n", rides));
  RunDemoScript(fmt::format("SET rides = {};\n{}{}", rides, kDemoSources, kDemoPipeline), *client);
  WriteOutput("\nThe graph\n" + DrawAsText(NodesOf(client->Perform(session::ReadLineage{}))));
  ShowDemoQuery("Revenue by district", kDemoSummary, *client);

  WriteOutput("\nAdding 1,000 rides, correcting 100, deleting 100, and refreshing\n");
  RunDemoScript(kDemoChange, *client);
  const double refresh = RunDemoScript("ALTER DYNAMIC TABLE district_days REFRESH;\n", *client);
  const std::vector<Row> refreshed = client->Execute(kDemoContents).rows;
  ShowDemoQuery("What the refresh did", kDemoRefreshes, *client);
  ShowDemoQuery("Revenue by district", kDemoSummary, *client);

  const double rebuild = RunDemoScript(kDemoPipeline, *client);
  const bool same = client->Execute(kDemoContents).rows == refreshed;
  WriteOutput(fmt::format("\nRefresh {:8.3f} s\nRebuild {:8.3f} s, {:.1f} times as long\n{}\n",
                          refresh, rebuild, rebuild / refresh,
                          same ? "Both give the same rows." : "THE ROWS DIFFER."));
  return same ? 0 : 1;
}

}  // namespace

void AddDemoCommand(Command& root) {
  auto rides = std::make_shared<std::optional<std::string>>();
  Command command = root.AddSubcommand(
      "demo", "Build a pipeline in a temporary folder, and time a refresh beside a rebuild");
  command.AddOption({"--rides", "N", "The rows to make up (default: 1000000)"}, *rides);
  command.OnRun([rides] {
    constexpr int kFewest = 1000;
    constexpr int kMost = 1'000'000'000;
    return RunDemo(ParseCount("--rides", rides->value_or("1000000"), kFewest, kMost));
  });
}

}  // namespace firn::cli
