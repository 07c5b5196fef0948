#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "sql/ast/expression.h"
#include "sql/lexer.h"

namespace firn::sql {

// Thrown where parsing needs the value of a variable, and the cursor has no way to get it.
class ValueNeeded : public Error {
 public:
  explicit ValueNeeded(Position position)
      : Error(Unsupported("a variable in this place", position)) {}
};

// Walks the tokens of one statement, whose text must outlive it.
//
// A `phrase` is upper-case keywords and symbols with a space between each two, such as
// "IF NOT EXISTS" or "(". It matches as a whole or not at all. The keywords that were tried in vain
// are remembered, so that Fail() can offer the one that was misspelt.
class Cursor {
 public:
  explicit Cursor(std::string_view source, int first_line = 1);

  // Past the end, these give the kEnd token.
  const Token& Peek(size_t ahead = 0) const;
  const Token& Next();
  Position position() const { return Peek().position; }

  bool At(TokenKind kind, size_t ahead = 0) const { return Peek(ahead).kind == kind; }
  bool At(std::string_view phrase, size_t ahead = 0);
  bool Accept(std::string_view phrase);
  void Expect(std::string_view phrase);

  // At the end of the text, or at a `;`.
  bool AtEnd() const;
  // Takes any closing `;` and fails if more follows.
  void ExpectEnd();

  // At a quoted name, or a word that is not reserved.
  bool AtIdentifier(size_t ahead = 0) const;
  Identifier ExpectIdentifier();
  // (a, b, c)
  std::vector<Identifier> ExpectIdentifierList();
  // a, a.b.c, a..c or IDENTIFIER('text' | $variable). Stops before a dot that no name follows.
  ObjectName ExpectObjectName();
  // The 'text' or variable of IDENTIFIER(...) and TABLE(...).
  ObjectName ExpectIndirectName();
  // $name, :name, :1 or ?.
  bool AtVariable() const;
  Variable ExpectVariable();
  // How many bind variables have been read, for text that is stored to refuse them.
  int bound_variables() const { return bound_variables_; }
  // Each ? is numbered from the token at this mark on. Returns the mark that it replaces.
  size_t NumberParametersFrom(size_t mark);
  std::string ExpectString();
  // A string, or the text of a variable, which `read_variable` gives.
  std::string ExpectStringOrVariable();
  std::function<std::string(const Expr&)> read_variable;
  // Without a sign.
  int64_t ExpectInteger();

  // One or more of what `parse(*this)` reads, with commas between.
  template <typename Parse>
  auto CommaSeparated(Parse parse) {
    std::vector<decltype(parse(*this))> items;
    do {
      items.push_back(parse(*this));
    } while (Accept(","));
    return items;
  }

  // The place of the next token, for TextSince and Rewind.
  size_t Mark() const { return index_; }
  void Rewind(size_t mark) { index_ = mark; }
  // Rewinds, and forgets the tokens that were taken since.
  void RemoveSince(size_t mark);
  // Puts these words, at its place in the source, instead of the next token.
  void Substitute(std::initializer_list<std::string_view> words);
  // The source from the token at `mark` to the last one taken, with the comments between them.
  std::string TextSince(size_t mark) const;

  // Lets Fail() offer these keywords for the next word, though they were not tried.
  void SuspectMisspelt(std::initializer_list<std::string_view> keywords);
  // A syntax error at the next token. `expected` reads like "a table name".
  [[noreturn]] void Fail(std::string_view expected = {}) const;
  // Throws Unsupported(feature) if `phrase` is next. The feature defaults to the phrase.
  void Refuse(std::string_view phrase, std::string_view feature = {});

  // One level of the tree, held while its children are read. It bounds the parser's recursion and
  // the height of the tree, which later passes recurse over.
  class Nesting {
   public:
    explicit Nesting(Cursor& cursor);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting();

    // Call when a loop puts a new node on top of all that this level has read.
    void Deepen();

   private:
    Cursor& cursor_;
    int outer_height_;
  };

 private:
  struct Attempt {
    size_t index;
    std::string keyword;
  };

  // How many of the phrase's tokens match, and whether that is all of them.
  struct Match {
    size_t tokens = 0;
    bool whole = false;
  };

  Match MatchPhrase(std::string_view phrase, size_t ahead);
  void RememberAttempt(size_t index, std::string_view keyword);
  std::string SuggestKeyword() const;

  std::string_view source_;
  std::vector<Token> tokens_;
  size_t index_ = 0;
  std::vector<size_t> question_marks_;  // their offsets in the source
  size_t parameters_mark_ = 0;
  int bound_variables_ = 0;
  std::vector<Attempt> attempts_;
  int depth_ = 0;
  int height_ = 0;
};

}  // namespace firn::sql
