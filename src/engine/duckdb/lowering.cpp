#include "engine/duckdb/lowering.h"

#include <fmt/args.h>
#include <fmt/core.h>

#include <cstdint>
#include <map>
#include <span>

#include "base/text.h"
#include "engine/duckdb/native/families.h"
#include "engine/duckdb/planning_cost.h"
#include "plan/op.h"
#include "plan/rewrite/narrow.h"

namespace firn::engine::duck {
namespace {

namespace op = plan::op;
using Sqls = std::vector<std::string>;

// One call of a primitive.
struct Site {
  const plan::Exprs& operands;
  Type type;
  const Sqls& args;
};

// `sql` is a name, a call or in parentheses. This spelling is the quicker to parse.
std::string CastTo(Type type, std::string_view sql) {
  return fmt::format("{}::{}", sql, SqlType(type));
}

// DuckDB picks the width of integer and DECIMAL results by its own rules.
std::string Exactly(Type type, std::string sql) {
  const bool is_integral = type.Is(TypeKind::kNumber) || type.Is(TypeKind::kCounter) ||
                           type.Is(TypeKind::kTime) || type.IsTimestamp();
  return is_integral ? CastTo(type, sql) : std::move(sql);
}

// For a call whose result has the type of its operands, if they agree.
std::string Chosen(const Site& site, std::string sql) {
  const bool alike = std::ranges::all_of(site.operands, [&](const plan::ExprPtr& operand) {
    return operand->type == site.type || operand->type.Is(TypeKind::kBoolean);
  });
  return alike ? std::move(sql) : Exactly(site.type, std::move(sql));
}

// A cast is dear to parse, bind and fold. A small whole number needs none as the second of two
// operands, if the first has a type that holds any INTEGER: DuckDB then gives it that type.
Sqls WithBareInteger(const Site& site) {
  constexpr int kIntegerDigits = 10;
  if (site.operands.size() != 2 || site.operands[0]->As<plan::Literal>() != nullptr)
    return site.args;
  const Type first = site.operands[0]->type;
  const Type second = site.operands[1]->type;
  const auto* literal = site.operands[1]->As<plan::Literal>();
  const bool holds_any =
      first.Is(TypeKind::kCounter) ||
      (first.Is(TypeKind::kNumber) && first.precision - first.scale >= kIntegerDigits);
  if (!holds_any || first != second || literal == nullptr || literal->value.is_null())
    return site.args;
  const Int128 digits = literal->value.integer();
  const bool is_small_and_whole =
      digits == 0 || (second.scale == 0 && digits > 0 && digits <= INT32_MAX);
  return is_small_and_whole ? Sqls{site.args[0], std::to_string(literal->value.int64())}
                            : site.args;
}

std::string Invocation(std::string_view name, const Sqls& args) {
  return fmt::format("{}({})", name, JoinText(args, ", "));
}

const std::map<std::string_view, std::string_view> kInfixOperators = {
    {op::kEqual, " = "},
    {op::kNotEqual, " <> "},
    {op::kLess, " < "},
    {op::kLessOrEqual, " <= "},
    {op::kGreater, " > "},
    {op::kGreaterOrEqual, " >= "},
    {op::kSame, " IS NOT DISTINCT FROM "},
    {op::kAdd, " + "},
    {op::kSubtract, " - "},
    {"float_add", " + "},
    {"float_subtract", " - "},
    {"float_multiply", " * "},

    {"like", " LIKE "},
    {"ilike", " ILIKE "},
};

// Primitives that DuckDB has exactly. Each {} is the next operand; without one, the text names a
// function that takes them all.
const std::map<std::string_view, std::string_view> kBuiltIns = {
    {op::kNot, "(NOT {})"},
    {op::kIsNull, "({} IS NULL)"},
    {op::kTry, "TRY"},
    {kHidden, "invoke(lambda hidden_input: {}, {})"},
    {kHiddenInput, "(hidden_input)"},
    // DuckDB pushes no filter through a volatile projection.
    {op::kBarrier, "(CASE WHEN random() < 2 THEN {} END)"},
    {"greatest", "greatest"},
    {"least", "least"},
    {"negate", "(- {})"},
    {"abs", "abs"},
    {"sign", "sign"},
    {"power", "pow"},
    {"exp", "exp"},
    {"cbrt", "cbrt"},
    {"atan", "atan"},
    {"atan2", "atan2"},
    {"sinh", "sinh"},
    {"cosh", "cosh"},
    {"tanh", "tanh"},
    {"asinh", "asinh"},
    {"degrees", "degrees"},
    {"radians", "radians"},
    {"like_escape", "like_escape"},
    {"ilike_escape", "ilike_escape"},
    {"upper", "replace(upper({}), 'ẞ', 'SS')"},
    {"lower", "lower"},
    {"length", "length"},
    {"byte_length", "octet_length"},
    {"text_to_bytes", "encode"},
    {"trim", "trim"},
    {"ltrim", "ltrim"},
    {"rtrim", "rtrim"},
    {"replace", "replace"},
    {"translate", "translate"},
    {"contains", "contains"},
    {"starts_with", "starts_with"},
    {"ends_with", "ends_with"},
    {"md5", "md5"},
    {op::kPython, "firn_python"},
    {"random_uuid", "CAST(uuid() AS VARCHAR)"},
};

std::string BuiltIn(std::string_view spelling, const Sqls& args) {
  if (spelling.find_first_of("({") == std::string_view::npos) return Invocation(spelling, args);
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const std::string& arg : args) store.push_back(std::cref(arg));
  return fmt::vformat(spelling, store);
}

// Gives `body` a name for each operand, so that it can use one twice without repeating its work.
template <typename Body>
std::string WithNames(const Site& site, Body body) {
  const auto is_plain = [](const plan::ExprPtr& operand) {
    return operand->As<plan::ColumnRef>() != nullptr || operand->As<plan::Literal>() != nullptr;
  };
  if (std::ranges::all_of(site.operands, is_plain)) return body(site.args);
  Sqls names;
  for (size_t i = 0; i < site.args.size(); ++i) names.push_back(fmt::format("operand_{}", i));
  return fmt::format("invoke(lambda {}: {}, {})", JoinText(names, ", "), body(names),
                     JoinText(site.args, ", "));
}

std::string NullIf(const Site& site) {
  return WithNames(site, [](const Sqls& names) {
    return fmt::format("(CASE WHEN {0} = {1} THEN NULL ELSE {0} END)", names[0], names[1]);
  });
}

std::string UnlessAnyNull(std::string_view function, const Site& site) {
  return WithNames(site, [&](const Sqls& names) {
    return fmt::format("(CASE WHEN {} IS NULL THEN NULL ELSE {} END)",
                       JoinText(names, " IS NULL OR "), Invocation(function, names));
  });
}

std::string Case(const Site& site) {
  std::string sql = "(CASE";
  for (size_t i = 0; i + 1 < site.args.size(); i += 2) {
    sql += fmt::format(" WHEN {} THEN {}", site.args[i], site.args[i + 1]);
  }
  const auto* otherwise = site.operands.back()->As<plan::Literal>();
  const bool is_implied = otherwise != nullptr && otherwise->value.is_null() &&
                          site.operands[1]->type == site.operands.back()->type;
  return is_implied ? sql + " END)" : fmt::format("{} ELSE {} END)", sql, site.args.back());
}

// As a balanced tree, since DuckDB's time to plan grows faster than an expression's depth. The
// operator must be associative.
std::string Balanced(std::span<const std::string> parts, std::string_view spelling) {
  constexpr size_t kShortChain = 8;
  if (parts.size() <= kShortChain)
    return fmt::format("({})", JoinText({parts.begin(), parts.end()}, spelling));
  const size_t half = parts.size() / 2;
  return fmt::format("({}{}{})", Balanced(parts.first(half), spelling), spelling,
                     Balanced(parts.subspan(half), spelling));
}

std::string Infix(std::string_view op, std::string_view spelling, const Site& site) {
  const Sqls args = op::IsComparison(op) ? WithBareInteger(site) : site.args;
  std::string sql = fmt::format("({})", JoinText(args, spelling));
  // These have no room to grow.
  const bool is_widest =
      site.type.Is(TypeKind::kCounter) ||
      (site.type.Is(TypeKind::kNumber) && site.type.precision == Type::kMaxPrecision);
  return is_widest ? Chosen(site, std::move(sql)) : Exactly(site.type, std::move(sql));
}

std::string In(const Site& site) {
  return fmt::format("({} IN ({}))", site.args[0],
                     JoinText({site.args.begin() + 1, site.args.end()}, ", "));
}

// DuckDB multiplies two DECIMALs of up to 18 digits in 64 bits, even if the product needs more.
std::string Product(const Site& site) {
  using plan::kWordDigits;
  const Type left = site.operands[0]->type;
  const Type right = site.operands[1]->type;
  const bool widens = left.Is(TypeKind::kNumber) &&
                      left.precision + right.precision > kWordDigits &&
                      std::max(left.precision, right.precision) <= kWordDigits;
  return fmt::format(
      "({} * {})",
      widens ? CastTo(Type::Number(kWordDigits + 1, left.scale), site.args[0]) : site.args[0],
      site.args[1]);
}

std::string Widened(const Site& site) {
  const bool same = SqlType(site.operands[0]->type) == SqlType(site.type);
  return same ? site.args[0] : CastTo(site.type, site.args[0]);
}

std::string CallNative(std::string_view name, const Site& site) {
  const Native* native = FindNative(name);
  if (native == nullptr) FIRN_FAIL(fmt::format("unknown primitive {}", name));
  Sqls args;
  size_t next = 0;
  for (const Passing passing : native->parameters) {
    if (passing == Passing::kResultType) {
      args.push_back(std::to_string(PackType(site.type)));
    } else if (next < site.args.size()) {
      args.push_back(site.args[next++]);
    }
    if (passing == Passing::kOperandAndType) {
      args.push_back(std::to_string(PackType(site.operands[next - 1]->type)));
    }
  }
  while (next < site.args.size()) args.push_back(site.args[next++]);

  const std::string sql = Invocation(NativeName(name), args);
  if (name == op::kFail) return CastTo(site.type, sql);
  if (site.type.Is(TypeKind::kDate)) return Invocation(NativeName(kDateMaker), {sql});
  if (!site.type.Is(TypeKind::kNumber)) return Exactly(site.type, sql);
  return CastTo(site.type, Invocation(NativeName(DecimalMaker(site.type)), {sql}));
}

// The commonest casts that take no format have a native function of their own, which is faster.
std::string_view DirectCast(Type from, Type to) {
  if (from.Is(TypeKind::kNumber)) {
    if (to.Is(TypeKind::kNumber)) return "decimal_to_decimal";
    if (to.Is(TypeKind::kFloat)) return "decimal_to_float";
    if (to == Type::Varchar()) return "decimal_to_text";
  }
  if (from.Is(TypeKind::kVariant) && to == Type::Varchar()) return "variant_to_text";
  if (from.Is(TypeKind::kVarchar) && to.Is(TypeKind::kVariant)) return "text_to_variant";
  return {};
}

std::string_view GeneralCast(Type to) {
  if (to.Is(TypeKind::kBoolean)) return "cast_boolean";
  if (to.Is(TypeKind::kFloat)) return "cast_float";
  if (to.Is(TypeKind::kBinary)) return "cast_binary";
  return to.Is(TypeKind::kVarchar) || to.IsSemiStructured() ? "cast_text" : "cast_integer";
}

bool AlwaysFits(Type from, Type to) {
  return from.Is(TypeKind::kNumber) && to.Is(TypeKind::kNumber) && from.scale <= to.scale &&
         from.precision - from.scale <= to.precision - to.scale;
}

// Operands: the value, a format and a time zone.
std::string Conversion(const Site& site, bool tries) {
  if (AlwaysFits(site.operands[0]->type, site.type)) return CastTo(site.type, site.args[0]);
  const auto* format = site.operands[1]->As<plan::Literal>();
  const std::string_view direct = DirectCast(site.operands[0]->type, site.type);
  if (!tries && !direct.empty() && format != nullptr && format->value == Value("")) {
    return CallNative(direct, {site.operands, site.type, {site.args[0]}});
  }
  Sqls args = site.args;
  args.emplace_back(tries ? "TRUE" : "FALSE");
  return CallNative(GeneralCast(site.type), {site.operands, site.type, args});
}

// The parameters of a lambda are named by their numbers.
std::string ParameterName(const plan::ExprPtr& number) {
  return fmt::format("parameter_{}", number->As<plan::Literal>()->value.int64());
}

// A LIST of the canonical JSON of each element.
std::string ElementList(const std::string& array) {
  return fmt::format("list_filter(string_split({}({}), chr(10)), lambda line: line <> '')",
                     NativeName("array_lines"), array);
}

// array_to_string is a macro that repeats its operand, which would double at each level.
std::string MapArray(std::string_view function, const Site& site) {
  return fmt::format(
      "invoke(lambda lines: '[' || array_to_string(lines, ',') || ']', {}({}, lambda {}: {}))",
      function, ElementList(site.args[0]), ParameterName(site.operands[1]), site.args[2]);
}

std::string ReduceArray(const Site& site) {
  return fmt::format("list_reduce({}, lambda {}, {}: {}, {})", ElementList(site.args[0]),
                     ParameterName(site.operands[1]), ParameterName(site.operands[2]), site.args[3],
                     site.args[4]);
}

const std::map<std::string_view, std::string (*)(const Site&)> kSpecialForms = {
    {op::kParameter, [](const Site& site) { return ParameterName(site.operands[0]); }},
    {op::kArrayFilter, [](const Site& site) { return MapArray("list_filter", site); }},
    {op::kArrayTransform, [](const Site& site) { return MapArray("list_transform", site); }},
    {op::kArrayReduce, ReduceArray},
    {op::kCase, [](const Site& site) { return Chosen(site, Case(site)); }},
    {op::kCoalesce,
     [](const Site& site) { return Chosen(site, Invocation("coalesce", WithBareInteger(site))); }},
    {op::kIn, In},
    {op::kMultiply, [](const Site& site) { return Exactly(site.type, Product(site)); }},
    {op::kWiden, Widened},
    {"cast", [](const Site& site) { return Conversion(site, false); }},
    {"try_cast", [](const Site& site) { return Conversion(site, true); }},
    {op::kAnd, [](const Site& site) { return Balanced(site.args, " AND "); }},
    {op::kOr, [](const Site& site) { return Balanced(site.args, " OR "); }},
    {"concat", [](const Site& site) { return Balanced(site.args, " || "); }},
    {"null_if", NullIf},
    {"greatest_or_null", [](const Site& site) { return UnlessAnyNull("greatest", site); }},
    {"least_or_null", [](const Site& site) { return UnlessAnyNull("least", site); }},
};

}  // namespace

