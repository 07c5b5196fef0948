#include "server/result/arrow_chunk.h"

#include <algorithm>
#include <cstring>

#include "base/clock.h"
#include "base/number/decimal.h"
#include "base/text.h"
#include "server/result/arrow_stream.h"

namespace firn::server {
namespace {

using arrow::Array;
using arrow::Layout;

bool HasFractionApart(Type timestamp) {
  return timestamp.scale > (timestamp.Is(TypeKind::kTimestampTz) ? 3 : 7);
}

// Makes the buffers of one column.
class ColumnEncoder {
 public:
  ColumnEncoder(const std::vector<Row>& rows, size_t column, Type type)
      : rows_(rows), column_(column), type_(type) {}

  Array Encode(bool wide, const CellStyle& style) const {
    switch (type_.kind) {
      case TypeKind::kBoolean:
        return WithBuffers(Layout::kBool, {Bits([](const Value& v) { return v.boolean(); })});
      case TypeKind::kNumber:
      case TypeKind::kCounter:
        return wide ? Fixed(Layout::kDecimal128, [](const Value& v) { return v.integer(); })
                    : Fixed(Layout::kInt64, [](const Value& v) { return v.int64(); });
      case TypeKind::kFloat:
        return Fixed(Layout::kFloat64, [](const Value& v) { return v.real(); });
      case TypeKind::kDate:
        return Fixed(Layout::kDate32,
                     [](const Value& v) { return static_cast<int32_t>(v.int64()); });
      case TypeKind::kTime: {
        const auto unit = static_cast<int64_t>(PowerOfTen(Type::Time().scale - type_.scale));
        return Fixed(Layout::kInt64, [&](const Value& v) { return v.int64() / unit; });
      }
      default:
        return type_.IsTimestamp() ? Timestamps() : Strings(style);
    }
  }

 private:
  // A NULL gives a zero, here and in Fixed.
  template <typename Test>
  std::string Bits(const Test& test) const {
    std::string bits((rows_.size() + 7) / 8, '\0');
    for (size_t i = 0; i < rows_.size(); ++i) {
      const Value& value = rows_[i][column_];
      if (!value.is_null() && test(value)) bits[i / 8] |= static_cast<char>(1 << (i % 8));
    }
    return bits;
  }

  Array WithBuffers(Layout layout, std::vector<std::string> buffers) const {
    Array array{.layout = layout, .buffers = std::move(buffers)};
    for (const Row& row : rows_) array.null_count += row[column_].is_null() ? 1 : 0;
    array.buffers.insert(array.buffers.begin(), Bits([](const Value&) { return true; }));
    return array;
  }

  template <typename Read>
  Array Fixed(Layout layout, const Read& read) const {
    constexpr size_t kWidth = sizeof(read(Value()));
    std::string bytes(rows_.size() * kWidth, '\0');
    for (size_t i = 0; i < rows_.size(); ++i) {
      if (rows_[i][column_].is_null()) continue;
      const auto plain = read(rows_[i][column_]);
      std::memcpy(&bytes[i * kWidth], &plain, kWidth);
    }
    return WithBuffers(layout, {std::move(bytes)});
  }

  Array Strings(const CellStyle& style) const {
    std::string offsets((rows_.size() + 1) * sizeof(int32_t), '\0');
    std::string bytes;
    for (size_t i = 0; i < rows_.size(); ++i) {
      if (const Value& value = rows_[i][column_]; !value.is_null())
        bytes += type_.IsSemiStructured() ? CellText(type_, value, style) : value.text();
      const auto end = static_cast<int32_t>(bytes.size());
      std::memcpy(&offsets[(i + 1) * sizeof end], &end, sizeof end);
    }
    return WithBuffers(type_.Is(TypeKind::kBinary) ? Layout::kBinary : Layout::kUtf8,
                       {std::move(offsets), std::move(bytes)});
  }

  // Drivers convert to data frames only the layout that Snowflake has for each scale.
  Array Timestamps() const {
    const auto nanoseconds = [&](const Value& v) { return WireTimestampOf(type_, v).nanoseconds; };
    const bool split = HasFractionApart(type_);
    const Int128 unit = split ? kSecond : PowerOfTen(Type::Time().scale - type_.scale);
    // A year that does not fit is beyond any driver's too.
    Array epoch = Fixed(Layout::kInt64, [&](const Value& v) {
      return static_cast<int64_t>(
          std::clamp<Int128>(FloorDivide(nanoseconds(v), unit), INT64_MIN, INT64_MAX));
    });
    const bool zoned = type_.Is(TypeKind::kTimestampTz);
    if (!split && !zoned) return epoch;

    Array array = WithBuffers(Layout::kStruct, {});
    const auto add = [&](const char* name, Array member) {
      member.name = name;
      array.children.push_back(std::move(member));
    };
    add("epoch", std::move(epoch));
    if (split) {
      add("fraction", Fixed(Layout::kInt32, [&](const Value& v) {
            return static_cast<int32_t>(FloorModulo(nanoseconds(v), kSecond));
          }));
    }
    if (zoned) {
      add("timezone",
          Fixed(Layout::kInt32, [&](const Value& v) { return WireTimestampOf(type_, v).zone; }));
    }
    return array;
  }

  const std::vector<Row>& rows_;
  size_t column_;
  Type type_;
};

}  // namespace

std::string ArrowChunk(const Spool& result, size_t index, const CellStyle& style) {
  const std::vector<Row> rows = result.ReadChunk(index);
  std::vector<Array> arrays;
  for (size_t i = 0; i < result.columns().size(); ++i) {
    const Type type = result.columns()[i].type;
    Array& array =
        arrays.emplace_back(ColumnEncoder(rows, i, type).Encode(result.IsWide(i), style));
    array.name = result.columns()[i].name;
    array.precision = type.precision;
    array.scale = type.scale;
    // Drivers tell the two layouts of a TIMESTAMP_TZ by byteLength.
    array.metadata = {{"logicalType", AsciiUpper(WireTypeOf(type))},
                      {"precision", std::to_string(type.precision)},
                      {"scale", std::to_string(type.scale)},
                      {"charLength", std::to_string(type.precision)},
                      {"byteLength", HasFractionApart(type) ? "16" : "8"}};
  }
  return arrow::WriteStream(arrays, std::ssize(rows));
}

}  // namespace firn::server
