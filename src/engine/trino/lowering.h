#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plan/plan.h"

// Trino's spelling of the primitives for which it gives exactly the local engine's results; the
// others are refused. Every result is safe to use as an operand, and has its expression's SqlType.
namespace firn::engine::trino {

using Sqls = std::vector<std::string>;

std::string ColumnName(const plan::Column& column);
// Of an expression without subqueries.
std::string Lower(const plan::ExprPtr& expr);
std::string Lower(const plan::SortKeys& keys);

// Values that are pairwise equal exactly where two operands are. Trino hashes only for a plain
// equality, under which neither NULL nor NaN matches.
Sqls JoinKeys(const std::string& sql, Type type, bool null_matches);

// What the files of this folder share.

// One call of a primitive.
struct Site {
  const plan::Call& call;
  Type type;
  Sqls args;

  Type TypeOf(size_t operand) const { return call.args[operand]->type; }
  // Refuses the call unless that operand is a constant other than NULL.
  const Value& Constant(size_t operand) const;
  // {0}, {1} and so on stand for the operands.
  std::string Fill(std::string_view pattern) const;
  [[noreturn]] void Refuse(std::string_view detail = "") const;
};

using Forms = std::map<std::string_view, std::string (*)(const Site&)>;
Forms NumberForms();
Forms TextForms();
Forms TimeForms();
Forms CastForms();

std::string LowerAggregate(const plan::AggregateCall& call, Type type);
std::string LowerWindow(const plan::WindowCall& call, Type type);

// The wall clock's reading of a DATE or timestamp, and a TIMESTAMP_LTZ from such a reading.
std::string LocalTime(const std::string& sql, Type type, const std::string& zone);
std::string InstantAt(const std::string& local, const std::string& zone);

}  // namespace firn::engine::trino
