#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/convert.h"
#include "base/error.h"
#include "base/json/json.h"
#include "base/number/float_text.h"
#include "base/text.h"
#include "base/utf8.h"

namespace firn::json {
namespace {

constexpr int kMaxDepth = 1000;
constexpr char32_t kReplacementCharacter = 0xFFFD;

// A VARIANT can hold such a date, although no cast reads it.
bool HasFarYear(std::string_view text) {
  const size_t digits = text.find_first_not_of("0123456789");
  return digits != std::string_view::npos && text[digits] == '-' && (digits == 0 || digits > 4);
}

// Each step appends canonical text, or records an error and gives false.
class Parser {
 public:
  enum class Dialect { kUsual, kKeepingLast, kTyped };

  Parser(std::string_view text, Dialect dialect) : text_(text), dialect_(dialect) {}

  Parsed Run() {
    if (AtEnd()) return {};
    if (ReadValue(0) && (AtEnd() || Fail("more than one document in the input"))) {
      return json_ == kUndefined ? Parsed() : Parsed{std::move(json_)};
    }
    return {std::nullopt, std::move(error_), at_};
  }

 private:
  struct MemberSpan {
    std::string key;
    size_t start;
    size_t end;
  };

  bool Fail(std::string_view what) {
    error_ = fmt::format("{}, pos {}", what, CharacterCount(text_.substr(0, at_)) + 1);
    return false;
  }

  bool AtEnd() {
    while (at_ < text_.size() && std::isspace(static_cast<unsigned char>(text_[at_])) != 0) ++at_;
    return at_ == text_.size();
  }

  bool Sees(char c) { return !AtEnd() && text_[at_] == c; }
  bool SeesQuote() { return Sees('"') || Sees('\''); }

  bool Take(char c) {
    if (!Sees(c)) return false;
    ++at_;
    return true;
  }

  std::string_view TakeWord() {
    const size_t start = at_;
    for (; at_ < text_.size(); ++at_) {
      const auto c = static_cast<unsigned char>(text_[at_]);
      if (std::isalnum(c) == 0 && c != '_' && c != '$' && c != '.' && c != '+' && c != '-') break;
    }
    return text_.substr(start, at_ - start);
  }

  bool ReadValue(int depth) {
    if (AtEnd()) return Fail("incomplete value");
    if (depth == kMaxDepth && (Sees('[') || Sees('{')))
      return Fail("document is nested too deeply");
    if (Take('[')) return ReadArray(depth);
    if (Take('{')) return ReadObject(depth);
    if (dialect_ == Dialect::kTyped && SeesTag()) return ReadTagged();
    if (!SeesQuote()) return ReadWord();
    std::string content;
    if (!ReadString(content)) return false;
    json_ += FromText(content);
    return true;
  }

  bool SeesTag() const {
    const std::string_view start = text_.substr(at_, 2);
    return start.size() == 2 && start[1] == '"' && KindOf(start) >= Kind::kDate;
  }

  bool ReadTagged() {
    const Kind kind = KindOf(text_.substr(at_++, 2));
    std::string content;
    if (!ReadString(content)) return false;
    const std::string tagged = FromTagged(kind, content);
    try {
      if (kind == Kind::kBinary || !HasFarYear(content)) UnwrapVariant(tagged);
    } catch (const Error& error) {
      return Fail(error.cause());
    }
    json_ += tagged;
    return true;
  }

  bool ReadWord() {
    const std::string_view word = TakeWord();
    if (word.empty()) return Fail("unexpected character");
    if (word.find_first_of("eE") == std::string_view::npos) {
      if (const auto exact = ParseExactDecimal(word)) {
        json_ += FormatDecimal(*exact);
        return true;
      }
    }
    if (const auto real = ParseFloat(word)) {
      json_ += FromDouble(*real);
      return true;
    }
    const std::string keyword = AsciiLower(word);
    if (keyword != "true" && keyword != "false" && keyword != kNull && keyword != kUndefined) {
      return Fail(fmt::format("unknown keyword \"{}\"", word));
    }
    json_ += keyword;
    return true;
  }

  // An element that is left out is undefined.
  bool ReadArray(int depth) {
    json_ += '[';
    for (bool more = !Sees(']'); more;) {
      if (Sees(',') || Sees(']')) {
        json_ += kUndefined;
      } else if (!ReadValue(depth + 1)) {
        return false;
      }
      more = Take(',');
      if (more) json_ += ',';
    }
    json_ += ']';
    return Take(']') || Fail(AtEnd() ? "incomplete array value" : "missing comma");
  }

