#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Arrow's IPC stream format, for the few types that results need.
namespace firn::server::arrow {

enum class Layout {
  kInt32,
  kInt64,
  kDecimal128,
  kFloat64,
  kBool,
  kDate32,
  kUtf8,
  kBinary,
  kStruct
};

// A field with its values.
struct Array {
  std::string name;
  Layout layout = Layout::kUtf8;
  int precision = 0;  // of kDecimal128
  int scale = 0;
  std::vector<std::pair<std::string, std::string>> metadata;

  int64_t null_count = 0;
  std::vector<std::string> buffers;  // the validity bitmap, and then those of the layout
  std::vector<Array> children;
};

// A whole stream: the schema, one record batch and the end marker.
std::string WriteStream(const std::vector<Array>& columns, int64_t rows);

}  // namespace firn::server::arrow
