#include <fmt/core.h>

#include "project/jinja/interpreter.h"
#include "project/jinja/loop.h"
#include "project/jinja/macro.h"
#include "project/jinja/printing.h"

namespace firn::project::jinja {
namespace {

void AppendText(std::string_view bytes, Text& out) {
  CheckTextSize(out.bytes.size() + bytes.size());
  Budget::SpendOnText(bytes.size());
  out.bytes += bytes;
}

}  // namespace

Interpreter::SharedScope Interpreter::Inside(const SharedScope& outer) {
  return std::make_shared<Scope>(Scope{outer});
}

void Interpreter::Run(const Block& block, const SharedScope& scope, Text& out) {
  const int outer_line = place_.line;
  for (const Statement& statement : block) {
    place_.line = statement.line;
    Budget::Spend();
    std::visit([&](const auto& node) { Run(node, scope, out); }, statement.node);
  }
  place_.line = outer_line;
}

void Interpreter::Write(const Value& value, Text& out) const {
  if (value.text() && !value.text()->pieces.empty()) {
    Budget::Spend(value.text()->pieces.size() / 2);
    for (const RenderedFile::Piece& piece : value.text()->pieces)
      out.pieces.emplace_back(piece).offset += out.bytes.size();
  } else {
    out.pieces.push_back({out.bytes.size(), place_.source, place_.line});
  }
  AppendText(Print(value), out);
}

void Interpreter::Run(const DataStatement& data, const SharedScope& /*scope*/, Text& out) {
  out.pieces.push_back({out.bytes.size(), place_.source, place_.line, true});
  AppendText(data.text, out);
}

Value Interpreter::EvaluateWithBody(const Expression& value, const std::optional<Block>& body,
                                    const SharedScope& scope) {
  if (!body) return Evaluate(value, scope);
  const SharedScope inner = Inside(scope);
  Text text;
  Run(*body, inner, text);
  inner->names[""] = Value(std::move(text));  // what a kBody, which has no name, looks up
  return Evaluate(value, inner);
}

void Interpreter::Run(const PrintStatement& print, const SharedScope& scope, Text& out) {
  Write(EvaluateWithBody(print.value, print.body, scope), out);
}

void Interpreter::Run(const IfStatement& choice, const SharedScope& scope, Text& out) {
  for (const auto& [condition, body] : choice.branches) {
    place_.line = condition.line;
    if (IsTrue(Evaluate(condition, scope))) return Run(body, scope, out);
  }
  Run(choice.otherwise, scope, out);
}

void Interpreter::Run(const ForStatement& loop, const SharedScope& scope, Text& out) {
  RunLoop(loop, Evaluate(loop.items, scope), scope, 0, out);
}

void Interpreter::RunLoop(const ForStatement& statement, const Value& items,
                          const SharedScope& scope, int level, Text& out) {
  const auto scope_for = [this, &statement, scope](const Value& item) {
    SharedScope inner = Inside(scope);
    Assign(statement.target, item, inner);
    return inner;
  };
  Loop::Condition condition;
  if (statement.condition) {
    condition = [this, &statement, scope_for](const Value& item) {
      return IsTrue(Evaluate(*statement.condition, scope_for(item)));
    };
  }
  Loop::Recursion recursion;
  if (statement.recursive) {
    recursion = [this, &statement, scope, level, source = place_.source](const Value& inner) {
      return RunCalled(source,
                       [&](Text& text) { RunLoop(statement, inner, scope, level + 1, text); });
    };
  }
  const Value variable = MakeObject<Loop>(items, std::move(condition), std::move(recursion), level);
  auto& loop = static_cast<Loop&>(*variable.object());
  while (const std::optional<Value> item = loop.Advance()) {
    const SharedScope inner = scope_for(*item);
    inner->names["loop"] = variable;
    Run(statement.body, inner, out);
  }
  if (!loop.started()) Run(statement.otherwise, Inside(scope), out);
}

Value Interpreter::RunCalled(int source, const std::function<void(Text&)>& body) {
  if (callers_.size() == kMaxCallDepth) {
    throw Fault(fmt::format("calls are nested more than {} deep; look for a runaway recursion",
                            kMaxCallDepth));
  }
  Budget::Spend(4);
  callers_.push_back(place_);
  place_.source = source;
  Text out;
  body(out);
  place_ = callers_.back();
  callers_.pop_back();
  return Value(std::move(out));
}

void Interpreter::Assign(const Expression& target, const Value& value, const SharedScope& scope) {
  Budget::Spend();
  if (target.kind == Expression::Kind::kName) {
    scope->names[target.name] = value;
  } else if (target.kind == Expression::Kind::kAttribute) {
    const Value holder = Evaluate(target.operands[0], scope);
    if (!holder.object()) holder.FailToBe("a namespace()");
    holder.object()->SetAttribute(target.name, value);
  } else {
    const Values parts = Items(value);
    if (parts.size() != target.operands.size()) {
      throw Fault(fmt::format("cannot unpack {} value(s) into {} names", parts.size(),
                              target.operands.size()));
    }
    for (size_t i = 0; i < parts.size(); ++i) Assign(target.operands[i], parts[i], scope);
  }
}

void Interpreter::Run(const SetStatement& set, const SharedScope& scope, Text& /*out*/) {
  Assign(set.target, EvaluateWithBody(set.value, set.body, scope), scope);
}

void Interpreter::Run(const WithStatement& with, const SharedScope& scope, Text& out) {
  const SharedScope inner = Inside(scope);
  for (const auto& [target, value] : with.assignments)
    Assign(target, Evaluate(value, scope), inner);
  Run(with.body, inner, out);
}

void Interpreter::Run(const MacroStatement& macro, const SharedScope& scope, Text& /*out*/) {
  scope->names[macro.name] = MakeObject<Macro>(*this, macro, scope);
}

void Interpreter::Run(const CallStatement& call, const SharedScope& scope, Text& out) {
  Write(EvaluateCall(call.call, scope, MakeObject<Macro>(*this, call.caller, scope)), out);
}

}  // namespace firn::project::jinja
