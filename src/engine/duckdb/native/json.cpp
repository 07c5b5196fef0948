#include "base/json/json.h"

#include <fmt/core.h>

#include <map>
#include "base/compiled.h"
#include "base/convert.h"
#include "base/json/path.h"
#include "base/text.h"
#include "engine/duckdb/native/families.h"

namespace firn::engine::duck {
namespace {

using Json = std::string_view;
using MaybeJson = std::optional<std::string_view>;
using MaybeText = std::optional<std::string>;

template <auto Parse>
MaybeText TryParseJson(std::string_view text) {
  return Parse(text).json;
}

template <auto Parse>
MaybeText ParseJson(std::string_view text) {
  json::Parsed parsed = Parse(text);
  if (parsed.error.empty()) return std::move(parsed.json);
  throw Error(ErrorCode::kInvalidJson, "Error parsing JSON: " + parsed.error);
}

std::string_view TypedJson(Json value) { return value; }

MaybeText CheckJson(std::string_view text) {
  std::string error = json::Parse(text).error;
  return error.empty() ? std::nullopt : MaybeText(std::move(error));
}

MaybeJson GetElement(Json array, int64_t index) {
  if (index >= 0) return json::Element(array, index);
  throw Error(
      ErrorCode::kInvalidValue,
      fmt::format("Invalid extraction path '{}': an array index cannot be negative", index));
}

MaybeJson GetPart(Json value, Json key) {
  if (json::KindOf(key) == json::Kind::kString) return json::Field(value, json::ToText(key));
  if (json::KindOf(key) != json::Kind::kInteger) return std::nullopt;
  const Int128 index = UnwrapVariant(key).value.integer();
  return GetElement(value, static_cast<int64_t>(std::clamp<Int128>(index, -1, Type::kMaxLength)));
}

MaybeJson GetIgnoringCase(Json object, std::string_view key) {
  if (const auto exact = json::Field(object, key)) return exact;
  for (const json::Member& member : json::MembersOf(object)) {
    if (EqualsIgnoringCase(member.key, key)) return member.value;
  }
  return std::nullopt;
}

std::string_view TypeOf(Json value) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"NULL_VALUE", "NULL_VALUE", "BOOLEAN", "INTEGER", "DECIMAL", "DOUBLE", "VARCHAR", "ARRAY",
       "OBJECT", "DATE", "TIME", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ", "BINARY"});
  return kNames[static_cast<size_t>(json::KindOf(value))];
}

// `kinds` has a bit for each json::Kind.
bool IsOfKind(Json value, int64_t kinds) {
  return ((kinds >> static_cast<int>(json::KindOf(value))) & 1) != 0;
}

// For comparison with a NUMBER, which a string of digits may equal.
MaybeText AsNumber(Json value) {
  constexpr auto kKindOfNumber = [](json::Kind kind) {
    return kind >= json::Kind::kInteger && kind <= json::Kind::kDouble;
  };
  if (kKindOfNumber(json::KindOf(value))) return std::string(value);
  if (const auto exact = ParseExactDecimal(json::ToText(value))) return json::FromDecimal(*exact);
  const Value real =
      Convert(std::string(value), {Type::Variant(), Type::Float(), TimeZone::Named("UTC")});
  return real.is_null() ? std::nullopt : MaybeText(json::FromDouble(real.real()));
}

MaybeJson Extreme(bool greatest, bool skips_nulls, Rest values) {
  MaybeJson best;
  for (size_t i = 0; i < values.size(); ++i) {
    const MaybeJson value = values[i];
    if (!value && !skips_nulls) return std::nullopt;
    if (value && (!best || (json::SortKey(*value) > json::SortKey(*best)) == greatest))
      best = value;
  }
  return best;
}

std::string ConstructArray(bool keeps_nulls, Rest values) {
  json::Elements elements;
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] || keeps_nulls) elements.push_back(values[i].value_or(json::kUndefined));
  }
  return json::MakeArray(elements);
}

std::string ConstructObject(bool keeps_nulls, Rest pairs) {
  json::Members members;
  for (size_t i = 0; i < pairs.size(); i += 2) {
    if (!pairs[i] || (!pairs[i + 1] && !keeps_nulls)) continue;
    members.push_back({std::string(*pairs[i]), pairs[i + 1].value_or(json::kNull)});
  }
  return json::MakeObject(std::move(members));
}