  bool ReadObject(int depth) {
    const size_t start = json_.size();
    std::vector<MemberSpan> spans;
    while (!Take('}')) {
      if (AtEnd()) return Fail("incomplete object value");
      MemberSpan span{.start = json_.size()};
      if (!ReadKey(span.key) || !ReadValue(depth + 1)) return false;
      span.end = json_.size();
      spans.push_back(std::move(span));
      if (!Take(',') && !Sees('}') && !AtEnd()) return Fail("missing comma");
    }
    return ReplaceWithObject(start, std::move(spans));
  }

  bool ReplaceWithObject(size_t start, std::vector<MemberSpan> spans) {
    if (dialect_ == Dialect::kKeepingLast) {
      std::ranges::reverse(spans);
      std::ranges::stable_sort(spans, {}, &MemberSpan::key);
      const auto same_key = [](const MemberSpan& a, const MemberSpan& b) { return a.key == b.key; };
      spans.erase(std::unique(spans.begin(), spans.end(), same_key), spans.end());
    }
    std::ranges::sort(spans, {}, &MemberSpan::key);
    const auto twice = std::ranges::adjacent_find(spans, {}, &MemberSpan::key);
    if (twice != spans.end()) {
      return Fail(fmt::format("duplicate object attribute \"{}\"", twice->key));
    }
    Members members;
    members.reserve(spans.size());
    for (MemberSpan& span : spans) {
      const auto value = std::string_view(json_).substr(span.start, span.end - span.start);
      if (value != kUndefined) members.push_back({std::move(span.key), value});
    }
    json_.replace(start, std::string::npos, MakeObject(std::move(members)));
    return true;
  }

  bool ReadKey(std::string& key) {
    if (!SeesQuote()) {
      key = TakeWord();
      if (key.empty()) return Fail("invalid object attribute name");
    } else if (!ReadString(key)) {
      return false;
    }
    return Take(':') || Fail("missing colon");
  }

  bool ReadString(std::string& content) {
    const char quote = text_[at_++];
    while (at_ < text_.size()) {
      const char c = text_[at_++];
      if (c == quote) return true;
      if (c != '\\') {
        content += c;
      } else if (at_ < text_.size() && !ReadEscape(content)) {
        return false;
      }
    }
    return Fail("unterminated string");
  }

  bool ReadEscape(std::string& content) {
    const char letter = text_[at_++];
    if (letter != 'u') {
      const size_t index = std::string_view("bfnrt").find(letter);
      content += index == std::string_view::npos ? letter : "\b\f\n\r\t"[index];
      return true;
    }
    const auto unit = CodeUnitAt(at_);
    if (!unit) return Fail("hex digit is expected in \\u escape sequence");
    at_ += 4;
    char32_t character = *unit;
    if ((character & 0xFC00) == 0xD800 && text_.substr(at_).starts_with("\\u")) {
      if (const auto low = CodeUnitAt(at_ + 2); low && (*low & 0xFC00) == 0xDC00) {
        character = 0x10000 + ((character & 0x3FF) << 10 | (*low & 0x3FF));
        at_ += 6;
      }
    }
    content += EncodeUtf8((character & ~0x7FFU) == 0xD800 ? kReplacementCharacter : character);
    return true;
  }

  std::optional<uint16_t> CodeUnitAt(size_t at) const {
    if (at + 4 > text_.size()) return std::nullopt;
    uint16_t unit = 0;
    const char* end = text_.data() + at + 4;
    if (std::from_chars(end - 4, end, unit, 16).ptr != end) return std::nullopt;
    return unit;
  }

  std::string_view text_;
  Dialect dialect_;
  size_t at_ = 0;
  std::string json_;
  std::string error_;
};

}  // namespace

Parsed Parse(std::string_view text) { return Parser(text, Parser::Dialect::kUsual).Run(); }

Parsed ParseKeepingLast(std::string_view text) {
  return Parser(text, Parser::Dialect::kKeepingLast).Run();
}

Parsed ParseTyped(std::string_view text) { return Parser(text, Parser::Dialect::kTyped).Run(); }

}  // namespace firn::json
