// The input is a format model and, after a line break, a text to read by it.

#include <limits>
#include <vector>

#include "base/clock.h"
#include "base/convert.h"
#include "base/number/decimal.h"
#include "base/utf8.h"
#include "parser_fuzz/target.h"

namespace firn::fuzz {
namespace {

const std::vector<TypedValue>& Extremes() {
  const Int128 largest = PowerOfTen(Type::kMaxPrecision) - 1;
  static const std::vector<TypedValue> kValues = {
      {Type::Number(), 0},
      {Type::Number(), -largest},
      {Type::Number(38, 37), largest},
      {Type::Number(9, 3), -999'995},
      {Type::Float(), std::numeric_limits<double>::max()},
      {Type::Float(), std::numeric_limits<double>::denorm_min()},
      {Type::Float(), std::numeric_limits<double>::quiet_NaN()},
      {Type::Date(), -800'000},
      {Type::Time(), kDay - 1},
      {Type::TimestampLtz(), PowerOfTen(22)},
  };
  return kValues;
}

void Write(const TypedValue& typed, std::string_view model, const TimeZone& zone) {
  Accepts([&] {
    const Value text = Convert(typed.value, {typed.type, Type::Varchar(), zone, model});
    Require(IsValidUtf8(text.text()), "a formatted value is UTF-8");
  });
}

void Read(const std::string& text, Type type, std::string_view model, const TimeZone& zone) {
  std::optional<Value> value;
  Accepts([&] { value = TryConvert(text, {Type::Varchar(), type, zone, model}); });
  if (!value || value->is_null()) return;
  if (type.Is(TypeKind::kNumber))
    Require(FitsPrecision(value->integer(), type.precision), "a number fits its type");
  if (type.Is(TypeKind::kTime))
    Require(value->integer() >= 0 && value->integer() < kDay, "a time lies within a day");
  Write({type, *value}, model, zone);
}

}  // namespace

void TryInput(std::string_view input) {
  if (!IsValidUtf8(input)) return;  // no VARCHAR holds it
  const TimeZone zone = TimeZone::Named("America/St_Johns");
  const std::string_view model = input.substr(0, input.find('\n'));
  const std::string text(input.substr(std::min(model.size() + 1, input.size())));
  for (const TypedValue& value : Extremes()) Write(value, model, zone);
  for (const Type type :
       {Type::Number(), Type::Number(12, 4), Type::Float(), Type::Date(), Type::Time(),
        Type::TimestampLtz(), Type::TimestampTz(), Type::Binary()}) {
    Read(text, type, model, zone);
  }
}

}  // namespace firn::fuzz
