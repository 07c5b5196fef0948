#include "base/number/decimal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace firn {
namespace {

using Uint128 = unsigned __int128;

constexpr int kMaxDigits = Type::kMaxPrecision;
constexpr double kLargestExactInteger = 9007199254740992.0;
constexpr int kLargestExactPowerOfTen = 22;

constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxDigits + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

Int128 Magnitude(Int128 value) { return value < 0 ? -value : value; }
bool FitsWord(Int128 value) { return value == static_cast<int64_t>(value); }

std::optional<Int128> Checked(Int128 value) {
  if (!FitsPrecision(value, kMaxDigits)) return std::nullopt;
  return value;
}

std::optional<Int128> ScaleUp(Int128 value, int digits) {
  if (value == 0) return 0;
  if (digits > kMaxDigits || !FitsPrecision(value, kMaxDigits - digits)) return std::nullopt;
  return value * PowerOfTen(digits);
}

struct Division {
  Int128 quotient;
  Int128 remainder;
};

// a * b / divisor for operands that are not negative, by long multiplication modulo the divisor, so
// that no intermediate value needs more than 128 bits.
std::optional<Division> DivideProduct(Int128 a, Int128 b, Int128 divisor) {
  const Uint128 limit = PowerOfTen(kMaxDigits);
  const Uint128 modulus = divisor;
  const Uint128 whole = a / divisor;
  const Uint128 part = a % divisor;
  Uint128 quotient = 0;
  Uint128 remainder = 0;
  const auto add = [&](Uint128 to_quotient, Uint128 to_remainder) {
    quotient += to_quotient;
    remainder += to_remainder;
    if (remainder < modulus) return;
    remainder -= modulus;
    ++quotient;
  };
  for (int bit = 126; bit >= 0; --bit) {
    add(quotient, remainder);
    if (((b >> bit) & 1) != 0) add(whole, part);
    if (quotient >= limit) return std::nullopt;
  }
  return Division{static_cast<Int128>(quotient), static_cast<Int128>(remainder)};
}

std::optional<Int128> RoundedProductQuotient(Int128 a, Int128 b, Int128 divisor) {
  if (Int128 product = 0; !__builtin_mul_overflow(a, b, &product)) {
    return Checked(DivideRounding(product, divisor, Rounding::kHalfAwayFromZero));
  }
  const auto division = DivideProduct(Magnitude(a), Magnitude(b), divisor);
  if (!division) return std::nullopt;
  const bool up = division->remainder >= divisor - division->remainder;
  const Int128 magnitude = division->quotient + (up ? 1 : 0);
  return Checked((a < 0) != (b < 0) ? -magnitude : magnitude);
}

// The digits of a number, as written on both sides of its point, and its exponent.
struct NumberText {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
  int64_t exponent = 0;

  int64_t size() const { return std::ssize(whole) + std::ssize(fraction); }
  int64_t point() const { return std::ssize(whole) + exponent; }
  int Digit(int64_t index) const {
    if (index < 0 || index >= size()) return 0;
    return (index < std::ssize(whole) ? whole[index] : fraction[index - whole.size()]) - '0';
  }
};

std::string_view TakeDigits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool TakeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::optional<NumberText> SplitNumber(std::string_view text) {
  constexpr int64_t kExponentLimit = 100'000;
  NumberText number;
  number.negative = TakeSign(text);
  number.whole = TakeDigits(text);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    number.fraction = TakeDigits(text);
  }
  if (number.size() == 0) return std::nullopt;
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool negative = TakeSign(text);
    const std::string_view digits = TakeDigits(text);
    if (digits.empty()) return std::nullopt;
    for (const char digit : digits) {
      number.exponent = std::min(number.exponent * 10 + (digit - '0'), kExponentLimit);
    }
    if (negative) number.exponent = -number.exponent;
  }
  if (!text.empty()) return std::nullopt;
  return number;
}

