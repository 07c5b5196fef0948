#include <fmt/core.h>

#include "base/convert.h"
#include "engine/duckdb/native/families.h"
#include "engine/duckdb/native/overflow.h"
#include "plan/op.h"
#include "plan/rewrite/narrow.h"

namespace firn::engine::duck {
namespace {

using plan::kWordDigits;

// `take` picks the result out of a Value that is not NULL.
template <typename Take>
Native Caster(std::string op, Take take) {
  using Result = std::optional<decltype(take(Value()))>;
  return Define(std::move(op),
                [take](const TypedValue& input, std::string_view format, TimeZone zone,
                       ResultType to, bool tries) -> Result {
                  const Conversion conversion{input.type, to, zone, format};
                  const Value value = tries ? TryConvert(input.value, conversion).value_or(Value())
                                            : Convert(input.value, conversion);
                  return value.is_null() ? Result() : take(value);
                });
}

Int128 CastDecimal(Decimal value, ResultType to) {
  const auto result = Rescale(value, to.scale);
  if (result && FitsPrecision(*result, to.precision)) return *result;
  const Type from = Type::Number(Type::kMaxPrecision, value.scale);
  return Convert(value.unscaled, {from, to, TimeZone::Named("UTC")}).integer();
}

// A second operand is the id of an OverflowFlag.
template <typename Cell>
void Narrow(Batch& batch, Type type) {
  const InputVector& input = batch.inputs[0];
  const Int128 limit = PowerOfTen(type.precision);
  bool overflows = false;
  for (idx_t row = 0; row < batch.size; ++row) {
    if (input.IsNull(row)) {
      batch.output.SetNull(row);
      continue;
    }
    const Int128 value = input.Integer(row);
    const bool fits = value < limit && value > -limit;
    overflows |= !fits;
    batch.output.Set(row, static_cast<Cell>(fits ? value : 0));
  }
  if (!overflows) return;
  if (batch.inputs.size() == 1) throw NumberOutOfRange(type);
  OverflowFlag::Raise(static_cast<int64_t>(batch.inputs[1].Integer(0)));
}

template <typename Cell>
void AddDecimalMakers(Natives& natives, int precision) {
  for (int scale = 0; scale <= precision; ++scale) {
    const Type type = Type::Number(precision, scale);
    natives.push_back(
        {.op = DecimalMaker(type),
         .run = [type](Batch& batch) { Narrow<Cell>(batch, type); },
         .result = DUCKDB_TYPE_DECIMAL,
         .make_result = [type] { return duckdb_create_decimal_type(type.precision, type.scale); }});
  }
}

std::string Fail(int64_t code, std::optional<std::string_view> message) {
  throw Error(static_cast<ErrorCode>(code), std::string(message.value_or("")));
}

}  // namespace

std::string DecimalMaker(Type type) {
  return fmt::format("make_decimal_{}_{}",
                     type.precision <= kWordDigits ? kWordDigits : Type::kMaxPrecision, type.scale);
}

Natives CastNatives() {
  Natives natives = {
      Caster("cast_boolean", [](const Value& value) { return value.boolean(); }),
      Caster("cast_integer", [](const Value& value) { return value.integer(); }),
      Caster("cast_float", [](const Value& value) { return value.real(); }),
      Caster("cast_text", [](const Value& value) { return value.text(); }),
      Caster("cast_binary", [](const Value& value) { return Bytes{value.text()}; }),
      Define("decimal_to_decimal", CastDecimal),
      Define("decimal_to_float", ToDouble),
      Define("decimal_to_text", FormatDecimal),
      Define(std::string(plan::op::kFail), Fail),
      {std::string(kDateMaker), [](Batch& batch) { Narrow<int32_t>(batch, Type::Number(9)); },
       DUCKDB_TYPE_DATE},
  };
  AddDecimalMakers<int64_t>(natives, kWordDigits);
  AddDecimalMakers<Int128>(natives, Type::kMaxPrecision);
  return natives;
}

}  // namespace firn::engine::duck
