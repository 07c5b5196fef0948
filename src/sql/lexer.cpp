#include "sql/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "base/text.h"
#include "base/utf8.h"
#include "sql/characters.h"
#include "sql/limits.h"

namespace firn::sql {
namespace {

// Longest first.
constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"->>", "::", "=>", "->", "||", "<=", ">=", "<>", "!=", ":="});
constexpr std::string_view kShortSymbols = "()[]{},;.:+-*/%=<>?@~|&^!$";

constexpr std::string_view kTooLong = "the statement is too long";

std::string DescribeStrayCharacter(char32_t c) {
  const std::string shown = EncodeUtf8(c);
  const std::string number = fmt::format("U+{:04X}", static_cast<uint32_t>(c));
  if ((c >= U'‘' && c <= U'‟') || c == U'´') {
    return fmt::format("{} is a typographic quote, as pasted from a web page; write {} instead",
                       shown, c >= U'“' ? '"' : '\'');
  }
  if (c == 0xA0 || (c >= 0x2000 && c <= 0x200D) || c == 0x202F || c == 0x3000) {
    return number + " is a non-breaking or invisible space, as pasted from a web page; retype it";
  }
  if ((c >= U'‐' && c <= U'―') || c == U'−') {
    return shown + " is a typographic dash, as pasted from a web page; write - instead";
  }
  if (c == '`') return "unexpected '`'; names are quoted with \"";
  if (c < ' ' || (c >= 0x7F && c < 0xA0)) return "unexpected character " + number;
  return fmt::format("unexpected '{}'{}", shown,
                     c < 0x80 ? "" : "; a name that holds it needs double quotes");
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {
    if (source.starts_with(kByteOrderMark)) offset_ = kByteOrderMark.size();
  }

  // If it throws, the last of the tokens is the one that could not be read, or the one before it.
  void Run(int first_line, std::vector<Token>& tokens) {
    if (source_.size() > kMaxStatementBytes)
      throw PastLimit(kTooLong, kMaxStatementBytes >> 20, "MiB", {first_line, 1});
    SkipBlanks();
    position_.line = first_line;
    Token end{.position = position_};
    while (!Rest().empty()) {
      if (tokens.size() == kMaxTokens) throw PastLimit(kTooLong, kMaxTokens, "tokens", position_);
      Token& token = tokens.emplace_back(Token{.position = position_, .begin = offset_});
      start_ = position_;
      token.kind = Read(token.text);
      token.end = offset_;
      end.position = position_;
      SkipBlanks();
    }
    end.begin = end.end = source_.size();
    tokens.push_back(end);
  }

 private:
  std::string_view Rest() const { return source_.substr(offset_); }
  char Peek(size_t ahead = 0) const {
    return offset_ + ahead < source_.size() ? source_[offset_ + ahead] : '\0';
  }

  [[noreturn]] static void Fail(const std::string& cause, Position position) {
    throw Error(ErrorCode::kSyntax, "syntax error: " + cause, position);
  }

  Utf8Character Current() const {
    const auto character = DecodeUtf8(Rest());
    if (!character) Fail("the text is not valid UTF-8", position_);
    return *character;
  }

  // Moves over at least `bytes`, to the start of a character.
  std::string_view Take(size_t bytes = 1) {
    const size_t begin = offset_;
    while (offset_ < source_.size() && offset_ - begin < bytes) {
      const Utf8Character character = Current();
      offset_ += character.size;
      position_ = character.code_point == '\n' ? Position{position_.line + 1, 1}
                                               : Position{position_.line, position_.column + 1};
    }
    return source_.substr(begin, offset_ - begin);
  }

  std::string_view TakeWhile(bool (*belongs)(char)) {
    size_t size = 0;
    while (belongs(Peek(size))) ++size;
    return Take(size);
  }

  // What lies between a two-byte opening and `closing`.
  std::string_view TakeEnclosed(std::string_view closing, const std::string& what) {
    const size_t end = Rest().find(closing, 2);
    if (end == std::string_view::npos) Fail(what + " is never closed", position_);
    return Take(end + closing.size()).substr(2, end - 2);
  }

  void SkipBlanks() {
    while (true) {
      TakeWhile(IsSpace);
      if (Rest().starts_with("--") || Rest().starts_with("//")) {
        Take(Rest().find('\n'));
      } else if (Rest().starts_with("/*")) {
        TakeEnclosed("*/", "this comment");
      } else {
        return;
      }
    }
  }

  TokenKind Read(std::string& text) {
    const char c = Peek();
    if ((c == 'x' || c == 'X') && Peek(1) == '\'') {
      text = ReadBinary();
      return TokenKind::kBinary;
    }
    if (c == '@' || AtUrl()) {
      text = ReadLocation();
      return TokenKind::kLocation;
    }
    if (IsWordStart(c)) {
      text = AsciiUpper(TakeWhile(IsWordPart));
      return TokenKind::kWord;
    }
    if (IsDigit(c) || (c == '.' && IsDigit(Peek(1)))) {
      text = ReadNumber();
      return TokenKind::kNumber;
    }
    if (c == '\'' || c == '"') {
      text = ReadQuoted(c);
      return c == '"' ? TokenKind::kQuotedName : TokenKind::kString;
    }
    if (c == '$' && IsWordPart(Peek(1))) return ReadAfterDollar(text);
    text = ReadSymbol();
    return TokenKind::kSymbol;
  }

  bool AtUrl() const {
    size_t size = 0;
    while (IsWordPart(Peek(size))) ++size;
    return IsWordStart(Peek()) && Rest().substr(size).starts_with("://");
  }

  std::string_view ReadLocation() {
    size_t size = 0;
    for (bool quoted = false; size < Rest().size() && (quoted || !EndsLocation(Peek(size)));
         ++size) {
      quoted ^= Peek(size) == '"';
    }
    return Take(size);
  }

  TokenKind ReadAfterDollar(std::string& text) {
    if (Peek(1) == '$') {
      text = TakeEnclosed("$$", "this $$ string");
      return TokenKind::kString;
    }
    Take();
    const bool numbered = IsDigit(Peek());
    text = AsciiUpper(TakeWhile(numbered ? IsDigit : IsWordPart));
    return numbered ? TokenKind::kColumnPosition : TokenKind::kVariable;
  }

  std::string_view ReadBinary() {
    const std::string_view digits = TakeEnclosed("'", "this string");
    if (digits.size() % 2 != 0 || !std::ranges::all_of(digits, IsHexDigit)) {
      Fail("a binary literal holds pairs of hexadecimal digits", start_);
    }
    return digits;
  }

  std::string ReadNumber() {
    std::string text(TakeWhile(IsDigit));
    // Read on, 0x1F would be 0 under the alias X1F.
    if (text == "0" && (Peek() == 'x' || Peek() == 'X') && IsHexDigit(Peek(1))) {
      throw Unsupported("a hexadecimal number", start_);
    }
    if (Peek() == '.') {
      text += Take();
      text += TakeWhile(IsDigit);
    }
    const size_t marker = Peek(1) == '+' || Peek(1) == '-' ? 2 : 1;
    if ((Peek() == 'e' || Peek() == 'E') && IsDigit(Peek(marker))) {
      text += Take(marker);
      text += TakeWhile(IsDigit);
    }
    return text;
  }

  std::string ReadQuoted(char quote) {
    std::string text;
    Take();
    while (!Rest().empty()) {
      if (Peek() == quote) {
        Take();
        if (Peek() != quote) return text;
      }
      text += quote == '\'' && Peek() == '\\' ? ReadEscape() : Take();
    }
    std::string cause = quote == '"' ? "this quoted name" : "this string";
    cause += " is never closed";
    if (text.find(quote == '"' ? "”" : "’") != std::string::npos) {
      cause += "; it holds a typographic quote, which does not close it";
    }
    Fail(cause, start_);
  }

  std::string ReadEscape() {
    constexpr std::string_view kLetters = "bfnrt";
    constexpr std::string_view kControls = "\b\f\n\r\t";
    Take();
    if (const size_t index = kLetters.find(Peek()); index != std::string_view::npos) {
      Take();
      return {kControls[index]};
    }
    if (Peek() == 'u') return ReadUnicodeEscape();
    if (const auto code = Peek() == 'x' ? TakeCode(1, 2, 16) : TakeCode(0, 3, 8)) {
      return EncodeUtf8(*code);
    }
    if (Peek() != '0') return std::string(Take());
    Take();
    return {'\0'};
  }

  std::string ReadUnicodeEscape() {
    const Position position = position_;
    const auto code = TakeCode(1, 4, 16);
    if (!code) Fail("\\u needs four hexadecimal digits", position);
    if (*code < 0xD800 || *code > 0xDFFF) return EncodeUtf8(*code);
    const char32_t low = Rest().starts_with("\\u") ? TakeCode(2, 4, 16).value_or(0) : 0;
    if (*code >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) {
      Fail("\\u gives half of a surrogate pair", position);
    }
    return EncodeUtf8(0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00));
  }

  // Takes `prefix` bytes and exactly `count` digits, if they are there.
  std::optional<char32_t> TakeCode(size_t prefix, size_t count, int base) {
    if (Rest().size() < prefix + count) return std::nullopt;
    const char* digits = Rest().data() + prefix;
    uint32_t code = 0;
    if (std::from_chars(digits, digits + count, code, base).ptr != digits + count) {
      return std::nullopt;
    }
    Take(prefix + count);
    return code;
  }

  std::string_view ReadSymbol() {
    for (const std::string_view symbol : kLongSymbols) {
      if (symbol[0] == Peek() && Rest().starts_with(symbol)) return Take(symbol.size());
    }
    if (kShortSymbols.find(Peek()) == std::string_view::npos) {
      Fail(DescribeStrayCharacter(Current().code_point), position_);
    }
    return Take();
  }

  std::string_view source_;
  size_t offset_ = 0;
  Position position_{1, 1};
  Position start_;  // of the token being read
};