std::optional<Int128> AtScale(const NumberText& number, int scale) {
  const int64_t end = number.point() + scale;
  Int128 value = 0;
  for (int64_t i = 0; i < end; ++i) {
    if (value >= kPowersOfTen[kMaxDigits - 1]) return std::nullopt;
    value = value * 10 + number.Digit(i);
  }
  if (number.Digit(end) >= 5) ++value;
  return Checked(number.negative ? -value : value);
}

}  // namespace

Int128 PowerOfTen(int exponent) { return kPowersOfTen.at(exponent); }

int DigitCount(Int128 value) {
  const auto* above = std::ranges::upper_bound(kPowersOfTen, Magnitude(value));
  return std::max(1, static_cast<int>(above - kPowersOfTen.begin()));
}

bool FitsPrecision(Int128 unscaled, int precision) {
  return unscaled < kPowersOfTen[precision] && unscaled > -kPowersOfTen[precision];
}

Decimal Normalize(Decimal value) {
  while (value.scale > 0 && value.unscaled % 10 == 0) {
    value = {value.unscaled / 10, value.scale - 1};
  }
  return value;
}

Int128 DivideRounding(Int128 dividend, Int128 divisor, Rounding rounding) {
  const Int128 quotient = FitsWord(dividend) && FitsWord(divisor)
                              ? static_cast<int64_t>(dividend) / static_cast<int64_t>(divisor)
                              : dividend / divisor;
  const Int128 rest = Magnitude(dividend - quotient * divisor);
  if (rest == 0) return quotient;
  const Int128 away = dividend < 0 ? quotient - 1 : quotient + 1;
  switch (rounding) {
    case Rounding::kHalfAwayFromZero:
      return rest >= divisor - rest ? away : quotient;
    case Rounding::kHalfToEven:
      if (rest == divisor - rest) return quotient % 2 == 0 ? quotient : away;
      return rest > divisor - rest ? away : quotient;
    case Rounding::kFloor:
      return std::min(quotient, away);
    case Rounding::kCeiling:
      return std::max(quotient, away);
    case Rounding::kTowardZero:
      break;
  }
  return quotient;
}

Int128 FloorDivide(Int128 dividend, Int128 divisor) {
  return DivideRounding(dividend, divisor, Rounding::kFloor);
}

Int128 FloorModulo(Int128 dividend, Int128 divisor) {
  return dividend - FloorDivide(dividend, divisor) * divisor;
}

std::optional<Int128> Rescale(Decimal value, int scale) {
  if (scale >= value.scale) return ScaleUp(value.unscaled, scale - value.scale);
  if (value.scale - scale > kMaxDigits) return 0;
  return DivideRounding(value.unscaled, PowerOfTen(value.scale - scale),
                        Rounding::kHalfAwayFromZero);
}

std::optional<Int128> Multiply(Decimal left, Decimal right, int scale) {
  return RoundedProductQuotient(left.unscaled, right.unscaled,
                                PowerOfTen(left.scale + right.scale - scale));
}

std::optional<Int128> Divide(Decimal dividend, Decimal divisor, int scale) {
  if (divisor.unscaled == 0) throw DivisionByZero();
  const Int128 top = divisor.unscaled < 0 ? -dividend.unscaled : dividend.unscaled;
  const Int128 bottom = Magnitude(divisor.unscaled);
  const int shift = scale - dividend.scale + divisor.scale;
  if (shift <= kMaxDigits) return RoundedProductQuotient(top, PowerOfTen(shift), bottom);

  // With 38 digits still to come, a result that fits has no whole part yet.
  const auto first = DivideProduct(Magnitude(top), PowerOfTen(shift - kMaxDigits), bottom);
  if (!first || first->quotient != 0) return std::nullopt;
  return RoundedProductQuotient(top < 0 ? -first->remainder : first->remainder,
                                PowerOfTen(kMaxDigits), bottom);
}

