#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"
#include "plan/plan.h"

namespace firn::store {

using plan::FieldId;
using plan::TableId;
using plan::Version;

struct Field {
  FieldId id = 0;
  Type type;

  bool operator==(const Field&) const = default;
};
using Fields = std::vector<Field>;

constexpr Field kRowId = {plan::kRowIdField, Type::Counter()};
constexpr Field kVersion = {plan::kVersionField, Type::Counter()};

Fields FieldsOf(const catalog::Table& table);
std::vector<FieldId> IdsOf(const Fields& fields);
// Reads the fields into new columns.
plan::PlanPtr MakeScan(TableId table, const Fields& fields, plan::Slice slice = {});

// A physical table of live rows that takes no new ones, and lacks the fields added since.
struct SealedPart {
  std::string table;
  Fields fields;
};

// A pair of physical tables, of live and of removed rows, that holds a table's versions from
// `first_version` until the next generation starts.
struct Generation {
  int64_t id = 0;
  Version first_version = 0;
  Fields fields;
  int64_t rewrites = 0;            // each puts the live rows in a new physical table
  int64_t removed_before = 0;      // the table's total_removed when that one was made
  std::vector<SealedPart> sealed;  // hold further live rows, until the next rewrite
  std::vector<FieldId> narrow;     // NUMBERs that are kept in 64 bits, as all their values fit
};

// A place in a table's history. The totals tell the size of the change between two marks.
struct Mark {
  Version version = 0;
  int64_t total_added = 0;
  int64_t total_removed = 0;
  // Of an Iceberg table. A dynamic one's head has the snapshot that its last refresh left; others'
  // heads count only Firn's own writes.
  int64_t snapshot = 0;

  // What a scan of this place names.
  Version scanned() const { return snapshot != 0 ? snapshot : version; }
  int64_t rows() const { return total_added - total_removed; }
  bool operator==(const Mark&) const = default;
};

// The rows of a table that has no generations. The columns are those that it has on its cluster.
struct IcebergStorage {
  catalog::IcebergLocation location;
  std::vector<catalog::TableColumn> columns;
};

// Whether the two have the same fields, names and types.
bool HaveSameShape(const std::vector<catalog::TableColumn>& a,
                   const std::vector<catalog::TableColumn>& b);

struct TableState {
  Mark head;
  Version oldest_version = 0;           // earlier ones have been cleaned up
  std::vector<Generation> generations;  // oldest first
  int64_t oldest_commit = 0;            // the journal may forget what came before it
  Instant superseded_on = 0;            // when the version after the oldest was made, if one was
  Instant written_on = 0;               // when the head was written, a little before its commit

  // If a refresh made the head: the data timestamp up to which the version before it held.
  std::optional<Instant> previous_until;

  std::optional<IcebergStorage> iceberg;

  // These throw for an Iceberg table, and so stop whatever works only on local rows.
  const Generation& current() const;
  const Generation& GenerationAt(Version version) const;
};

// How far a stream has been read.
struct StreamOffset {
  Version version = 0;
  Instant time = 0;           // a moment at which the table had that version
  bool initial_rows = false;  // the stream gives the rows of that version until it is consumed
};

}  // namespace firn::store
