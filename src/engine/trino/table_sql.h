#pragma once

#include <string>
#include <vector>

#include "engine/cluster.h"

// The statements that compare and change tables. `table` and `place` are names in SQL.
namespace firn::engine::trino {

// A stored Difference has a row for each distinct value: the columns v0, v1 and so on, and
// `weight`, which says how many copies came or, if it is negative, went.
std::string StoredColumnName(size_t index);
std::string NetChangeSql(const RowChange& change);
// One row: how many came, how many went, and for each column whether a NULL went.
std::string SurveySql(const std::string& place, size_t width);
// A relation with the copies that came, or with those that went.
std::string CopiesSql(const std::string& place, bool came);

std::string MergeSql(const std::string& table, const std::vector<PhysicalColumn>& columns,
                     const std::string& place, const std::vector<bool>& has_null);

std::string NameList(const std::vector<PhysicalColumn>& columns);
std::string ReadColumnSql(const PhysicalColumn& column, std::string_view qualifier = "");

}  // namespace firn::engine::trino
