#include "cli/dcm/project_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/error.h"
#include "project/source/files_json.h"

namespace firn::cli {
namespace {

namespace fs = std::filesystem;

void WriteTextFile(const fs::path& path, std::string_view text) {
  fs::create_directories(path.parent_path());
  std::ofstream out(path, std::ios::binary);
  if (!(out << text << std::flush))
    throw Error(ErrorCode::kStorage, "cannot write " + path.string());
}

project::Files StarterFiles() {
  return {{"manifest.yml", R"(manifest_version: 2
type: DCM_PROJECT
default_target: DEV

targets:
  DEV:
    project_name: MAIN.PUBLIC.STARTER_DEV
    project_owner: ACCOUNTADMIN
    templating_config: DEV
  PROD:
    project_name: MAIN.PUBLIC.STARTER_PROD
    project_owner: ACCOUNTADMIN
    templating_config: PROD

templating:
  defaults:
    lag: 1 hour
  configurations:
    DEV:
      db: STARTER_DEV
    PROD:
      db: STARTER
      lag: 1 minute
)"},
          {"sources/definitions/pipeline.sql", R"(DEFINE DATABASE {{ db }};
DEFINE SCHEMA {{ db }}.sales;

DEFINE TABLE {{ db }}.sales.orders (
    id INT,
    ordered_on DATE,
    amount NUMBER(10, 2)
);

DEFINE DYNAMIC TABLE {{ db }}.sales.daily_totals
    TARGET_LAG = '{{ lag }}'
    WAREHOUSE = compute_wh
AS
SELECT ordered_on, COUNT(*) AS orders, SUM(amount) AS total
FROM {{ db }}.sales.orders
GROUP BY ordered_on;

ATTACH DATA METRIC FUNCTION snowflake.core.null_count
    TO TABLE {{ db }}.sales.orders ON (amount)
    EXPECTATION every_order_has_an_amount (VALUE = 0);
)"},
          {"sources/definitions/access.sql", R"(DEFINE ROLE {{ db }}_reader;

GRANT USAGE ON DATABASE {{ db }} TO ROLE {{ db }}_reader;
GRANT USAGE ON SCHEMA {{ db }}.sales TO ROLE {{ db }}_reader;
GRANT SELECT ON ALL DYNAMIC TABLES IN SCHEMA {{ db }}.sales TO ROLE {{ db }}_reader;
)"}};
}

}  // namespace

std::vector<std::string> WriteStarterProject(const fs::path& folder) {
  project::Files files = StarterFiles();
  for (const auto& [path, text] : files) {
    if (!fs::exists(fs::symlink_status(folder / path))) continue;
    throw Error(ErrorCode::kAlreadyExists,
                fmt::format("{} already exists", (folder / path).string()));
  }
  if (!fs::exists(fs::symlink_status(folder / ".gitignore")))
    files[".gitignore"] = "/out/\n/firn-data/\n";
  std::vector<std::string> written;
  for (const auto& [path, text] : files) {
    WriteTextFile(folder / path, text);
    written.push_back((folder / path).lexically_normal().string());
  }
  return written;
}

OutputFolder::OutputFolder(const fs::path& parent, bool is_project) : path_(parent / "out") {
  fs::remove_all(is_project ? path_ : path_ / "rendered");
}

void OutputFolder::Save(std::string_view command, std::string_view result, Node rendered) const {
  WriteTextFile(path_ / fmt::format("{}_result.json", command), result);
  if (rendered.missing()) return;
  for (const auto& [name, text] : project::FilesFromJson(rendered.json(), "the rendered files")) {
    const fs::path path = name;
    if (path.is_absolute() || std::ranges::count(path, "..") > 0)
      throw Error(ErrorCode::kInvalidValue, fmt::format("the path {} leaves out/", name));
    WriteTextFile(path_ / "rendered" / path, text);
  }
}

}  // namespace firn::cli