std::string LowerCall(const plan::Call& call, Type type, const std::vector<std::string>& args) {
  const Site site{call.args, type, args};
  if (const auto infix = kInfixOperators.find(call.op); infix != kInfixOperators.end()) {
    return Infix(call.op, infix->second, site);
  }
  if (const auto built_in = kBuiltIns.find(call.op); built_in != kBuiltIns.end()) {
    return Exactly(type, BuiltIn(built_in->second, args));
  }
  if (const auto special = kSpecialForms.find(call.op); special != kSpecialForms.end()) {
    return special->second(site);
  }
  return CallNative(call.op, site);
}

std::string LowerFitting(const std::string& value, Type type, int64_t flag) {
  return Invocation(NativeName(DecimalMaker(type)), {value, std::to_string(flag)});
}

std::string LowerFlatten(const plan::Flatten& flatten, const std::string& value) {
  using Mode = plan::Flatten::Mode;
  const bool wants_this = std::ranges::count(flatten.parts, plan::Flatten::Part::kThis) > 0;
  const int flags =
      (flatten.outer ? kFlattenOuter : 0) | (flatten.recursive ? kFlattenRecursive : 0) |
      (flatten.mode != Mode::kArray ? kFlattenObjects : 0) |
      (flatten.mode != Mode::kObject ? kFlattenArrays : 0) | (wants_this ? kFlattenThis : 0);
  return Invocation(NativeName("flatten"),
                    {value, SqlLiteral(Type::Varchar(), flatten.path), std::to_string(flags)});
}

}  // namespace firn::engine::duck
