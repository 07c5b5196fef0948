#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "project/jinja/expression_parser.h"
#include "project/jinja/syntax.h"
#include "project/source/files.h"

namespace firn::project::jinja {
namespace {

class TemplateParser {
 public:
  TemplateParser(std::string_view path, std::string_view text)
      : path_(path), in_(Tokenize(path, text)) {}

  Block Run() {
    try {
      return Statements({});
    } catch (const Fault& fault) {
      throw FileError(path_, in_.line(), fault.what(), ErrorCode::kSyntax);
    }
  }

 private:
  using Kind = Expression::Kind;
  using Node = decltype(Statement::node);
  using Words = std::initializer_list<std::string_view>;

  // Stops before the word of a tag that is one of `ends`, or at the end of the file.
  Block Statements(Words ends) {
    Block block;
    while (in_.Peek().kind != Token::Kind::kEnd) {
      const int line = in_.line();
      if (in_.Peek().kind == Token::Kind::kData) {
        block.push_back({line, DataStatement{in_.Next().text}});
      } else if (in_.Accept("{{")) {
        block.push_back({line, PrintStatement{in_.Tuple()}});
        in_.Expect("}}");
      } else {
        in_.Expect("{%");
        if (in_.AtAny(ends)) break;
        block.push_back({line, Tag()});
        in_.Expect("%}");
      }
    }
    return block;
  }

  // From the end of a tag up to the word of the next part of the same statement.
  Block Body(Words ends) {
    const Descent descent;
    in_.Accept(":");
    in_.Expect("%}");
    Block block = Statements(ends);
    if (in_.Peek().kind != Token::Kind::kEnd) return block;
    const Token& tag = *open_.back();
    throw FileError(path_, tag.line, fmt::format("this '{0}' has no {{% end{0} %}}", tag.text),
                    ErrorCode::kSyntax);
  }

  Block LastBody() {
    Block block = Body({"end" + open_.back()->text});
    in_.Next();
    return block;
  }

  Node Tag() {
    static const std::vector<std::pair<std::string, Node (TemplateParser::*)()>> tags = {
        {"if", &TemplateParser::If},
        {"for", &TemplateParser::For},
        {"set", &TemplateParser::Set},
        {"with", &TemplateParser::With},
        {"macro", &TemplateParser::MacroTag},
        {"call", &TemplateParser::CallTag},
        {"filter", &TemplateParser::FilterTag},
        {"print", &TemplateParser::PrintTag}};
    for (const auto& [word, parse] : tags) {
      if (!in_.At(word)) continue;
      open_.push_back(&in_.Next());
      Node node = (this->*parse)();
      open_.pop_back();
      return node;
    }
    RefuseTag();
  }

  [[noreturn]] void RefuseTag() const {
    if (in_.Peek().kind != Token::Kind::kName) in_.FailToFind("the name of a tag");
    const std::string& word = in_.Peek().text;
    if (in_.AtAny({"import", "from", "include", "extends"})) {
      throw Fault(fmt::format(
          "'{}' is not allowed in a project; the macros in sources/macros need no import", word));
    }
    if (in_.AtAny({"block", "autoescape", "break", "continue", "do"})) {
      throw Fault(fmt::format("the tag '{}' is not supported{}", word,
                              word == "do" ? "; write {% set _ = ... %}" : ""));
    }
    if (!word.starts_with("end") && !in_.AtAny({"else", "elif"})) {
      throw Fault(fmt::format("unknown tag '{}'{}", word,
                              DidYouMean(word, {"if", "elif", "else", "for", "set", "macro"})));
    }
    if (open_.empty()) throw Fault(fmt::format("this '{}' belongs to no open tag", word));
    throw Fault(fmt::format("unexpected '{}'; the '{}' of line {} is still open", word,
                            open_.back()->text, open_.back()->line));
  }

  Node If() {
    IfStatement statement;
    do {
      Expression condition = in_.TupleWithoutConditional();
      statement.branches.emplace_back(std::move(condition), Body({"elif", "else", "endif"}));
    } while (in_.Accept("elif"));
    if (in_.Next().text == "else") statement.otherwise = LastBody();
    return statement;
  }

