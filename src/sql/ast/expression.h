#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/type.h"

// The syntax tree of expressions. Names are already case-folded: upper case unless they were
// quoted.
namespace firn::sql {

struct Expr;
struct Query;
using ExprPtr = std::shared_ptr<const Expr>;
using QueryPtr = std::shared_ptr<const Query>;
using Exprs = std::vector<ExprPtr>;

struct Identifier {
  std::string name;
  Position position;
};

// A dotted name, or IDENTIFIER('text' | $variable). plan::ResolveName gives the parts of either.
struct ObjectName {
  std::vector<std::string> parts;  // outermost first; `db..t` has PUBLIC in the middle
  ExprPtr indirect;                // in place of parts: a text Literal or a Variable
  Position position;
  std::optional<std::vector<Type>> signature;  // where DDL names a function or procedure
  std::vector<size_t> table_widths;  // of a data metric function: how those divide into tables
};

struct Literal {
  enum class Kind { kNull, kBoolean, kNumber, kText, kBinary };
  Kind kind = Kind::kNull;
  // TRUE or FALSE; a number as written, without a sign; text with its escapes undone; hex digits.
  std::string text;
};

// Also a bare word that the binder may take for something else: CURRENT_DATE, a date part.
struct ColumnName {
  ObjectName name;
};

// $1, or t.$1.
struct ColumnPosition {
  std::vector<std::string> qualifier;
  int number = 0;
};

// $name, or a bind variable: :name, :1 or ?. The name has no sign, and that of a ? is its number.
struct Variable {
  std::string name;
  bool bound = false;
};

// The keyword DEFAULT as a whole value of VALUES or SET.
struct DefaultValue {};

// `*` or `t.*`, as a select item or an argument. {*} is OBJECT_CONSTRUCT(*).
struct Star {
  struct Replacement {
    ExprPtr expr;
    Identifier column;
  };
  struct Renaming {
    Identifier column;
    Identifier alias;
  };
  std::vector<std::string> qualifier;
  std::optional<std::string> ilike;
  std::vector<Identifier> exclude;
  std::vector<Replacement> replace;
  std::vector<Renaming> rename;
};

struct OrderItem {
  ExprPtr expr;  // a Star for ORDER BY ALL
  bool descending = false;
  std::optional<bool> nulls_first;
};
using OrderItems = std::vector<OrderItem>;

struct FrameBound {
  enum class Kind { kUnboundedPreceding, kPreceding, kCurrentRow, kFollowing, kUnboundedFollowing };
  Kind kind = Kind::kCurrentRow;
  ExprPtr offset;  // for kPreceding and kFollowing
};

struct Frame {
  enum class Unit { kRows, kRange };
  Unit unit = Unit::kRows;
  FrameBound start;
  FrameBound end;  // the current row unless BETWEEN is written
  Position position;
};

struct WindowSpec {
  Exprs partition;
  OrderItems order;
  std::optional<Frame> frame;
  std::optional<Identifier> base;  // the named window that supplies what is missing here
};

struct NamedWindow {
  Identifier name;
  WindowSpec spec;
};

struct NamedArgument {
  Identifier name;
  ExprPtr value;
};

// A function or, under the names that plan/functions/functions.h lists, an operator. The parser
// writes the other forms with those:
//   x IS NOT NULL, NOT IN, NOT LIKE, ...   "NOT" around the plain form
//   x IS DISTINCT FROM y                   NOT(EQUAL_NULL(x, y))
//   x BETWEEN a AND b                      AND(x >= a, x <= b), sharing x
//   x LIKE ANY | ALL (a, b)                "OR" | "AND" of LIKEs, sharing x
//   CASE x WHEN a ...                      "CASE" with conditions x = a; without ELSE, a NULL last
//   v:a.b[0]                               GET(GET(GET(v, 'a'), 'b'), 0)
//   EXTRACT(part FROM x)                   DATE_PART('part', x)
// A chain of ANDs or of ORs is one call.
struct Call {
  std::string name;
  Exprs args;                          // COUNT(*) has one Star
  std::vector<std::string> qualifier;  // the database and schema, if written
  std::vector<NamedArgument> named_args;
  bool distinct = false;
  OrderItems within_group;
  std::optional<bool> ignore_nulls;  // false for RESPECT NULLS
  bool from_last = false;            // NTH_VALUE(...) FROM LAST
  std::optional<WindowSpec> over;
};

// CAST, ::, TRY_CAST, and typed literals such as DATE '2025-01-01'.
struct Cast {
  ExprPtr value;
  Type type;
  bool is_try = false;
};

// INTERVAL '1 day, 2 hours'. The unit of INTERVAL '1' DAY is appended to the text.
struct Interval {
  std::string text;
};

// (a, b): two or more values, as an operand of "=", "<>", "IN" or a kAny subquery.
struct Tuple {
  Exprs values;
};

// x -> body or (x INT, y) -> body, as an argument.
struct Lambda {
  struct Parameter {
    Identifier name;
    std::optional<Type> type;
  };

  std::vector<Parameter> parameters;
  ExprPtr body;
};

struct Subquery {
  enum class Kind { kScalar, kExists, kAny, kAll };  // x IN (query) is x = ANY (query)
  Kind kind = Kind::kScalar;
  QueryPtr query;
  // For kAny and kAll.
  ExprPtr operand;
  std::string comparison;  // "=", "<>", "<", "<=", ">" or ">="
};

struct Expr {
  std::variant<Literal, ColumnName, ColumnPosition, Variable, DefaultValue, Star, Call, Cast,
               Interval, Tuple, Lambda, Subquery>
      node;
  Position position;

  template <typename Node>
  const Node* As() const {
    return std::get_if<Node>(&node);
  }
};

}  // namespace firn::sql
