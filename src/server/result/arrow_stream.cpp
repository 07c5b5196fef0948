// The slots and constants are those of Arrow's Schema.fbs and Message.fbs.
#include "server/result/arrow_stream.h"

#include <flatbuffers/flatbuffers.h>

#include <bit>

namespace firn::server::arrow {
namespace {

static_assert(std::endian::native == std::endian::little);

using Builder = flatbuffers::FlatBufferBuilder;
using TableOffset = flatbuffers::Offset<flatbuffers::Table>;

enum class TypeTag : uint8_t {
  kInt = 2,
  kFloatingPoint = 3,
  kBinary = 4,
  kUtf8 = 5,
  kBool = 6,
  kDecimal = 7,
  kDate = 8,
  kStruct = 13,
};
enum class HeaderTag : uint8_t { kSchema = 1, kRecordBatch = 3 };
constexpr int16_t kVersion5 = 4;
constexpr int16_t kLittleEndian = 0;
constexpr int16_t kDoublePrecision = 2;
constexpr int16_t kUnitDay = 0;
constexpr uint32_t kContinuation = 0xffff'ffff;

// Both FieldNode (length, nulls) and Buffer (offset, length).
struct TwoLongs {
  int64_t first = 0;
  int64_t second = 0;
};

template <typename Scalar>
void AddSlot(Builder& builder, flatbuffers::voffset_t slot, Scalar value) {
  builder.AddElement(slot, value);
}

template <typename Target>
void AddSlot(Builder& builder, flatbuffers::voffset_t slot, flatbuffers::Offset<Target> value) {
  builder.AddOffset(slot, value);
}

// A table with `values` in its slots from the first on. A null offset leaves its slot out.
template <typename... Values>
TableOffset MakeTable(Builder& builder, Values... values) {
  const flatbuffers::uoffset_t start = builder.StartTable();
  [[maybe_unused]] flatbuffers::voffset_t index = 0;
  (AddSlot(builder, flatbuffers::FieldIndexToOffset(index++), values), ...);
  return {builder.EndTable(start)};
}

std::pair<TypeTag, TableOffset> MakeType(Builder& builder, const Array& array) {
  constexpr uint8_t kSigned = 1;
  switch (array.layout) {
    case Layout::kInt32:
      return {TypeTag::kInt, MakeTable(builder, 32, kSigned)};
    case Layout::kInt64:
      return {TypeTag::kInt, MakeTable(builder, 64, kSigned)};
    case Layout::kDecimal128:
      return {TypeTag::kDecimal, MakeTable(builder, array.precision, array.scale, 128)};
    case Layout::kFloat64:
      return {TypeTag::kFloatingPoint, MakeTable(builder, kDoublePrecision)};
    case Layout::kBool:
      return {TypeTag::kBool, MakeTable(builder)};
    case Layout::kDate32:
      return {TypeTag::kDate, MakeTable(builder, kUnitDay)};
    case Layout::kUtf8:
      return {TypeTag::kUtf8, MakeTable(builder)};
    case Layout::kBinary:
      return {TypeTag::kBinary, MakeTable(builder)};
    case Layout::kStruct:
      break;
  }
  return {TypeTag::kStruct, MakeTable(builder)};
}

flatbuffers::Offset<flatbuffers::Vector<TableOffset>> MakeFields(Builder& builder,
                                                                 const std::vector<Array>& arrays) {
  constexpr uint8_t kNullable = 1;
  std::vector<TableOffset> fields;
  for (const Array& array : arrays) {
    std::vector<TableOffset> pairs;
    for (const auto& [key, value] : array.metadata)
      pairs.push_back(MakeTable(builder, builder.CreateString(key), builder.CreateString(value)));
    const auto [tag, type] = MakeType(builder, array);
    const TableOffset no_dictionary;
    fields.push_back(MakeTable(builder, builder.CreateString(array.name), kNullable,
                               static_cast<uint8_t>(tag), type, no_dictionary,
                               MakeFields(builder, array.children), builder.CreateVector(pairs)));
  }
  return builder.CreateVector(fields);
}

size_t PaddedSize(size_t size) { return (size + 7) / 8 * 8; }

void AppendPadded(std::string_view bytes, std::string& out) {
  out += bytes;
  out.append(PaddedSize(bytes.size()) - bytes.size(), '\0');
}

void AppendPrefix(size_t metadata_size, std::string& out) {
  for (const uint32_t word : {kContinuation, static_cast<uint32_t>(PaddedSize(metadata_size))})
    out.append(reinterpret_cast<const char*>(&word), sizeof word);
}

void AppendMessage(Builder& builder, HeaderTag tag, TableOffset header, std::string_view body,
                   std::string& out) {
  builder.Finish(MakeTable(builder, kVersion5, static_cast<uint8_t>(tag), header,
                           static_cast<int64_t>(body.size())));
  AppendPrefix(builder.GetSize(), out);
  AppendPadded({reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()}, out);
  out += body;
  builder.Clear();
}

struct Batch {
  std::vector<TwoLongs> nodes;
  std::vector<TwoLongs> buffers;
  std::string body;

  void Add(const std::vector<Array>& arrays, int64_t rows) {
    for (const Array& array : arrays) {
      nodes.push_back({rows, array.null_count});
      for (const std::string& buffer : array.buffers) {
        buffers.push_back({std::ssize(body), std::ssize(buffer)});
        AppendPadded(buffer, body);
      }
      Add(array.children, rows);
    }
  }
};

}  // namespace

std::string WriteStream(const std::vector<Array>& columns, int64_t rows) {
  std::string out;
  Builder builder;
  const TableOffset schema = MakeTable(builder, kLittleEndian, MakeFields(builder, columns));
  AppendMessage(builder, HeaderTag::kSchema, schema, "", out);

  Batch batch;
  batch.Add(columns, rows);
  const TableOffset header = MakeTable(builder, rows, builder.CreateVectorOfStructs(batch.nodes),
                                       builder.CreateVectorOfStructs(batch.buffers));
  AppendMessage(builder, HeaderTag::kRecordBatch, header, batch.body, out);
  AppendPrefix(0, out);
  return out;
}

}  // namespace firn::server::arrow
