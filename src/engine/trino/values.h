#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "base/value.h"

// Trino's spelling of names, types and values, both ways. Times have six digits after the point.
namespace firn::engine::trino {

// For what Trino cannot compute exactly as the local engine does.
[[noreturn]] void RefuseOnTrino(std::string_view what);

std::string SqlName(std::string_view name);
std::string SqlString(std::string_view text);
std::string SqlType(Type type);
std::string SqlCast(std::string_view sql, Type type);
std::string SqlLiteral(Type type, const Value& value);

// For a column of an Iceberg table. The NULL type if Firn cannot read it.
Type TypeNamed(std::string_view name);

// What to select so that ReadCell gets the value exactly.
std::string ForReading(const std::string& sql, Type type);
Value ReadCell(std::string_view json, Type type);

}  // namespace firn::engine::trino
