#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "project/jinja/builtins.h"
#include "project/jinja/operators.h"
#include "project/jinja/printing.h"
#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

Value DefaultFilter(const Call& call) {
  const bool missing = call.self.undefined() || (IsTrue(call[1]) && !IsTrue(call.self));
  return missing ? call.Or(0, "") : call.self;
}

Value TitleFilter(const Call& call) {
  std::string result;
  bool starts_word = true;
  for (const char32_t c : ToCodePoints(Print(call.self))) {
    Budget::Spend();
    result += starts_word ? Upper(EncodeUtf8(c)) : Lower(EncodeUtf8(c));
    starts_word = IsSpace(c) || std::u32string_view(U"-({[<").find(c) != std::string::npos;
  }
  return result;
}

std::string Indentation(const Value& width) {
  return width.text() ? width.AsString() : Repeat(" ", width.AsIndex());
}

Value IndentFilter(const Call& call) {
  const std::string indentation = Indentation(call.Or(0, 4));
  const bool blank_too = IsTrue(call[2]);
  std::string result = IsTrue(call[1]) ? indentation : "";
  const Values lines = SplitLines(call.self.AsString() + "\n", false);
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i > 0) result += blank_too || IsTrue(lines[i]) ? '\n' + indentation : "\n";
    result += lines[i].AsString();
    CheckTextSize(result.size());
  }
  return result;
}

Value TruncateFilter(const Call& call) {
  const int64_t length = call.Or(0, 255).AsIndex();
  const Value end = call.Or(2, "...");
  const int64_t kept = length - static_cast<int64_t>(Length(end));
  const int64_t leeway = call[3].is_none() ? 5 : call[3].AsIndex();
  if (kept < 0 || leeway < 0) throw Fault("the length to truncate to is too small");
  if (static_cast<int64_t>(Length(call.self)) <= length + leeway) return call.self;
  std::string text = call.self.AsString();
  text.resize(CharacterOffset(text, kept));
  return (IsTrue(call[1]) ? text : text.substr(0, text.rfind(' '))) + end.AsString();
}

Value WordCountFilter(const Call& call) {
  size_t words = 0;
  bool in_word = false;
  for (const char32_t c : ToCodePoints(Print(call.self)))
    if (!std::exchange(in_word, IsWordCharacter(c)) && in_word) ++words;
  return words;
}

Value FormatFilter(const Call& call) {
  if (call.rest.keywords.empty())
    return FormatWithPercent(Print(call.self), Value(call.rest.positional, SequenceKind::kTuple));
  if (!call.rest.positional.empty())
    throw Fault("'format' takes arguments by position or by name, but not both");
  Dictionary named;
  UpdateDictionary(named, call.rest);
  return FormatWithPercent(Print(call.self), Value(std::move(named)));
}

Value EscapeFilter(const Call& call) {
  std::string text = Print(call.self);
  for (const auto& [character, entity] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"'", "&#39;"}, {"\"", "&#34;"}})
    text = Replace(text, character, entity, -1);
  return text;
}

std::string PercentEncoded(const Value& value, bool in_query) {
  std::string result;
  for (const unsigned char c : Print(value)) {
    Budget::Spend();
    const bool safe = (c < 0x80 && IsWordCharacter(c)) || c == '.' || c == '-' || c == '~' ||
                      (c == '/' && !in_query);
    result += safe                   ? std::string(1, static_cast<char>(c))
              : c == ' ' && in_query ? "+"
                                     : fmt::format("%{:02X}", c);
  }
  return result;
}

Value UrlEncodeFilter(const Call& call) {
  if (!call.self.dictionary() && !call.self.sequence()) return PercentEncoded(call.self, false);
  Values fields;
  for (const Value& pair : call.self.dictionary() ? Pairs(call.self) : Items(call.self)) {
    const Values parts = Items(pair);
    if (parts.size() != 2) pair.FailToBe("a pair");
    fields.emplace_back(PercentEncoded(parts[0], true) + "=" + PercentEncoded(parts[1], true));
  }
  return Join(fields, "&");
}

std::optional<double> ReadAsReal(const Value& value) {
  value.CheckDefined();
  if (value.is_number()) return value.AsReal();
  return value.text() ? ParseReal(value.AsString()) : std::nullopt;
}