Int128 Remainder(Decimal dividend, Decimal divisor) {
  if (divisor.unscaled == 0) throw DivisionByZero();
  std::optional<Int128> bottom = Magnitude(divisor.unscaled);
  if (dividend.scale > divisor.scale) bottom = ScaleUp(*bottom, dividend.scale - divisor.scale);
  if (!bottom) return dividend.unscaled;
  const Int128 rest = FitsWord(dividend.unscaled) && FitsWord(*bottom)
                          ? static_cast<int64_t>(dividend.unscaled) % static_cast<int64_t>(*bottom)
                          : dividend.unscaled % *bottom;
  if (dividend.scale >= divisor.scale) return rest;
  const int shift = divisor.scale - dividend.scale;
  if (const auto scaled = ScaleUp(rest, shift)) return *scaled % *bottom;
  const Int128 magnitude =
      DivideProduct(Magnitude(rest), PowerOfTen(shift), *bottom).value().remainder;
  return rest < 0 ? -magnitude : magnitude;
}

std::optional<Int128> Round(Decimal value, int digits, Rounding rounding, int scale) {
  if (digits >= value.scale) return Rescale(value, scale);
  const int dropped = value.scale - digits;
  // Past 38 digits only the sign is left to round.
  const Int128 sign = (value.unscaled > 0 ? 1 : 0) - (value.unscaled < 0 ? 1 : 0);
  const Int128 kept = dropped > kMaxDigits
                          ? DivideRounding(sign, 10, rounding)
                          : DivideRounding(value.unscaled, PowerOfTen(dropped), rounding);
  return Rescale({kept, digits}, scale);
}

double ToDouble(Decimal value) {
  if (Magnitude(value.unscaled) <= static_cast<int64_t>(kLargestExactInteger) &&
      value.scale <= kLargestExactPowerOfTen) {
    return static_cast<double>(static_cast<int64_t>(value.unscaled)) /
           static_cast<double>(PowerOfTen(value.scale));
  }
  if (value.scale == 0) return static_cast<double>(value.unscaled);
  const std::string text = FormatDecimal(value);
  double result = 0;
  std::from_chars(text.data(), text.data() + text.size(), result);
  return result;
}

std::optional<Int128> FromDouble(double value, int scale) {
  if (!std::isfinite(value)) return std::nullopt;
  const double scaled = std::round(value * static_cast<double>(PowerOfTen(scale)));
  if (std::abs(scaled) < kLargestExactInteger) return static_cast<int64_t>(scaled);
  // With all its digits, since printing would round a half to even.
  constexpr int kMostDecimals = 130;
  return ParseDecimal(fmt::format("{:.{}f}", value, kMostDecimals), scale);
}

std::string FormatDecimal(Decimal value) {
  std::string text = fmt::format("{}", Magnitude(value.unscaled));
  if (value.scale > 0) {
    const size_t scale = value.scale;
    if (text.size() <= scale) text.insert(0, scale + 1 - text.size(), '0');
    text.insert(text.size() - scale, 1, '.');
  }
  if (value.unscaled < 0) text.insert(0, 1, '-');
  return text;
}

bool IsNumberText(std::string_view text) { return SplitNumber(text).has_value(); }

std::optional<Int128> ParseDecimal(std::string_view text, int scale) {
  const auto number = SplitNumber(text);
  return number ? AtScale(*number, scale) : std::nullopt;
}

std::optional<Decimal> ParseExactDecimal(std::string_view text) {
  const auto number = SplitNumber(text);
  if (!number) return std::nullopt;
  int64_t end = number->size();
  while (end > 0 && number->Digit(end - 1) == 0) --end;
  if (end == 0) return Decimal{};
  const int64_t scale = std::max<int64_t>(end - number->point(), 0);
  if (scale >= kMaxDigits) return std::nullopt;
  const auto unscaled = AtScale(*number, static_cast<int>(scale));
  if (!unscaled) return std::nullopt;
  return Decimal{*unscaled, static_cast<int>(scale)};
}

Error DivisionByZero() { return {ErrorCode::kDivisionByZero, "Division by zero"}; }

Error NumberOutOfRange(Type type) {
  return {ErrorCode::kOutOfRange,
          fmt::format("Number out of representable range: type {}", ToString(type))};
}

}  // namespace firn
