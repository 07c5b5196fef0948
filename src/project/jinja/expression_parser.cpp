#include "project/jinja/expression_parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "project/jinja/strings.h"

namespace firn::project::jinja {
namespace {

void AddOperand(Expression& expression, Expression operand) {
  constexpr int kMaxHeight = 250;
  expression.height = std::max(expression.height, operand.height + 1);
  if (expression.height > kMaxHeight)
    throw Fault(fmt::format("the expression chains more than {} operations", kMaxHeight));
  expression.operands.push_back(std::move(operand));
}

Expression Around(Expression operand, Expression::Kind kind, int line, std::string name = {}) {
  Expression expression{kind, line, std::move(name)};
  AddOperand(expression, std::move(operand));
  return expression;
}

Expression Constant(Value value, int line) { return {.line = line, .constant = std::move(value)}; }

}  // namespace

const Token& ExpressionParser::Peek(size_t ahead) const {
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& ExpressionParser::Next() {
  const Token& token = Peek();
  ++position_;
  return token;
}

bool ExpressionParser::At(std::string_view text, size_t ahead) const {
  const Token& token = Peek(ahead);
  return (token.kind == Token::Kind::kName || token.kind == Token::Kind::kSymbol) &&
         token.text == text;
}

bool ExpressionParser::AtAny(std::initializer_list<std::string_view> texts) const {
  return std::ranges::any_of(texts, [&](std::string_view text) { return At(text); });
}

bool ExpressionParser::Accept(std::string_view text) {
  if (!At(text)) return false;
  Next();
  return true;
}

void ExpressionParser::Expect(std::string_view text) {
  if (!Accept(text)) FailToFind(fmt::format("'{}'", text));
}

std::string ExpressionParser::ExpectName() {
  if (Peek().kind != Token::Kind::kName) FailToFind("a name");
  return Next().text;
}

void ExpressionParser::FailToFind(std::string_view wanted) const {
  const bool string = Peek().kind == Token::Kind::kString;
  throw Fault(fmt::format("expected {}, but found {}", wanted,
                          string ? "a string" : "'" + Peek().text + "'"));
}

bool ExpressionParser::Mentions(std::string_view name, size_t position) const {
  return std::any_of(std::ranges::lower_bound(variables_, position), variables_.end(),
                     [&](size_t variable) { return tokens_[variable].text == name; });
}

Expression ExpressionParser::Tuple() { return Series(&ExpressionParser::Conditional); }

Expression ExpressionParser::TupleWithoutConditional() { return Series(&ExpressionParser::Or); }

Expression ExpressionParser::Series(Level item) {
  Expression first = (this->*item)();
  if (!At(",")) return first;
  Expression tuple = Around(std::move(first), Kind::kTuple, line());
  while (Accept(",") && !AtAny({"}}", "%}", ")", "]"})) AddOperand(tuple, (this->*item)());
  return tuple;
}

Expression ExpressionParser::Conditional() {
  const Descent descent;
  Expression value = Or();
  while (At("if")) {
    value = Around(std::move(value), Kind::kConditional, Next().line);
    AddOperand(value, Or());
    if (Accept("else")) AddOperand(value, Conditional());
  }
  return value;
}

Expression ExpressionParser::Chain(Kind kind, std::initializer_list<std::string_view> operators,
                                   Level operand) {
  Expression value = (this->*operand)();
  while (AtAny(operators)) {
    const Token& token = Next();
    value = Around(std::move(value), kind, token.line, token.text);
    AddOperand(value, (this->*operand)());
  }
  return value;
}

Expression ExpressionParser::Or() { return Chain(Kind::kOr, {"or"}, &ExpressionParser::And); }

Expression ExpressionParser::And() { return Chain(Kind::kAnd, {"and"}, &ExpressionParser::Not); }

Expression ExpressionParser::Not() {
  if (!At("not")) return Comparison();
  const Descent descent;
  const int start = Next().line;
  return Around(Not(), Kind::kNot, start);
}

Expression ExpressionParser::Comparison() {
  const auto continues = [&] {
    return AtAny({"==", "!=", "<", "<=", ">", ">=", "in"}) || (At("not") && At("in", 1));
  };
  Expression first = Sum();
  if (!continues()) return first;
  Expression chain = Around(std::move(first), Kind::kComparison, line());
  while (continues()) {
    std::string operation = Accept("not") ? "not " : "";
    operation += Next().text;
    AddOperand(chain, Around(Sum(), Kind::kLabelled, chain.line, std::move(operation)));
  }
  return chain;
}

Expression ExpressionParser::Sum() {
  return Chain(Kind::kArithmetic, {"+", "-"}, &ExpressionParser::Concatenation);
}

Expression ExpressionParser::Concatenation() {
  Expression first = Product();
  if (!At("~")) return first;
  Expression parts = Around(std::move(first), Kind::kConcatenation, line());
  while (Accept("~")) AddOperand(parts, Product());
  return parts;
}

Expression ExpressionParser::Product() {
  return Chain(Kind::kArithmetic, {"*", "/", "//", "%"}, &ExpressionParser::Power);
}

// Unlike Python's, it groups from the left and binds less tightly than a sign.
Expression ExpressionParser::Power() {
  return Chain(Kind::kArithmetic, {"**"}, &ExpressionParser::Filtered);
}

Expression ExpressionParser::Filtered() {
  Expression value = Signed();
  while (AtAny({"|", "is", "("})) {
    value = Accept("|") ? Filter(std::move(value))
            : At("is")  ? Test(std::move(value))
                        : CallOf(std::move(value));
  }
  return value;
}

Expression ExpressionParser::Signed() {
  if (!AtAny({"-", "+"})) return Postfix(Primary());
  const Descent descent;
  const Token& sign = Next();
  return Around(Signed(), Kind::kSign, sign.line, sign.text);
}

Expression ExpressionParser::Primary() {
  const int start = line();
  const Token::Kind kind = Peek().kind;
  if (kind == Token::Kind::kName) return Name();
  if (kind == Token::Kind::kReal) return Constant(*ParseReal(Next().text), start);
  if (kind == Token::Kind::kInteger) {
    const std::optional<Integer> value = ParseInteger(Peek().text, 0);
    if (!value) FailToFind("a number");
    return Constant(*value, Next().line);
  }
  if (kind == Token::Kind::kString) {
    std::string text;
    while (Peek().kind == Token::Kind::kString) text += Next().text;
    return Constant(std::move(text), start);
  }
  if (At("[")) return Collection(Kind::kList, "]");
  if (At("{")) return Collection(Kind::kDictionary, "}");
  if (!Accept("(")) FailToFind("an expression");
  Expression inner = At(")") ? Expression{Kind::kTuple, start} : Tuple();
  Expect(")");
  return inner;
}

Expression ExpressionParser::Name() {
  if (AtAny({"true", "True"})) return Constant(true, Next().line);
  if (AtAny({"false", "False"})) return Constant(false, Next().line);
  if (AtAny({"none", "None"})) return Constant({}, Next().line);
  variables_.push_back(position_);
  const Token& name = Next();
  return {Kind::kName, name.line, name.text};
}

Expression ExpressionParser::Collection(Kind kind, std::string_view closing) {
  Expression collection{kind, Next().line};
  while (!At(closing)) {
    AddOperand(collection, Conditional());
    if (kind == Kind::kDictionary) {
      Expect(":");
      AddOperand(collection, Conditional());
    }
    if (!Accept(",")) break;
  }
  Expect(closing);
  return collection;
}

Expression ExpressionParser::Postfix(Expression subject) {
  while (AtAny({".", "[", "("})) {
    const int start = line();
    if (!Accept(".")) {
      subject = At("[") ? Subscript(std::move(subject)) : CallOf(std::move(subject));
    } else if (Peek().kind == Token::Kind::kInteger) {
      subject = Around(std::move(subject), Kind::kItem, start);
      AddOperand(subject, Primary());
    } else {
      subject = Around(std::move(subject), Kind::kAttribute, start, ExpectName());
    }
  }
  return subject;
}

Expression ExpressionParser::Subscript(Expression subject) {
  Expression access = Around(std::move(subject), Kind::kItem, Next().line);
  AddOperand(access, At(":") ? Expression() : Tuple());
  if (At(":")) {
    access.kind = Kind::kSlice;
    for (int i = 0; i < 2; ++i)
      AddOperand(access, Accept(":") && !AtAny({":", "]"}) ? Conditional() : Expression());
  }
  Expect("]");
  return access;
}

Expression ExpressionParser::Filter(Expression subject) {
  const int start = line();
  Expression filter = Around(std::move(subject), Kind::kFilter, start, ExpectName());
  if (At("(")) AddArguments(filter);
  return filter;
}

Expression ExpressionParser::Test(Expression subject) {
  const int start = Next().line;
  const bool negated = Accept("not");
  Expression test = Around(std::move(subject), Kind::kTest, start, ExpectName());
  if (At("(")) {
    AddArguments(test);
  } else if (AtAny({"[", "{"}) ||
             (Peek().kind != Token::Kind::kSymbol && !AtAny({"else", "or", "and"}))) {
    AddOperand(test, Postfix(Primary()));
  }
  return negated ? Around(std::move(test), Kind::kNot, start) : std::move(test);
}

Expression ExpressionParser::CallOf(Expression function) {
  Expression call = Around(std::move(function), Kind::kCall, line());
  AddArguments(call);
  return call;
}

void ExpressionParser::AddArguments(Expression& call) {
  Expect("(");
  bool labelled = false;
  while (!At(")")) {
    const bool named = Peek().kind == Token::Kind::kName && At("=", 1);
    if (named || AtAny({"*", "**"})) {
      const Token& label = Next();
      if (named) Next();
      AddOperand(call, Around(Conditional(), Kind::kLabelled, label.line, label.text));
      labelled = true;
    } else {
      if (labelled) FailToFind("an argument with a name");
      AddOperand(call, Conditional());
    }
    if (!Accept(",")) break;
  }
  Expect(")");
}

}  // namespace firn::project::jinja
