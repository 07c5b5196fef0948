#include "engine/trino/lowering.h"

#include <fmt/args.h>
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/overloaded.h"
#include "base/text.h"
#include "engine/trino/client.h"
#include "engine/trino/values.h"
#include "plan/op.h"
#include "plan/walk.h"

namespace firn::engine::trino {
namespace {

namespace op = plan::op;

// Primitives that Trino has exactly, but for the width of a number.
const std::map<std::string_view, std::string_view> kPatterns = {
    {op::kNot, "(NOT {0})"},
    {op::kIsNull, "({0} IS NULL)"},
    {op::kSame, "({0} IS NOT DISTINCT FROM {1})"},
    {op::kWiden, "{0}"},
    {op::kAdd, "({0} + {1})"},
    {op::kSubtract, "({0} - {1})"},
    {"float_add", "({0} + {1})"},
    {"float_subtract", "({0} - {1})"},
    {"float_multiply", "({0} * {1})"},
    {"negate", "(- {0})"},
    {"abs", "abs({0})"},
    {"like", "({0} LIKE {1})"},
    {"like_escape", "({0} LIKE {1} ESCAPE {2})"},
    {"ilike", "(lower({0}) LIKE lower({1}))"},
    {"upper", "upper(replace(replace({0}, 'ß', 'SS'), 'ẞ', 'SS'))"},
    {"lower", "lower({0})"},
    {"length", "length({0})"},
    {"byte_length", "length({0})"},
    {"text_to_bytes", "to_utf8({0})"},
    {"trim", "trim(BOTH {1} FROM {0})"},
    {"ltrim", "trim(LEADING {1} FROM {0})"},
    {"rtrim", "trim(TRAILING {1} FROM {0})"},
    {"replace", "IF({1} = '' AND {2} IS NOT NULL, {0}, replace({0}, {1}, {2}))"},
    {"reverse", "reverse({0})"},
    {"contains", "(strpos({0}, {1}) > 0)"},
    {"starts_with", "starts_with({0}, {1})"},
    {"ends_with", "starts_with(reverse({0}), reverse({1}))"},
    {"random_uuid", "CAST(uuid() AS varchar)"},
    {op::kRowToken, "CAST(uuid() AS varchar)"},
};

std::string Joined(const Site& site, std::string_view separator) {
  return "(" + JoinText(site.args, separator) + ")";
}

// In Snowflake NaN equals itself, and is greater than all other values.
std::string Comparison(const Site& site) {
  static const std::map<std::string_view, std::string_view> kOfFloats = {
      {op::kEqual, "({0} = {1} OR (is_nan({0}) AND is_nan({1})))"},
      {op::kNotEqual, "(NOT ({0} = {1} OR (is_nan({0}) AND is_nan({1}))))"},
      {op::kLess, "({0} < {1} OR (is_nan({1}) AND NOT is_nan({0})))"},
      {op::kGreater, "({0} > {1} OR (is_nan({0}) AND NOT is_nan({1})))"},
      {op::kLessOrEqual, "({0} <= {1} OR (is_nan({1}) AND {0} IS NOT NULL))"},
      {op::kGreaterOrEqual, "({0} >= {1} OR (is_nan({0}) AND {1} IS NOT NULL))"}};
  if (site.TypeOf(0).Is(TypeKind::kFloat)) return site.Fill(kOfFloats.at(site.call.op));
  return Joined(site, " " + site.call.op + " ");
}

std::string AmongCandidates(const Site& site) {
  Sqls args = site.args;
  for (std::string& arg : args) arg = JoinKeys(arg, site.TypeOf(0), false).front();
  return fmt::format("({} IN ({}))", args[0], JoinText({args.begin() + 1, args.end()}, ", "));
}

std::string Choice(const Site& site) {
  std::string sql = "(CASE";
  for (size_t i = 0; i + 1 < site.args.size(); i += 2)
    sql += fmt::format(" WHEN {} THEN {}", site.args[i], site.args[i + 1]);
  return fmt::format("{} ELSE {} END)", sql, site.args.back());
}

std::string FirstPresent(const Site& site) {
  return site.args.size() == 1 ? site.args[0] : "coalesce" + Joined(site, ", ");
}

std::string NullIfEqual(const Site& site) {
  return site.Fill("IF({0} IS NOT DISTINCT FROM {1}, NULL, {0})");
}

std::string ExtremeOperand(const Site& site) {
  if (site.type.Is(TypeKind::kFloat)) site.Refuse(" of FLOATs");
  const bool greatest = site.call.op.starts_with("greatest");
  if (site.call.op.ends_with("_or_null"))
    return (greatest ? "greatest" : "least") + Joined(site, ", ");
  return fmt::format("array_{}(filter(ARRAY[{}], x -> x IS NOT NULL))", greatest ? "max" : "min",
                     JoinText(site.args, ", "));
}

std::string Raised(const Site& site) {
  return SqlCast(RaiseSql(static_cast<ErrorCode>(site.Constant(0).int64()), site.args[1]),
                 site.type);
}

Forms AllForms() {
  Forms forms = {
      {op::kAnd, [](const Site& site) { return Joined(site, " AND "); }},
      {op::kOr, [](const Site& site) { return Joined(site, " OR "); }},
      {"concat", [](const Site& site) { return Joined(site, " || "); }},
      {op::kIn, AmongCandidates},
      {op::kCase, Choice},
      {op::kCoalesce, FirstPresent},
      {op::kFail, Raised},
      {op::kBarrier,
       [](const Site&) -> std::string { RefuseOnTrino("another role's SECURE view or function"); }},
      {"null_if", NullIfEqual},
      {"greatest", ExtremeOperand},
      {"least", ExtremeOperand},
      {"greatest_or_null", ExtremeOperand},
      {"least_or_null", ExtremeOperand},
  };
  for (Forms family : {NumberForms(), TextForms(), TimeForms(), CastForms()}) forms.merge(family);
  return forms;
}

// Computes each long operand that the form repeats only once, as the argument of a lambda.
// Otherwise nested calls would double the text at each level.
std::string WithoutRepeats(Site site, const std::function<std::string(const Site&)>& form) {
  constexpr size_t kLongOperand = 400;
  static const std::set<std::string_view> kLazy = {op::kCase, op::kCoalesce, op::kAnd, op::kOr,
                                                   op::kIn};
  std::string sql = form(site);
  if (kLazy.contains(site.call.op)) return sql;
  std::map<std::string, std::string> bound;
  for (size_t i = 0; i < site.args.size(); ++i) {
    std::string& arg = site.args[i];
    if (arg.size() < kLongOperand || sql.find(arg) == sql.rfind(arg)) continue;
    const std::string name = fmt::format("operand{}", i);
    bound[name] = std::exchange(arg, name);
  }
  if (!bound.empty()) sql = form(site);
  for (const auto& [name, value] : bound)
    sql = fmt::format("element_at(transform(ARRAY[{}], {} -> {}), 1)", value, name, sql);
  return sql;
}

std::string LowerCall(const plan::Call& call, Type type) {
  static const Forms kForms = AllForms();
  Site site{call, type};
  const auto pattern = kPatterns.find(call.op);
  const auto form = kForms.find(call.op);
  if (pattern == kPatterns.end() && form == kForms.end() && !op::IsComparison(call.op))
    site.Refuse();
  for (const plan::ExprPtr& arg : call.args) {
    // Many forms repeat an operand.
    if (call.op != op::kWiden && plan::IsVolatile(arg)) site.Refuse(" of a random value");
    site.args.push_back(Lower(arg));
  }
  if (op::IsComparison(call.op)) return WithoutRepeats(site, Comparison);
  std::string sql = WithoutRepeats(site, [&](const Site& at) {
    return pattern != kPatterns.end() ? at.Fill(pattern->second) : form->second(at);
  });
  const bool needs_cast = type.Is(TypeKind::kNumber) || type.Is(TypeKind::kCounter) ||
                          !IcebergType(type) || call.op == op::kWiden;
  return needs_cast ? SqlCast(sql, type) : sql;
}

}  // namespace

const Value& Site::Constant(size_t operand) const {
  const auto* literal = call.args[operand]->As<plan::Literal>();
  if (literal == nullptr || literal->value.is_null())
    Refuse(" with an argument that varies from row to row");
  return literal->value;
}

std::string Site::Fill(std::string_view pattern) const {
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const std::string& arg : args) store.push_back(std::cref(arg));
  return fmt::vformat(pattern, store);
}

