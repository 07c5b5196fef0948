#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.h"

// How large one statement may be as it is written. docs/limits.md lists these.
namespace firn::sql {

constexpr size_t kMaxStatementBytes = size_t{64} << 20;
constexpr size_t kMaxTokens = 5'000'000;
constexpr int kMaxNesting = 600;
constexpr int kMaxTreeHeight = 1000;  // nesting, and one more for each link of a chain like a + b
constexpr size_t kMaxColumns = 16'384;

// "<fault>: the limit is 1,000 <unit>".
Error PastLimit(std::string_view fault, int64_t limit, std::string_view unit, Position position);

// Throws if a table or a select list may not have that many.
void CheckColumnCount(size_t columns, Position position);

}  // namespace firn::sql
