#pragma once

#include <string>
#include <vector>

#include "engine/engine.h"
#include "store/table_state.h"

// How a generation lies in an engine's tables, and how to read any of its versions from them.
namespace firn::store {

// Of a removed row: the version that removed it.
constexpr Field kRemovedIn = {-3, Type::Counter()};

std::string LiveTable(const Generation& generation);
std::string RemovedTable(const Generation& generation);
std::string FieldName(FieldId field);
std::vector<std::string> FieldNames(const std::vector<FieldId>& fields);

// Whether a field of that type starts narrow. The first value that does not fit widens it.
bool StartsNarrow(Type type);
// With the type that it has in the generation's physical tables.
Field AsStored(Field field, const Generation& generation);
Fields AsStored(Fields fields, const Generation& generation);

// The generation's fields, then the row id and the version.
Fields StoredFields(const Generation& generation);

void CreateLiveTable(engine::Connection& connection, const Generation& generation,
                     engine::Lifetime lifetime);
void CreateTables(engine::Connection& connection, const Generation& generation,
                  engine::Lifetime lifetime);
void DropTables(engine::Connection& connection, const Generation& generation);

void DropLiveTables(engine::Connection& connection, const Generation& generation);

// `rows` is a Filter or a semi Join directly over a Scan. Returns how many there were.
int64_t DeleteLive(engine::Connection& connection, const Generation& generation,
                   const plan::PlanPtr& rows);

// Reads the fields of a physical table into new columns.
plan::PlanPtr ScanPhysical(const std::string& table, const Fields& fields);

// The rows of `rows` that have, or with kAnti lack, their `id` in the one column of `ids`.
plan::PlanPtr MatchIds(plan::Join::Kind kind, const plan::PlanPtr& rows, const plan::Column& id,
                       const plan::PlanPtr& ids);

// The fields of a Scan, from all of a generation's live or removed rows.
plan::PlanPtr ReadWhole(const plan::Plan& scan, const Generation& generation, bool removed);

// A plan over physical tables that gives the rows of a Scan.
plan::PlanPtr ReadSlice(const plan::Plan& scan, const TableState& state);

}  // namespace firn::store