std::string ObjectFromPairs(Json pairs) {
  json::Members members;
  for (const Json pair : json::ElementsOf(pairs)) {
    const MaybeJson key = json::Element(pair, 0);
    const MaybeJson value = json::Element(pair, 1);
    if (key && value) members.push_back({json::ToText(*key), *value});
  }
  return json::MakeObject(std::move(members));
}

// No canonical JSON holds a line break, so the engine can split this into the elements.
std::string ArrayLines(Json array) {
  std::string lines;
  for (const Json element : json::ElementsOf(array)) lines.append(element) += '\n';
  return lines;
}

std::string RepeatElement(Json element, int64_t count) {
  count = std::max<int64_t>(count, 0);
  CheckTextSize(Int128{count} * (std::ssize(element) + 1));
  return json::MakeArray(json::Elements(count, element));
}

// Pairs of a value and its count, the commonest first.
std::string MostFrequent(Json array, int64_t limit) {
  std::map<Json, int64_t> counts;
  for (const Json element : json::ElementsOf(array)) ++counts[element];
  std::vector<std::pair<Json, int64_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<Json, int64_t>::second);
  ranked.resize(std::min<int64_t>(std::ssize(ranked), limit));
  std::vector<std::string> pairs;
  for (const auto& [value, count] : ranked) pairs.push_back(fmt::format("[{},{}]", value, count));
  return json::MakeArray({pairs.begin(), pairs.end()});
}

std::string ObjectKeys(Json object) {
  const json::Members members = json::MembersOf(object);
  std::vector<std::string_view> keys;
  for (const json::Member& member : members) keys.push_back(member.key);
  return json::FromTexts(keys);
}

std::string ObjectInsert(Json object, std::optional<std::string_view> key, MaybeJson value,
                         bool updates) {
  json::Members members = json::MembersOf(object);
  if (updates)
    std::erase_if(members, [&](const json::Member& member) { return member.key == key; });
  if (key && value) members.push_back({std::string(*key), *value});
  return json::MakeObject(std::move(members));
}

// Keeps either the members that `keys` names, or the others.
std::string ObjectSelect(Json object, Json keys, bool keeps_named) {
  const json::Elements named = json::ElementsOf(keys);
  json::Members members = json::MembersOf(object);
  std::erase_if(members, [&](const json::Member& member) {
    return (std::ranges::count(named, json::FromText(member.key)) > 0) != keeps_named;
  });
  return json::MakeObject(std::move(members));
}

}  // namespace

std::string VariantText(std::string_view json) {
  if (json::KindOf(json) != json::Kind::kDouble) return json::ToText(json);
  return Convert(std::string(json), {Type::Variant(), Type::Varchar(), TimeZone::Named("UTC")})
      .text();
}

Natives JsonNatives() {
  return {
      Define("parse_json", ParseJson<json::Parse>),
      Define("parse_json_keeping_last", ParseJson<json::ParseKeepingLast>),
      Define("try_parse_json", TryParseJson<json::Parse>),
      Define("try_parse_json_keeping_last", TryParseJson<json::ParseKeepingLast>),
      Define("parse_typed_json", ParseJson<json::ParseTyped>),
      Define("typed_json", TypedJson),
      Define("variant_to_json", json::WithoutTags),
      Define("array_lines", ArrayLines),
      Define("standard_json", json::ToStandard),
      Define("check_json", CheckJson),
      Define("get_field", json::Field),
      Define("get_element", GetElement),
      Define("get_part", GetPart),
      Define("get_ignoring_case", GetIgnoringCase),
      Define(
          "get_path",
          [](Json value, std::string_view path) { return Compiled<json::Path>(path).Find(value); }),
      Define("variant_type", TypeOf),
      Define("variant_is", IsOfKind),
      Define("variant_if",
             [](Json value, int64_t kinds) {
               return IsOfKind(value, kinds) ? MaybeJson(value) : std::nullopt;
             }),
      Define("variant_as_number", AsNumber),
      Define("variant_sort_key", [](Json value) { return Bytes{json::SortKey(value)}; }),
      Define("variant_extreme", Extreme),
      Define("variant_to_text",
             [](Json value) {
               return value == json::kNull ? std::nullopt : MaybeText(VariantText(value));
             }),
      Define("text_to_variant", json::FromText),
      Define("array_repeat", RepeatElement),
      Define("most_frequent", MostFrequent),
      Define("make_array", ConstructArray),
      Define("make_object", ConstructObject),
      Define("object_from_pairs", ObjectFromPairs),
      Define("object_keys", ObjectKeys),
      Define("object_insert", ObjectInsert),
      Define("object_select", ObjectSelect),
  };
}

}  // namespace firn::engine::duck
