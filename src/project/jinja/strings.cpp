#include "project/jinja/strings.h"

#include <algorithm>
#include <clocale>
#include <cstring>
#include <cwctype>

#include "base/letter_case.h"
#include "base/number/float_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "project/jinja/operators.h"
#include "project/jinja/printing.h"

namespace firn::project::jinja {
namespace {

bool IsAscii(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
}

std::string MapCharacters(std::string_view text, char32_t (*map)(char32_t)) {
  std::u32string characters = ToCodePoints(text);
  std::ranges::transform(characters, characters.begin(), map);
  return FromCodePoints(characters);
}

bool IsStripped(std::string_view character, const Value& characters) {
  if (characters.is_none()) return IsSpace(DecodeUtf8(character)->code_point);
  return characters.AsString().find(character) != std::string::npos;
}

bool IsLineEnd(char32_t c) {
  return (c >= '\n' && c <= '\r') || (c >= 0x1C && c <= 0x1E) || c == 0x85 || c == 0x2028 ||
         c == 0x2029;
}

int DigitValue(char c) {
  constexpr int kNotADigit = 36;
  if (IsDigit(c)) return c - '0';
  return c >= 'a' && c <= 'z' ? c - 'a' + 10 : kNotADigit;
}

}  // namespace

bool IsSpace(char32_t c) {
  return c == ' ' || c == '\t' || c == 0x1F || IsLineEnd(c) || c == 0xA0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

bool IsLetter(char32_t c) {
  if (c < 0x80) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return unicode == nullptr || iswalpha_l(c, unicode) != 0;
}

bool IsIdentifier(std::string_view text) {
  return !text.empty() && !IsDigit(text[0]) &&
         std::ranges::all_of(ToCodePoints(text), IsWordCharacter);
}

std::string Upper(std::string_view text) {
  return IsAscii(text) ? AsciiUpper(text) : MapCharacters(Replace(text, "ß", "SS", -1), ToUpper);
}

std::string Lower(std::string_view text) {
  return IsAscii(text) ? AsciiLower(text) : MapCharacters(text, ToLower);
}

std::string Capitalize(std::string_view text) {
  const size_t second = CharacterOffset(text, 1);
  return (text.starts_with("ß") ? "Ss" : Upper(text.substr(0, second))) +
         Lower(text.substr(second));
}

bool IsUpper(std::string_view text) { return Upper(text) == text && Lower(text) != text; }
bool IsLower(std::string_view text) { return Lower(text) == text && Upper(text) != text; }

std::string_view StripLeft(std::string_view text, const Value& characters) {
  while (const auto first = DecodeUtf8(text)) {
    if (!IsStripped(text.substr(0, first->size), characters)) break;
    text.remove_prefix(first->size);
  }
  return text;
}

std::string_view StripRight(std::string_view text, const Value& characters) {
  while (!text.empty()) {
    size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (!IsStripped(text.substr(last), characters)) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string_view Strip(std::string_view text, const Value& characters) {
  return StripRight(StripLeft(text, characters), characters);
}

size_t FindText(std::string_view text, std::string_view part, size_t from) {
  if (part.empty()) return from;
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? text.npos : static_cast<const char*>(found) - text.data();
}

std::string Repeat(std::string_view text, int64_t count) {
  if (count <= 0 || text.empty()) return "";
  const size_t size = text.size() * count;
  Budget::SpendOnText(size);
  std::string result(text);
  result.reserve(size);
  while (result.size() < size) result.append(result, 0, size - result.size());
  return result;
}

std::string Replace(std::string_view text, std::string_view old, std::string_view with,
                    int64_t count) {
  std::string result;
  for (; count != 0; --count) {
    const size_t found = FindText(text, old);
    if (found == text.npos) break;
    result.append(text.substr(0, found)).append(with);
    Budget::Spend();
    CheckTextSize(result.size());
    text.remove_prefix(found + old.size());
    if (!old.empty()) continue;
    if (text.empty()) break;
    const size_t size = DecodeUtf8(text)->size;
    result += text.substr(0, size);
    text.remove_prefix(size);
  }
  return result.append(text);
}

Values SplitLines(std::string_view text, bool keep_ends) {
  Values lines;
  size_t start = 0;
  for (size_t at = 0; at < text.size();) {
    const Utf8Character character = *DecodeUtf8(text.substr(at));
    const size_t end = at;
    at += text.substr(at).starts_with("\r\n") ? 2 : character.size;
    if (!IsLineEnd(character.code_point)) continue;
    Budget::Spend(2);
    lines.emplace_back(text.substr(start, (keep_ends ? at : end) - start));
    start = at;
  }
  if (start < text.size()) lines.emplace_back(text.substr(start));
  return lines;
}

std::string Join(const Values& items, std::string_view separator) {
  std::string result;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) result += separator;
    result += Print(items[i]);
    CheckTextSize(result.size());
  }
  return result;
}

std::string Pad(std::string_view text, int64_t width, char side, std::string_view fill) {
  if (CharacterCount(fill) != 1) throw Fault("the fill must be one character");
  const int64_t missing = std::max<int64_t>(width - static_cast<int64_t>(CharacterCount(text)), 0);
  const int64_t left = side == '<' ? 0 : side == '>' ? missing : missing / 2;
  return Repeat(fill, left).append(text) + Repeat(fill, missing - left);
}

std::string Center(std::string_view text, int64_t width, std::string_view fill) {
  const auto size = static_cast<int64_t>(CharacterCount(text));
  const int64_t missing = std::max<int64_t>(width - size, 0);
  return Pad(Pad(text, size + missing / 2 + (missing & width & 1), '>', fill), width, '<', fill);
}

std::optional<Integer> ParseInteger(std::string_view text, int base) {
  const std::string lowered = AsciiLower(Strip(text));
  text = lowered;
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  bool may_separate = false;
  for (const auto& [prefix, meant] : {std::pair{"0b", 2}, {"0o", 8}, {"0x", 16}}) {
    if (!text.starts_with(prefix) || (base != 0 && base != meant)) continue;
    text.remove_prefix(2);
    base = meant;
    may_separate = true;
  }
  if (base == 0) base = 10;
  if (text.empty() || text.ends_with('_') || base < 2 || base > 36) return std::nullopt;
  Integer value = 0;
  for (const char c : text) {
    if (!std::exchange(may_separate, c != '_') && c == '_') return std::nullopt;
    if (c == '_') continue;
    if (DigitValue(c) >= base) return std::nullopt;
    value = CheckedAdd(CheckedMultiply(value, base), DigitValue(c));
  }
  return value * sign;
}

std::optional<double> ParseReal(std::string_view text) {
  text = Strip(text);
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool separates = text[i] == '_' && i > 0 && i + 1 < text.size() && IsDigit(text[i - 1]) &&
                           IsDigit(text[i + 1]);
    if (!separates) plain += text[i];
  }
  return plain.empty() ? std::nullopt : ParseFloat(plain);
}

}  // namespace firn::project::jinja