  Node For() {
    ForStatement statement{Targets()};
    if (statement.target.name == "loop") throw Fault("a loop's variable cannot be called 'loop'");
    in_.Expect("in");
    statement.items = in_.TupleWithoutConditional();
    if (in_.Accept("if")) statement.condition = in_.Conditional();
    statement.recursive = in_.Accept("recursive");
    statement.body = Body({"else", "endfor"});
    if (in_.Next().text == "else") statement.otherwise = LastBody();
    return statement;
  }

  Node Set() {
    SetStatement statement{Targets()};
    if (statement.target.kind == Kind::kName && in_.Accept("."))
      statement.target = {Kind::kAttribute, in_.line(), in_.ExpectName(), {statement.target}};
    if (in_.Accept("=")) {
      statement.value = in_.Tuple();
    } else {
      if (!in_.AtAny({"|", "%}"})) in_.FailToFind("'='");
      statement.value = MoreFilters({Kind::kBody, in_.line()});
      statement.body = LastBody();
    }
    return statement;
  }

  Node With() {
    WithStatement statement;
    while (!in_.At("%}")) {
      if (!statement.assignments.empty()) in_.Expect(",");
      Expression target = Targets();
      in_.Expect("=");
      statement.assignments.emplace_back(std::move(target), in_.Conditional());
    }
    statement.body = LastBody();
    return statement;
  }

  Node MacroTag() {
    MacroStatement macro{NewName()};
    Parameters(macro);
    MacroBody(macro);
    return macro;
  }

  Node CallTag() {
    CallStatement statement{.caller = {"caller"}};
    if (in_.At("(")) Parameters(statement.caller);
    statement.call = in_.Conditional();
    if (statement.call.kind != Kind::kCall) in_.FailToFind("the call of a macro");
    MacroBody(statement.caller);
    return statement;
  }

  Node FilterTag() { return PrintStatement{MoreFilters(in_.Filter({Kind::kBody})), LastBody()}; }

  Node PrintTag() { return PrintStatement{in_.Conditional()}; }

  Expression MoreFilters(Expression value) {
    while (in_.Accept("|")) value = in_.Filter(std::move(value));
    return value;
  }

  void Parameters(MacroStatement& macro) {
    in_.Expect("(");
    auto& parameters = macro.parameters;
    while (!in_.At(")")) {
      MacroStatement::Parameter parameter{NewName()};
      Budget::Spend(parameters.size());
      if (std::ranges::count(parameters, parameter.name, &MacroStatement::Parameter::name) > 0)
        throw Fault(fmt::format("the parameter '{}' appears twice", parameter.name));
      if (in_.Accept("=")) parameter.otherwise = in_.Conditional();
      if (!parameter.otherwise && !parameters.empty() && parameters.back().otherwise)
        throw Fault(fmt::format("'{}' needs a default, like the one before it", parameter.name));
      parameters.push_back(std::move(parameter));
      if (!in_.Accept(",")) break;
    }
    in_.Expect(")");
  }

  void MacroBody(MacroStatement& macro) {
    const size_t start = in_.position();
    macro.body = LastBody();
    const auto takes = [&](std::string_view name) {
      return in_.Mentions(name, start) &&
             std::ranges::count(macro.parameters, name, &MacroStatement::Parameter::name) == 0;
    };
    macro.takes_varargs = takes("varargs");
    macro.takes_kwargs = takes("kwargs");
    macro.takes_caller = takes("caller");
  }

  std::string NewName() {
    if (in_.AtAny({kReservedName, "true", "True", "false", "False", "none", "None"}))
      throw Fault(fmt::format("the name '{}' is reserved", in_.Peek().text));
    return in_.ExpectName();
  }

  Expression Target() {
    if (!in_.Accept("(")) return {Kind::kName, in_.line(), NewName()};
    const Descent descent;
    Expression inner = Targets();
    in_.Expect(")");
    return inner;
  }

  Expression Targets() {
    Expression first = Target();
    if (!in_.At(",")) return first;
    Expression tuple{Kind::kTuple, in_.line(), "", {std::move(first)}};
    while (in_.Accept(",") && !in_.AtAny({"in", ")", "="})) tuple.operands.push_back(Target());
    return tuple;
  }

  std::string_view path_;
  ExpressionParser in_;
  std::vector<const Token*> open_;  // the words of the tags that are being read
};

}  // namespace

Block ParseTemplate(std::string_view path, std::string_view text) {
  return TemplateParser(path, text).Run();
}

}  // namespace firn::project::jinja
