#include <fmt/core.h>

#include "base/number/decimal.h"
#include "engine/trino/client.h"
#include "engine/trino/lowering.h"
#include "engine/trino/values.h"
#include "plan/op.h"

namespace firn::engine::trino {
namespace {

// The cast that follows rounds it half away from zero, if it has too many digits.
std::string ExactProduct(const Site& site) {
  if (site.TypeOf(0).scale + site.TypeOf(1).scale > Type::kMaxPrecision)
    RefuseOnTrino("a product with more than 38 digits after the point");
  return site.Fill("({0} * {1})");
}

std::string UnlessByZero(const Site& site, const std::string& result, bool gives_zero) {
  const std::string instead = gives_zero
                                  ? SqlCast("0", site.type)
                                  : RaiseSql(ErrorCode::kDivisionByZero, "'Division by zero'");
  return fmt::format("IF({} IS NOT NULL AND {} = 0, {}, {})", site.args[0], site.args[1], instead,
                     result);
}

// Trino rounds a quotient to the larger scale of its operands.
std::string ExactQuotient(const Site& site) {
  if (site.TypeOf(1).scale > site.type.scale)
    RefuseOnTrino("a division by a number with more digits after the point than the quotient");
  const std::string quotient = fmt::format(
      "({} / {})", SqlCast(site.args[0], Type::Number(Type::kMaxPrecision, site.type.scale)),
      site.args[1]);
  return UnlessByZero(site, quotient, site.Constant(2).boolean());
}

std::string ExactRemainder(const Site& site) {
  return UnlessByZero(
      site,
      fmt::format("({} % {})", SqlCast(site.args[0], site.type), SqlCast(site.args[1], site.type)),
      false);
}

std::string RoundedNumber(const Site& site) {
  const int64_t digits = site.Constant(1).int64();
  const auto rounding = static_cast<Rounding>(site.Constant(2).int64());
  if (digits >= site.TypeOf(0).scale) return site.args[0];
  if (digits < 0) site.Refuse(" with a negative scale");
  if (rounding == Rounding::kHalfAwayFromZero) return site.args[0];  // by the cast that follows
  if (rounding == Rounding::kTowardZero)
    return fmt::format("truncate({}, {})", site.args[0], digits);
  if (rounding == Rounding::kHalfToEven) site.Refuse(" with HALF_TO_EVEN");
  if (digits > 0) RefuseOnTrino("FLOOR or CEIL with a scale");
  return site.Fill(rounding == Rounding::kFloor ? "floor({0})" : "ceiling({0})");
}

std::string RoundedFloat(const Site& site) {
  constexpr int64_t kExactPowersOfTen = 22;
  static const std::map<Rounding, std::string_view> kToWhole = {
      {Rounding::kHalfAwayFromZero,
       "(truncate({0}) + IF(abs({0} - truncate({0})) >= 5e-1, sign({0}), 0e0))"},
      {Rounding::kFloor, "floor({0})"},
      {Rounding::kCeiling, "ceiling({0})"},
      {Rounding::kTowardZero, "truncate({0})"}};
  const int64_t digits = site.Constant(1).int64();
  const auto to_whole = kToWhole.find(static_cast<Rounding>(site.Constant(2).int64()));
  if (digits < 0 || digits > kExactPowersOfTen || to_whole == kToWhole.end())
    RefuseOnTrino("this rounding of a FLOAT");
  const std::string scaled = fmt::format("({} * 1e{})", site.args[0], digits);
  return fmt::format("IF(abs({}) < 9007199254740992e0, {} / 1e{} + 0e0, {})", scaled,
                     fmt::format(fmt::runtime(to_whole->second), scaled), digits, site.args[0]);
}

std::string SquareRoot(const Site& site) {
  return fmt::format("IF({0} < 0 AND is_finite({0}), {1}, sqrt({0}))", site.args[0],
                     RaiseSql(ErrorCode::kOutOfRange,
                              "'Invalid floating point operation: sqrt of a negative number'"));
}

}  // namespace

// Logarithms, powers and the like are left out: Java's differ from C's in the last digit.
Forms NumberForms() {
  return {
      {plan::op::kMultiply, ExactProduct},
      {"multiply_rounded", ExactProduct},
      {"divide", ExactQuotient},
      {"remainder", ExactRemainder},
      {"float_divide",
       [](const Site& site) {
         return UnlessByZero(site, site.Fill("({0} / {1})"), site.Constant(2).boolean());
       }},
      {"float_remainder",
       [](const Site& site) { return UnlessByZero(site, site.Fill("({0} % {1})"), false); }},
      {"round", RoundedNumber},
      {"float_round", RoundedFloat},
      {"sign",
       [](const Site& site) {
         return site.Fill(
             "(CASE WHEN {0} > 0 THEN 1 WHEN {0} < 0 THEN -1 WHEN {0} IS NOT NULL "
             "THEN 0 END)");
       }},
      {"sqrt", SquareRoot},
  };
}

}  // namespace firn::engine::trino
