#include "project/jinja/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/utf8.h"
#include "project/jinja/strings.h"
#include "project/source/files.h"

namespace firn::project::jinja {
namespace {

class Lexer {
 public:
  Lexer(std::string_view path, std::string_view text) : path_(path), rest_(text) {
    if (rest_.ends_with('\n')) rest_.remove_suffix(1);
  }

  std::vector<Token> Run() {
    for (size_t at = FindTag(); at != rest_.npos; at = FindTag()) {
      Data(at);
      if (rest_.starts_with("{#")) {
        Comment();
      } else if (const size_t size = BareTagSize(rest_, "raw")) {
        Raw(size);
      } else {
        Tag();
      }
    }
    Data(rest_.size());
    tokens_.push_back({Token::Kind::kEnd, "", line_});
    return std::move(tokens_);
  }

 private:
  [[noreturn]] void Fail(int line, std::string_view cause) const {
    throw FileError(path_, line, cause, ErrorCode::kSyntax);
  }

  char Peek(size_t ahead) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string_view Take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void Emit(Token::Kind kind, size_t size) {
    const int line = line_;
    tokens_.push_back({kind, std::string(Take(size)), line});
  }

  void SkipSpace() { Take(rest_.size() - StripLeft(rest_).size()); }

  // Takes the rest of a tag, whose delimiter ends after `size` bytes.
  void Close(size_t size) {
    const std::string_view taken = Take(size);
    if (taken.size() >= 3 && taken[taken.size() - 3] == '-') SkipSpace();
  }

  size_t FindTag() const {
    size_t at = rest_.find('{');
    while (at != rest_.npos && Peek(at + 1) != '{' && Peek(at + 1) != '%' && Peek(at + 1) != '#')
      at = rest_.find('{', at + 1);
    return at;
  }

  // The text before a tag, or before the end.
  void Data(size_t size) {
    const size_t kept = Peek(size + 2) == '-' ? StripRight(rest_.substr(0, size)).size() : size;
    if (kept > 0) Emit(Token::Kind::kData, kept);
    Take(size - kept);
  }

  static std::string_view AfterOpening(std::string_view tag) {
    tag.remove_prefix(2);
    return tag.substr(tag.starts_with('-') || tag.starts_with('+') ? 1 : 0);
  }

  // The size of the tag {% word %} if `text` starts with it, or 0.
  static size_t BareTagSize(std::string_view text, std::string_view word) {
    if (!text.starts_with("{%")) return 0;
    std::string_view rest = StripLeft(AfterOpening(text));
    if (!rest.starts_with(word)) return 0;
    rest = StripLeft(rest.substr(word.size()));
    if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
    return rest.starts_with("%}") ? text.size() - rest.size() + 2 : 0;
  }

  void Comment() {
    Take(rest_.size() - AfterOpening(rest_).size());
    const size_t end = rest_.find("#}");
    if (end == rest_.npos) Fail(line_, "this comment has no closing #}");
    Close(end + 2);
  }

  void Raw(size_t opening) {
    const int line = line_;
    Close(opening);
    for (size_t at = rest_.find("{%"); at != rest_.npos; at = rest_.find("{%", at + 1)) {
      if (const size_t size = BareTagSize(rest_.substr(at), "endraw")) {
        Data(at);
        return Close(size);
      }
    }
    Fail(line, "this 'raw' has no {% endraw %}");
  }

  void Tag() {
    const int line = line_;
    const std::string closing = rest_.starts_with("{{") ? "}}" : "%}";
    Emit(Token::Kind::kSymbol, 2);
    if (Peek(0) == '-' || Peek(0) == '+') Take(1);
    for (SkipSpace(); !rest_.empty(); SkipSpace()) {
      const size_t sign = Peek(0) == '-' || (Peek(0) == '+' && closing == "%}") ? 1 : 0;
      if (awaited_.empty() && rest_.substr(sign).starts_with(closing)) {
        tokens_.push_back({Token::Kind::kSymbol, closing, line_});
        return Close(sign + 2);
      }
      Word();
    }
    Fail(line, fmt::format("this tag has no closing {}", closing));
  }

