#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "catalog/object.h"
#include "plan/expr.h"

// Logical plans: immutable trees of a few operators over bags of rows. DISTINCT, UNION, EXCEPT,
// INTERSECT and grouping sets are written with Aggregate and UnionAll. No operator gives one column
// id twice, and the two sides of a join share none.
namespace firn::plan {

using TableId = catalog::ObjectId;
using FieldId = catalog::FieldId;

// Counts the commits that changed one table. In a scan of an Iceberg table it is a snapshot's id.
using Version = int64_t;

// Hidden COUNTER fields of every versioned table.
constexpr FieldId kRowIdField = -1;    // unique; an update keeps it
constexpr FieldId kVersionField = -2;  // the version that wrote the row

// Which rows of a versioned table a scan reads.
struct Slice {
  enum class Kind {
    kCurrent,
    kAsOf,      // at `to`
    kAdded,     // there at `to`, and written after `from`
    kRemoved,   // there at `from`, and removed or rewritten by `to`
    kInserted,  // first written after `from` and by `to`, as they were then, even if gone since
  };
  Kind kind = Kind::kCurrent;
  Version from = 0;
  Version to = 0;
};

// A versioned table. The store turns it into PhysicalScans.
struct Scan {
  TableId table = 0;
  std::vector<FieldId> fields;  // one for each column
  Slice slice;
};

// One of an engine's own tables. The names are made by Firn or by that engine, never by users.
struct PhysicalScan {
  std::string table;
  std::vector<std::string> fields;  // one for each column
  std::string warehouse;            // whose cluster has the table; empty for the local engine
};

// Any number of rows, of any number of columns.
struct Values {
  std::vector<Exprs> rows;
};

// `count` rows, numbered from 0 in the one COUNTER column.
struct Generator {
  int64_t count = 0;
};

struct Filter {
  ExprPtr condition;
};

// A column that is passed on unchanged may keep its id.
struct Project {
  Exprs exprs;  // one for each column
};

// Gives the left input's columns and then, except for kSemi and kAnti, the right one's.
struct Join {
  enum class Kind { kInner, kLeft, kRight, kFull, kSemi, kAnti };
  Kind kind = Kind::kInner;
  ExprPtr condition;
  bool lateral = false;  // the right input reads columns of the left
};

// Gives the keys, which are input columns, and then a column for each call. Without keys it gives
// exactly one row.
struct Aggregate {
  Columns keys;
  Exprs calls;
};

// Gives the input's columns and then one for each call.
struct Window {
  Exprs calls;
};

// The order holds through Filters and Projects above it, as far as the result.
struct Sort {
  SortKeys keys;
  std::optional<int64_t> limit;
  int64_t offset = 0;
  bool is_default_limit = false;  // nobody asked for it, so Filters above apply first

  bool cuts() const { return limit.has_value() || offset > 0; }
};

// The inputs' columns match by position and have the union's types.
struct UnionAll {};

// Repeats each input row for each element of a semi-structured value. Gives the input's columns
// and then one for each part.
struct Flatten {
  enum class Mode { kBoth, kObject, kArray };
  // kKey and kPath are VARCHAR, kIndex NUMBER(38,0), kValue and kThis VARIANT. kOrdinal is a
  // COUNTER that tells the elements of one input row apart, and is never NULL.
  enum class Part { kKey, kPath, kIndex, kValue, kThis, kOrdinal };
  ExprPtr value;
  std::string path;  // of the part of `value` to expand
  bool outer = false;
  bool recursive = false;
  Mode mode = Mode::kBoth;
  std::vector<Part> parts;
};

// A recursive CTE: the first input, then the second again and again until it gives no row. The
// second reads the previous round through a PreviousRound with the same id.
struct Recursion {
  int64_t id = 0;
  std::string name;
  Position position;
};

struct PreviousRound {
  int64_t id = 0;
};

struct Plan {
  std::variant<Scan, PhysicalScan, Values, Generator, Filter, Project, Join, Aggregate, Window,
               Sort, UnionAll, Flatten, Recursion, PreviousRound>
      node;
  std::vector<PlanPtr> inputs;
  Columns columns;

  template <typename Node>
  const Node* As() const {
    return std::get_if<Node>(&node);
  }
  const PlanPtr& input() const { return inputs.front(); }
};

PlanPtr MakePlan(Plan plan);

}  // namespace firn::plan