Value IntFilter(const Call& call) {
  if (call.self.is_whole()) return call.self.AsInteger();
  if (call.self.text()) {
    const int base = static_cast<int>(call.Or(1, 10).AsIndex());
    if (const auto integer = ParseInteger(call.self.AsString(), base)) return *integer;
  }
  const std::optional<double> real = ReadAsReal(call.self);
  return real && !std::isnan(*real) ? Truncate(*real) : call.Or(0, 0);
}

Value FloatFilter(const Call& call) {
  const std::optional<double> real = ReadAsReal(call.self);
  return real ? *real : call.Or(0, 0.0);
}

// A tie goes to the even neighbour.
Value RoundToNearest(const Value& number, int64_t digits) {
  if (number.is_whole()) {
    if (digits >= 0) return number.AsInteger();
    const Integer unit = Calculate("**", 10, Integer{-digits}).AsInteger();
    const Integer below = Calculate("//", number, unit).AsInteger();
    const Integer rest = Calculate("%", number, unit).AsInteger();
    const bool up = rest > unit / 2 || (rest == unit / 2 && below % 2 != 0);
    return CheckedMultiply(below + (up ? 1 : 0), unit);
  }
  constexpr int64_t kFurthestDigit = 308;
  const double real = number.AsReal();
  if (!std::isfinite(real) || digits > kFurthestDigit) return real;
  if (digits >= 0) return *ParseReal(fmt::format("{:.{}f}", real, digits));
  const double unit = std::pow(10.0, std::min(-digits, kFurthestDigit));
  return std::nearbyint(real / unit) * unit;
}

Value RoundFilter(const Call& call) {
  const Value digits = call.Or(0, 0);
  const std::string method = call.Or(1, "common").AsString();
  if (method == "common") return RoundToNearest(call.self, digits.AsIndex());
  if (method != "ceil" && method != "floor")
    throw Fault("the method of rounding must be 'common', 'ceil' or 'floor'");
  const Value scale = Calculate("**", 10, digits);
  const double scaled = Calculate("*", call.self, scale).AsReal();
  return Calculate("/", Truncate(method == "ceil" ? std::ceil(scaled) : std::floor(scaled)), scale);
}

Value AbsFilter(const Call& call) {
  return std::signbit(call.self.AsReal()) ? Negate(call.self) : Negate(Negate(call.self));
}

Value StringFilter(const Call& call) { return call.self.text() ? call.self : Print(call.self); }

}  // namespace

const Builtins& ScalarFilters() {
  static const Builtins filters = {
      {"upper", {}, [](const Call& call) -> Value { return Upper(Print(call.self)); }},
      {"lower", {}, [](const Call& call) -> Value { return Lower(Print(call.self)); }},
      {"default", {"default_value?", "boolean?"}, DefaultFilter},
      {"d", {"default_value?", "boolean?"}, DefaultFilter},
      {"capitalize", {}, [](const Call& call) -> Value { return Capitalize(Print(call.self)); }},
      {"title", {}, TitleFilter},
      {"trim",
       {"chars?"},
       [](const Call& call) -> Value { return Strip(Print(call.self), call[0]); }},
      {"replace",
       {"old", "new", "count?"},
       [](const Call& call) -> Value {
         return Replace(Print(call.self), Print(call[0]), Print(call[1]),
                        call[2].is_none() ? -1 : call[2].AsIndex());
       }},
      {"center",
       {"width?"},
       [](const Call& call) -> Value {
         return Center(Print(call.self), call.Or(0, 80).AsIndex());
       }},
      {"indent", {"width?", "first?", "blank?"}, IndentFilter},
      {"truncate", {"length?", "killwords?", "end?", "leeway?"}, TruncateFilter},
      {"wordcount", {}, WordCountFilter},
      {"format", {"..."}, FormatFilter},
      {"string", {}, StringFilter},
      {"safe", {}, StringFilter},
      {"escape", {}, EscapeFilter},
      {"e", {}, EscapeFilter},
      {"forceescape", {}, EscapeFilter},
      {"urlencode", {}, UrlEncodeFilter},
      {"tojson",
       {"indent?"},
       [](const Call& call) -> Value {
         return ToJson(call.self,
                       call[0].is_none() ? std::nullopt : std::optional(Indentation(call[0])));
       }},
      {"int", {"default?", "base?"}, IntFilter},
      {"float", {"default?"}, FloatFilter},
      {"round", {"precision?", "method?"}, RoundFilter},
      {"abs", {}, AbsFilter},
  };
  return filters;
}

}  // namespace firn::project::jinja
