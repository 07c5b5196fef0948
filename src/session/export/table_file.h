#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "session/export/script.h"

// The rows of a table, out to Parquet and back, without the loss of a bit.
namespace firn::session {

constexpr const char* kExportedTables = "tables";  // the folder
constexpr const char* kImportStage = "@~/firn-import/";

struct TableFile {
  struct Column {
    std::string name;
    std::string reading;  // the SQL that makes a value of its text, if COPY could not
  };
  std::string name;
  std::vector<Column> columns;
};

TableFile WriteTableFile(const catalog::Object& table, const std::filesystem::path& export_folder,
                         StatementContext& context);

// The statements that load the file from kImportStage into `target`, which has the table's columns.
void AddLoading(const TableFile& file, const catalog::Object& table, const std::string& target,
                ExportScript& script);

}  // namespace firn::session
