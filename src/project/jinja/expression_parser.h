#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "project/jinja/lexer.h"
#include "project/jinja/syntax.h"

namespace firn::project::jinja {

// A cursor over tokens that reads expressions. Its faults are at line().
class ExpressionParser {
 public:
  explicit ExpressionParser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  const Token& Peek(size_t ahead = 0) const;
  const Token& Next();
  int line() const { return Peek().line; }
  // These match a name or a symbol.
  bool At(std::string_view text, size_t ahead = 0) const;
  bool AtAny(std::initializer_list<std::string_view> texts) const;
  bool Accept(std::string_view text);
  void Expect(std::string_view text);
  std::string ExpectName();
  [[noreturn]] void FailToFind(std::string_view wanted) const;

  size_t position() const { return position_; }
  // Whether a variable of that name has been read since `position`.
  bool Mentions(std::string_view name, size_t position) const;

  Expression Conditional();
  // An expression, or a tuple of them without brackets.
  Expression Tuple();
  // The same where `if` means something else.
  Expression TupleWithoutConditional();
  Expression Filter(Expression subject);

 private:
  using Kind = Expression::Kind;
  using Level = Expression (ExpressionParser::*)();

  Expression Series(Level item);
  Expression Chain(Kind kind, std::initializer_list<std::string_view> operators, Level operand);
  Expression Or();
  Expression And();
  Expression Not();
  Expression Comparison();
  Expression Sum();
  Expression Concatenation();
  Expression Product();
  Expression Power();
  Expression Filtered();
  Expression Signed();
  Expression Primary();
  Expression Name();
  Expression Collection(Kind kind, std::string_view closing);
  Expression Postfix(Expression subject);
  Expression Subscript(Expression subject);
  Expression Test(Expression subject);
  Expression CallOf(Expression function);
  void AddArguments(Expression& call);

  std::vector<Token> tokens_;
  size_t position_ = 0;
  std::vector<size_t> variables_;  // positions
};

}  // namespace firn::project::jinja
