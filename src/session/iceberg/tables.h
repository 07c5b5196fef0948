#pragma once

#include <string>

#include "refresh/compile.h"
#include "session/ddl/creation.h"

// What CREATE does differently for an Iceberg table.
namespace firn::session {

// Takes the option out of `options`, if it is there.
std::optional<sql::Option> TakeOption(std::string_view name, sql::Options& options);

// For any table that is being defined. If `head` says ICEBERG, this gives it its location, on
// `warehouse` and under `name`, the option CATALOG_TABLE_NAME. Throws if the warehouse is of the
// wrong kind, or if CREATE OR ALTER would move the rows.
void PlaceTable(const sql::CreateHead& head, const std::string& warehouse,
                const std::optional<sql::Option>& name, const Creation& creation,
                catalog::Object& table, StatementContext& context);
// Throws unless the warehouse can refresh the dynamic table.
void RequireFittingWarehouse(const catalog::Object& table, const std::string& warehouse,
                             Position position, const catalog::Catalog& catalog);
// The name of the warehouse that an option gives, which the session must be able to use. Empty
// without the option.
std::string WarehouseOption(const std::optional<sql::Option>& option, StatementContext& context);

// Gives the table the columns that it has on its cluster. Returns what the status should add.
std::string AdoptIcebergColumns(catalog::Object& table, StatementContext& context);
// Makes the table on its cluster, but not in a rehearsal.
void CreateIcebergStorage(const catalog::Object& table, StatementContext& context);

// Throws unless a cluster can compute the query and the frozen predicate.
void RequireClusterCanRefresh(const refresh::Compiled& compiled, Position position,
                              StatementContext& context);

}  // namespace firn::session