void Site::Refuse(std::string_view detail) const {
  const std::string name = call.volatile_name.empty() ? AsciiUpper(call.op) : call.volatile_name;
  RefuseOnTrino(fmt::format("the function {}{}", name, detail));
}

std::string ColumnName(const plan::Column& column) { return fmt::format("c{}", column.id); }

std::string Lower(const plan::ExprPtr& expr) {
  const Type type = expr->type;
  return std::visit(
      Overloaded{[&](const plan::ColumnRef& ref) { return ColumnName({ref.id}); },
                 [&](const plan::Literal& literal) { return SqlLiteral(type, literal.value); },
                 [&](const plan::Call& call) { return LowerCall(call, type); },
                 [&](const plan::AggregateCall& call) { return LowerAggregate(call, type); },
                 [&](const plan::WindowCall& call) { return LowerWindow(call, type); },
                 [](const auto&) -> std::string { FIRN_FAIL("a clock or subquery was left"); }},
      expr->node);
}

std::string Lower(const plan::SortKeys& keys) {
  Sqls texts;
  for (const plan::SortKey& key : keys) {
    const std::string value = Lower(key.expr);
    const std::string order = fmt::format("{} NULLS {}", key.descending ? "DESC" : "ASC",
                                          key.nulls_first ? "FIRST" : "LAST");
    // Trino puts NaN at one end or the other by where the NULLs go.
    if (key.expr->type.Is(TypeKind::kFloat))
      texts.push_back(fmt::format("is_nan({}) {}", value, order));
    texts.push_back(value + " " + order);
  }
  return texts.empty() ? "" : " ORDER BY " + JoinText(texts, ", ");
}

Sqls JoinKeys(const std::string& sql, Type type, bool null_matches) {
  if (type.Is(TypeKind::kFloat)) {
    // Adding zero turns a negative zero into a plain one.
    return JoinKeys(fmt::format("to_ieee754_64({} + 0e0)", sql), Type::Binary(), null_matches);
  }
  if (!null_matches) return {sql};
  Value any = 0;
  if (type.Is(TypeKind::kBoolean)) any = false;
  if (type.Is(TypeKind::kNull)) type = Type::Varchar();
  if (type.Is(TypeKind::kVarchar) || type.Is(TypeKind::kBinary)) any = "";
  return {fmt::format("({} IS NULL)", sql),
          fmt::format("coalesce({}, {})", sql, SqlLiteral(type, any))};
}

}  // namespace firn::engine::trino
