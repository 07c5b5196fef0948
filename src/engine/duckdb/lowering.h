#pragma once

#include <string>
#include <vector>

#include "plan/plan.h"

// DuckDB's spelling of types, values and primitives. Every result is safe to use as an operand,
// and has exactly the SqlType of the expression that it stands for.
namespace firn::engine::duck {

// NUMBER is DECIMAL, FLOAT is DOUBLE, BINARY is BLOB, TIME and COUNTER are BIGINT, timestamps are
// HUGEINT, and semi-structured values and the NULL type are VARCHAR.
std::string SqlType(Type type);
std::string SqlString(std::string_view text);
std::string SqlLiteral(Type type, const Value& value);

// `args` holds the SQL of the call's operands.
std::string LowerCall(const plan::Call& call, Type type, const std::vector<std::string>& args);

// A NUMBER as one of `type`, which has the same scale. If it does not fit, it becomes 0 and raises
// the OverflowFlag with that id.
std::string LowerFitting(const std::string& value, Type type, int64_t flag);

// The SQL of the parts of an aggregate or window call.
struct AggregateSql {
  std::vector<std::string> args;
  std::string order;  // the sort keys of the call itself; may be empty
  bool ignore_nulls = false;
  std::string over;  // " OVER (...)", or empty
};
std::string LowerAggregate(const plan::AggregateCall& call, Type type, const AggregateSql& sql);

// A LIST of one STRUCT("key" VARCHAR, "path" VARCHAR, "index" BIGINT, "value" VARCHAR,
// "this" VARCHAR, "ordinal" BIGINT) for each row that the operator gives for `value`. Members that
// are not among its parts may be NULL.
std::string LowerFlatten(const plan::Flatten& flatten, const std::string& value);

}  // namespace firn::engine::duck
