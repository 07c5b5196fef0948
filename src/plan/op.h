#pragma once

#include <string_view>

// The primitives that rewrites and maintenance rules build or look for. Operands that are compared
// or chosen between have one type, except that NUMBERs and VARCHARs may differ in precision.
// Comparison is of the stored forms.
namespace firn::plan::op {

constexpr std::string_view kAnd = "and";  // any number of operands
constexpr std::string_view kOr = "or";    // any number of operands
constexpr std::string_view kNot = "not";
constexpr std::string_view kIsNull = "is_null";
constexpr std::string_view kEqual = "=";
constexpr std::string_view kNotEqual = "<>";
constexpr std::string_view kLess = "<";
constexpr std::string_view kLessOrEqual = "<=";
constexpr std::string_view kGreater = ">";
constexpr std::string_view kGreaterOrEqual = ">=";
constexpr bool IsOrdering(std::string_view op) {
  return op == kLess || op == kLessOrEqual || op == kGreater || op == kGreaterOrEqual;
}
// These are NULL exactly if an operand is.
constexpr bool IsComparison(std::string_view op) {
  return IsOrdering(op) || op == kEqual || op == kNotEqual;
}
constexpr std::string_view kSame = "same";  // IS NOT DISTINCT FROM
constexpr std::string_view kIn = "in";      // value, candidates...
constexpr std::string_view kCase = "case";  // condition, result, ..., otherwise; lazy
constexpr std::string_view kCoalesce = "coalesce";

// Exact arithmetic on COUNTERs, or on NUMBERs of any precision; an overflow of the result type is
// an error. The result's scale is the operands' larger one, or for kMultiply their sum.
constexpr std::string_view kAdd = "add";
constexpr std::string_view kSubtract = "subtract";
constexpr std::string_view kMultiply = "multiply";

// Gives a value the call's type where that loses nothing: between COUNTER and a NUMBER that holds
// it, or to a wider NUMBER, VARCHAR or timestamp of the same kind.
constexpr std::string_view kWiden = "widen";

// Ends the statement. Operands: the error code as a COUNTER literal, and the message as a VARCHAR.
// Has any type, and is evaluated only when its branch of a kCase is taken.
constexpr std::string_view kFail = "fail";

// Functions of an ARRAY and a lambda, whose parameters are VARIANTs that COUNTER literals number.
// An element that is SQL's NULL is passed, and must be given back, as undefined.
constexpr std::string_view kArrayFilter = "array_filter";        // array, number, condition
constexpr std::string_view kArrayTransform = "array_transform";  // array, number, element
constexpr std::string_view kArrayReduce = "array_reduce";  // array, two numbers, result, start
// Reads a parameter. Operands: its number, and then the columns that the whole function reads, so
// that no rewrite takes it for a constant.
constexpr std::string_view kParameter = "parameter";
// TRUE until its first operand, summed over all rows of the statement, exceeds the second.
constexpr std::string_view kWithinBudget = "within_budget";

// Its operand, or NULL if that fails. The operand is not volatile and holds no subquery.
constexpr std::string_view kTry = "try";

// Its operand, but no engine may move a condition on it below the Project that computes it.
constexpr std::string_view kBarrier = "barrier";

// A COUNTER that no row of the data folder has had before.
constexpr std::string_view kNewRowId = "new_row_id";
// On a cluster, a VARCHAR that tells a row from all others for the length of one statement.
constexpr std::string_view kRowToken = "row_token";
// The next number of a sequence. Operands, all COUNTER literals: its counter, start and increment.
constexpr std::string_view kNextValue = "next_value";

// Asks a user's Python function; see binder/python_calls.h.
constexpr std::string_view kPython = "python";

// Aggregates. Over no rows, all but a count give NULL.
// Their result is converted to the call's type, so a count may be a COUNTER or a
// NUMBER.
constexpr std::string_view kCount = "count";  // of rows without an operand
constexpr std::string_view kRoughCountDistinct = "approx_count_distinct";
constexpr std::string_view kSum = "sum";
constexpr std::string_view kMin = "min";  // of any type, by its stored form
constexpr std::string_view kMax = "max";
constexpr std::string_view kFirst = "first";  // by the call's order; NULL is a value
constexpr std::string_view kListagg = "listagg";
constexpr std::string_view kArrayAgg = "array_agg";

// Window functions.
constexpr std::string_view kRowNumber = "row_number";
constexpr std::string_view kRank = "rank";
constexpr std::string_view kDenseRank = "dense_rank";
constexpr std::string_view kPercentRank = "percent_rank";
constexpr std::string_view kCumeDist = "cume_dist";
constexpr std::string_view kLag = "lag";  // value, offset, default
constexpr std::string_view kFirstValue = "first_value";
constexpr std::string_view kLastValue = "last_value";
constexpr std::string_view kNthValue = "nth_value";

}  // namespace firn::plan::op
