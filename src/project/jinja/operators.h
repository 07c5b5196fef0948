#pragma once

#include <string_view>

#include "project/jinja/value.h"

namespace firn::project::jinja {

// One of + - * / // % **
Value Calculate(std::string_view operation, const Value& left, const Value& right);
// One of == != < <= > >= in, and "not in"
bool Compare(std::string_view operation, const Value& left, const Value& right);
Value Negate(const Value& value);

// `value.name` looks for a method first, and `value[key]` for an item. Either may be undefined.
Value GetAttribute(const Value& value, std::string_view name);
Value GetItem(const Value& value, const Value& key);
// Any of the bounds may be none.
Value GetSlice(const Value& value, const Value& start, const Value& stop, const Value& step);

// These throw where the result needs more than 128 bits.
Integer CheckedAdd(Integer left, Integer right);
Integer CheckedMultiply(Integer left, Integer right);
Integer Truncate(double value);

}  // namespace firn::project::jinja
