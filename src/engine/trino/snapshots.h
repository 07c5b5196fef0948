#pragma once

#include <string>

#include "engine/trino/client.h"

// Reading the history of Iceberg tables.
namespace firn::engine::trino {

// `suffix` names one of the table's metadata tables.
std::string TableSql(const Client& client, const IcebergName& table, std::string_view suffix = "");
std::string SnapshotSql(const Client& client, const IcebergName& table, SnapshotId snapshot);

SnapshotLog ReadSnapshotLog(Client& client, const IcebergName& table);

// As Cluster::ReadChange, but as relations in SQL, which are empty where there are no rows.
struct ChangedRelations {
  std::string went;
  std::string came;
};
ChangedRelations FindChange(Client& client, const IcebergName& table, const SnapshotLog& log,
                            SnapshotId from, SnapshotId to);

}  // namespace firn::engine::trino
