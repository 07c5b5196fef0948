#include "sql/parser/cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/suggestion.h"
#include "sql/characters.h"
#include "sql/keywords.h"
#include "sql/limits.h"

namespace firn::sql {
namespace {

// A misspelt keyword may pass for an alias, so that the error shows only at the token after it.
constexpr size_t kSuspectsBehind = 1;

std::string DescribeToken(const Token& token, std::string_view source) {
  constexpr size_t kLongestShown = 60;
  if (token.kind == TokenKind::kEnd) return "end of the statement";
  const std::string_view written = source.substr(token.begin, token.end - token.begin);
  if (token.kind != TokenKind::kString) return fmt::format("'{}'", written);
  return written.size() > kLongestShown ? "string" : fmt::format("string {}", written);
}

[[noreturn]] void FailTooDeep(int limit, std::string_view unit, Position position) {
  const Error error = PastLimit("the statement is nested too deeply", limit, unit, position);
  throw Error(ErrorCode::kSyntax, error.cause(), position);
}

}  // namespace

Cursor::Cursor(std::string_view source, int first_line)
    : source_(source), tokens_(Tokenize(source, first_line)) {
  for (const Token& token : tokens_) {
    if (token.kind == TokenKind::kSymbol && token.text == "?")
      question_marks_.push_back(token.begin);
  }
}

const Token& Cursor::Peek(size_t ahead) const {
  return tokens_[std::min(index_ + ahead, tokens_.size() - 1)];
}

const Token& Cursor::Next() {
  const Token& token = Peek();
  if (token.kind != TokenKind::kEnd) ++index_;
  return token;
}

Cursor::Match Cursor::MatchPhrase(std::string_view phrase, size_t ahead) {
  const TokenKind first = Peek(ahead).kind;
  if (first != (IsWordStart(phrase[0]) ? TokenKind::kWord : TokenKind::kSymbol)) return {};
  for (size_t matched = 0;; ++matched) {
    const std::string_view part = phrase.substr(0, phrase.find(' '));
    const Token& token = Peek(ahead + matched);
    const TokenKind kind = IsWordStart(part[0]) ? TokenKind::kWord : TokenKind::kSymbol;
    if (token.kind != kind) return {matched, false};
    if (token.text != part) {
      if (kind == TokenKind::kWord) RememberAttempt(index_ + ahead + matched, part);
      return {matched, false};
    }
    if (part.size() == phrase.size()) return {matched + 1, true};
    phrase.remove_prefix(part.size() + 1);
  }
}

void Cursor::RememberAttempt(size_t index, std::string_view keyword) {
  const auto stale = [&](const Attempt& old) { return old.index + kSuspectsBehind < index_; };
  if (!attempts_.empty() && stale(attempts_.front())) std::erase_if(attempts_, stale);
  attempts_.push_back({index, std::string(keyword)});
}

bool Cursor::At(std::string_view phrase, size_t ahead) { return MatchPhrase(phrase, ahead).whole; }

bool Cursor::Accept(std::string_view phrase) {
  const Match match = MatchPhrase(phrase, 0);
  if (match.whole) index_ += match.tokens;
  return match.whole;
}

void Cursor::Expect(std::string_view phrase) {
  const Match match = MatchPhrase(phrase, 0);
  index_ += match.tokens;
  if (match.whole) return;
  for (size_t i = 0; i < match.tokens; ++i) phrase.remove_prefix(phrase.find(' ') + 1);
  Fail(IsWordStart(phrase[0]) ? std::string(phrase) : fmt::format("'{}'", phrase));
}

bool Cursor::AtEnd() const {
  return At(TokenKind::kEnd) || (At(TokenKind::kSymbol) && Peek().text == ";");
}

void Cursor::ExpectEnd() {
  if (!AtEnd()) Fail();
  while (AtEnd() && !At(TokenKind::kEnd)) Next();
  if (!At(TokenKind::kEnd)) Fail("one statement only");
}

bool Cursor::AtIdentifier(size_t ahead) const {
  return At(TokenKind::kQuotedName, ahead) ||
         (At(TokenKind::kWord, ahead) && !IsReserved(Peek(ahead).text));
}

Identifier Cursor::ExpectIdentifier() {
  if (!AtIdentifier()) {
    Fail(At(TokenKind::kWord) ? "a name (a reserved word needs double quotes)" : "a name");
  }
  const Token& token = Next();
  return {token.text, token.position};
}

std::vector<Identifier> Cursor::ExpectIdentifierList() {
  Expect("(");
  auto names = CommaSeparated([](Cursor& cursor) { return cursor.ExpectIdentifier(); });
  Expect(")");
  return names;
}

ObjectName Cursor::ExpectObjectName() {
  if (Accept("IDENTIFIER (")) {
    ObjectName name = ExpectIndirectName();
    Expect(")");
    return name;
  }
  ObjectName name{.position = position()};
  name.parts.push_back(ExpectIdentifier().name);
  if (Accept(". .")) name.parts.insert(name.parts.end(), {"PUBLIC", ExpectIdentifier().name});
  while (At(".") && (At(TokenKind::kWord, 1) || At(TokenKind::kQuotedName, 1))) {
    Next();
    name.parts.push_back(Next().text);
  }
  return name;
}

ObjectName Cursor::ExpectIndirectName() {
  Expr text{.position = position()};
  if (AtVariable()) {
    text.node = ExpectVariable();
  } else {
    if (!At(TokenKind::kString)) Fail("a string or a $variable");
    text.node = Literal{Literal::Kind::kText, Next().text};
  }
  return {.indirect = std::make_shared<const Expr>(text), .position = text.position};
}

bool Cursor::AtVariable() const {
  return At(TokenKind::kVariable) ||
         (At(TokenKind::kSymbol) && (Peek().text == ":" || Peek().text == "?"));
}

Variable Cursor::ExpectVariable() {
  if (At(TokenKind::kVariable)) return {Next().text};
  ++bound_variables_;
  if (At("?")) {
    const auto first = std::ranges::lower_bound(question_marks_, tokens_[parameters_mark_].begin);
    return {std::to_string(std::ranges::upper_bound(question_marks_, Next().begin) - first), true};
  }
  Expect(":");
  if (At(TokenKind::kNumber)) return {std::to_string(ExpectInteger()), true};
  if (!At(TokenKind::kWord) && !At(TokenKind::kQuotedName)) Fail("the name of a variable");
  return {Next().text, true};
}

size_t Cursor::NumberParametersFrom(size_t mark) { return std::exchange(parameters_mark_, mark); }

void Cursor::Substitute(std::initializer_list<std::string_view> words) {
  std::vector<Token> tokens(words.size(), Peek());
  std::ranges::transform(words, tokens, tokens.begin(), [](std::string_view word, Token token) {
    token.text = word;
    return token;
  });
  const auto place = tokens_.erase(tokens_.begin() + static_cast<ptrdiff_t>(index_));
  tokens_.insert(place, tokens.begin(), tokens.end());
}

void Cursor::RemoveSince(size_t mark) {
  const auto at = [&](size_t index) { return tokens_.begin() + static_cast<ptrdiff_t>(index); };
  tokens_.erase(at(mark), at(index_));
  attempts_.clear();
  index_ = mark;
}

std::string Cursor::ExpectString() {
  if (!At(TokenKind::kString)) Fail("a string in single quotes");
  return Next().text;
}

std::string Cursor::ExpectStringOrVariable() {
  if (!AtVariable()) return ExpectString();
  const Position start = position();
  if (!read_variable) throw ValueNeeded(start);
  return read_variable({ExpectVariable(), start});
}

int64_t Cursor::ExpectInteger() {
  const std::string& digits = Peek().text;
  const char* end = digits.data() + digits.size();
  int64_t value = 0;
  const auto result = std::from_chars(digits.data(), end, value);
  if (!At(TokenKind::kNumber) || result.ptr != end) Fail("a whole number");
  if (result.ec != std::errc()) Fail("a smaller number");
  Next();
  return value;
}

std::string Cursor::TextSince(size_t mark) const {
  if (mark >= index_) return "";
  const size_t begin = tokens_[mark].begin;
  return std::string(source_.substr(begin, tokens_[index_ - 1].end - begin));
}

void Cursor::SuspectMisspelt(std::initializer_list<std::string_view> keywords) {
  for (const std::string_view keyword : keywords) RememberAttempt(index_, keyword);
}

std::string Cursor::SuggestKeyword() const {
  // The word after the next is a suspect when the next one began a phrase.
  for (const size_t index : {index_, index_ + 1, index_ - kSuspectsBehind}) {
    if (index >= tokens_.size() || IsReserved(tokens_[index].text)) continue;
    std::vector<std::string> keywords;
    for (const Attempt& attempt : attempts_) {
      if (attempt.index == index) keywords.push_back(attempt.keyword);
    }
    std::string suggestion = DidYouMean(tokens_[index].text, keywords);
    if (suggestion.empty() || std::ranges::count(keywords, tokens_[index].text) > 0) continue;
    if (index != index_) suggestion.insert(suggestion.size() - 1, " for " + tokens_[index].text);
    return suggestion;
  }
  return "";
}

void Cursor::Fail(std::string_view expected) const {
  throw Error(ErrorCode::kSyntax,
              fmt::format("syntax error: unexpected {}{}{}{}", DescribeToken(Peek(), source_),
                          expected.empty() ? "" : ", expected ", expected, SuggestKeyword()),
              position());
}

void Cursor::Refuse(std::string_view phrase, std::string_view feature) {
  if (At(phrase)) throw Unsupported(feature.empty() ? phrase : feature, position());
}

Cursor::Nesting::Nesting(Cursor& cursor) : cursor_(cursor), outer_height_(cursor.height_) {
  if (cursor.depth_ == kMaxNesting) FailTooDeep(kMaxNesting, "levels", cursor.position());
  cursor.height_ = ++cursor.depth_;
}

Cursor::Nesting::~Nesting() {
  --cursor_.depth_;
  cursor_.height_ = std::max(cursor_.height_, outer_height_);
}

void Cursor::Nesting::Deepen() {
  if (++cursor_.height_ > kMaxTreeHeight)
    FailTooDeep(kMaxTreeHeight, "operators or joins in a chain", cursor_.position());
}

}  // namespace firn::sql