bool IsSymbol(const Token& token, std::string_view symbol) {
  return token.kind == TokenKind::kSymbol && token.text == symbol;
}

// The tokens of `source`, with the words that are path keys as they were written.
std::vector<Token> TokenizeKeepingKeys(std::string_view source) {
  std::vector<Token> tokens = Tokenize(source);
  bool in_path = false;
  for (size_t i = 1; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    const Token& previous = tokens[i - 1];
    if (IsSymbol(token, ".")) {
      in_path = in_path || previous.kind == TokenKind::kSymbol;
    } else if (IsSymbol(token, ":")) {
      in_path = true;
    } else if (!IsSymbol(previous, ":") && !IsSymbol(previous, ".")) {
      in_path = false;
    } else if (in_path && token.kind == TokenKind::kWord) {
      token.text = source.substr(token.begin, token.end - token.begin);
    }
  }
  return tokens;
}

}  // namespace

std::vector<Token> Tokenize(std::string_view source, int first_line) {
  std::vector<Token> tokens;
  Lexer(source).Run(first_line, tokens);
  return tokens;
}

std::vector<Token> TokenizeSoundPart(std::string_view source) {
  std::vector<Token> tokens;
  try {
    Lexer(source).Run(1, tokens);
  } catch (const Error&) {
    if (!tokens.empty() && tokens.back().end == 0) tokens.pop_back();
  }
  return tokens;
}

bool IsSameSql(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      TokenizeKeepingKeys(a), TokenizeKeepingKeys(b),
      [](const Token& x, const Token& y) { return x.kind == y.kind && x.text == y.text; });
}

}  // namespace firn::sql
