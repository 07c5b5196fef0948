#include "server/result/value_bytes.h"

#include <bit>
#include <cstring>

#include "base/error.h"
#include "base/overloaded.h"

namespace firn::server {
namespace {

static_assert(std::endian::native == std::endian::little);

Error DamagedValue() { return {ErrorCode::kInvalidValue, "the bytes of a value are damaged"}; }

template <typename Plain>
void PutBytes(Plain value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string_view TakeSome(size_t size, std::string_view& in) {
  if (size > in.size()) throw DamagedValue();
  const std::string_view bytes = in.substr(0, size);
  in.remove_prefix(size);
  return bytes;
}

template <typename Plain>
Plain TakeBytes(std::string_view& in) {
  Plain value;
  std::memcpy(&value, TakeSome(sizeof value, in).data(), sizeof value);
  return value;
}

}  // namespace

ValueTag PutValue(const Value& value, std::string& out) {
  using enum ValueTag;
  const auto put = [&](ValueTag tag, auto... payload) {
    out.push_back(static_cast<char>(tag));
    (PutBytes(payload, out), ...);
    return tag;
  };
  return std::visit(Overloaded{
                        [&](std::monostate) { return put(kNull); },
                        [&](bool truth) { return put(truth ? kTrue : kFalse); },
                        [&](Int128 number) {
                          const auto narrow = static_cast<int64_t>(number);
                          return narrow == number ? put(kNarrow, narrow) : put(kWide, number);
                        },
                        [&](double real) { return put(kReal, real); },
                        [&](const std::string& text) {
                          put(kText, static_cast<uint32_t>(text.size()));
                          out += text;
                          return kText;
                        },
                    },
                    value.data());
}

Value TakeValue(std::string_view& in) {
  switch (TakeBytes<ValueTag>(in)) {
    case ValueTag::kNull:
      return {};
    case ValueTag::kFalse:
      return false;
    case ValueTag::kTrue:
      return true;
    case ValueTag::kNarrow:
      return TakeBytes<int64_t>(in);
    case ValueTag::kWide:
      return TakeBytes<Int128>(in);
    case ValueTag::kReal:
      return TakeBytes<double>(in);
    case ValueTag::kText:
      return std::string(TakeSome(TakeBytes<uint32_t>(in), in));
  }
  throw DamagedValue();
}

}  // namespace firn::server
