#pragma once

#include <string>

#include "server/result/cells.h"
#include "server/result/spool.h"

namespace firn::server {

// One chunk as an Arrow stream, in Snowflake's encodings. All chunks of a result share a schema.
std::string ArrowChunk(const Spool& result, size_t index, const CellStyle& style);

}  // namespace firn::server