  void Word() {
    if (IsDigit(Peek(0))) return Number();
    if (Peek(0) == '\'' || Peek(0) == '"') return String();
    size_t size = 0;
    while (const auto next = DecodeUtf8(rest_.substr(size))) {
      if (!IsWordCharacter(next->code_point)) break;
      size += next->size;
    }
    return size > 0 ? Emit(Token::Kind::kName, size) : Symbol();
  }

  size_t DigitsEnd(size_t at) const {
    while (IsDigit(Peek(at)) || (Peek(at) == '_' && IsDigit(Peek(at + 1)))) ++at;
    return at;
  }

  void Number() {
    if (Peek(0) == '0' && std::string_view("bBoOxX").find(Peek(1)) != rest_.npos)
      return Emit(Token::Kind::kInteger, rest_.find_first_not_of("0123456789abcdefABCDEF_", 2));
    const size_t whole = DigitsEnd(0);
    size_t end = whole;
    if (tokens_.back().kind != Token::Kind::kSymbol || tokens_.back().text != ".") {
      if (Peek(end) == '.' && IsDigit(Peek(end + 1))) end = DigitsEnd(end + 1);
      const size_t digit = end + (Peek(end + 1) == '+' || Peek(end + 1) == '-' ? 2 : 1);
      if ((Peek(end) == 'e' || Peek(end) == 'E') && IsDigit(Peek(digit))) end = DigitsEnd(digit);
    }
    if (end == whole && Peek(0) == '0' && rest_.find_first_not_of("0_") < whole)
      Fail(line_, "an integer cannot start with 0");
    Emit(end == whole ? Token::Kind::kInteger : Token::Kind::kReal, end);
  }

  void String() {
    const int line = line_;
    const char quote = Take(1)[0];
    std::string text;
    while (Peek(0) != quote) {
      if (rest_.empty()) Fail(line, "this string has no closing quote");
      text += Peek(0) == '\\' ? Escape() : std::string(Take(1));
    }
    Take(1);
    tokens_.push_back({Token::Kind::kString, std::move(text), line});
  }

  std::string Escape() {
    Take(1);
    const char letter = Peek(0);
    if (const size_t i = std::string_view("\\'\"abfnrtv\n").find(letter); i != rest_.npos) {
      Take(1);
      return std::string(std::string_view("\\'\"\a\b\f\n\r\t\v").substr(i, 1));
    }
    const bool octal = letter >= '0' && letter <= '7';
    const size_t size = octal ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    if (letter == 'N') Fail(line_, "the escape \\N is not supported");
    if (size == 0) return "\\";
    if (!octal) Take(1);
    const std::string_view digits = rest_.substr(0, size);
    uint32_t code = 0;
    const size_t read =
        std::from_chars(digits.begin(), digits.end(), code, octal ? 8 : 16).ptr - digits.begin();
    if ((!octal && read < size) || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
      Fail(line_, fmt::format("the escape \\{} is not followed by a character's code", letter));
    Take(read);
    return EncodeUtf8(code);
  }

  void Symbol() {
    for (const std::string_view pair : {"//", "**", "==", "!=", "<=", ">="})
      if (rest_.starts_with(pair)) return Emit(Token::Kind::kSymbol, 2);
    const char c = Peek(0);
    if (const size_t i = std::string_view("([{").find(c); i != rest_.npos) {
      awaited_ += ")]}"[i];
    } else if (!awaited_.empty() && c == awaited_.back()) {
      awaited_.pop_back();
    } else if (std::string_view("+-*/%~<>=.:|,").find(c) == rest_.npos) {
      const std::string hint = awaited_.empty() ? "" : fmt::format(" before '{}'", awaited_.back());
      Fail(line_, fmt::format("unexpected '{}' in a tag{}",
                              rest_.substr(0, CharacterOffset(rest_, 1)), hint));
    }
    Emit(Token::Kind::kSymbol, 1);
  }

  std::string_view path_;
  std::string_view rest_;
  int line_ = 1;
  std::string awaited_;  // closing brackets, innermost last
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view path, std::string_view text) {
  return Lexer(path, text).Run();
}

}  // namespace firn::project::jinja
