#include <fmt/core.h>

#include <algorithm>

#include "base/overloaded.h"
#include "sql/characters.h"
#include "sql/limits.h"
#include "sql/operators.h"
#include "sql/printer.h"
#include "sql/printer/clauses.h"

namespace firn::sql {
namespace {

struct Printed {
  std::string text;
  Precedence level = Precedence::kPostfix;
};

Printed PrintNode(const Expr& expr);

// In parentheses if it binds more loosely than `loosest`.
std::string Operand(const ExprPtr& expr, Precedence loosest = Precedence::kSum) {
  const Printed printed = PrintNode(*expr);
  return printed.level < loosest ? "(" + printed.text + ")" : printed.text;
}

std::string Qualifier(const std::vector<std::string>& parts) {
  return parts.empty() ? "" : PrintQualifiedName(parts) + ".";
}

const Call* AsCall(const ExprPtr& expr, std::string_view name) {
  const auto* call = expr->As<Call>();
  return call != nullptr && call->name == name && call->qualifier.empty() ? call : nullptr;
}

bool HasModifiers(const Call& call) {
  return !call.qualifier.empty() || !call.named_args.empty() || call.distinct || call.over ||
         !call.within_group.empty() || call.ignore_nulls ||
         std::ranges::any_of(call.args, [](const ExprPtr& arg) { return arg->As<Star>(); });
}

std::optional<Printed> PrintBetween(const Call& call, std::string_view negation) {
  if (call.name != "AND" || call.args.size() != 2) return std::nullopt;
  const Call* above = AsCall(call.args[0], ">=");
  const Call* below = AsCall(call.args[1], "<=");
  if (above == nullptr || below == nullptr || above->args[0] != below->args[0]) return std::nullopt;
  return Printed{fmt::format("{} {}BETWEEN {} AND {}", Operand(above->args[0]), negation,
                             Operand(above->args[1]), Operand(below->args[1])),
                 Precedence::kComparison};
}

// The comparisons that are written with keywords. `negation` is "NOT " or empty.
std::optional<Printed> PrintKeywordComparison(const Call& call, std::string_view negation) {
  const Exprs& args = call.args;
  const bool like = call.name == "LIKE" || call.name == "ILIKE";
  std::string rest;
  if (call.name == "IS NULL") {
    rest = fmt::format("IS {}NULL", negation);
  } else if (call.name == "IN") {
    rest = fmt::format("{}IN ({})", negation, PrintList({args.begin() + 1, args.end()}));
  } else if ((like || call.name == "RLIKE") && args.size() == 2) {
    rest = fmt::format("{}{} {}", negation, call.name, Operand(args[1]));
  } else if (like && args.size() == 3) {
    rest =
        fmt::format("{}{} {} ESCAPE {}", negation, call.name, Operand(args[1]), Operand(args[2]));
  } else {
    return PrintBetween(call, negation);
  }
  return Printed{Operand(args[0]) + " " + rest, Precedence::kComparison};
}

Printed PrintNot(const ExprPtr& operand) {
  if (const auto* call = operand->As<Call>(); call != nullptr && !HasModifiers(*call)) {
    if (auto printed = PrintKeywordComparison(*call, "NOT ")) return *printed;
  }
  return {"NOT " + Operand(operand, Precedence::kNot), Precedence::kNot};
}

std::string PrintCase(const Exprs& args) {
  std::string text = "CASE";
  for (size_t i = 0; i + 1 < args.size(); i += 2) {
    text += fmt::format(" WHEN {} THEN {}", Print(*args[i]), Print(*args[i + 1]));
  }
  const auto* literal = args.back()->As<Literal>();
  if (literal == nullptr || literal->kind != Literal::Kind::kNull) {
    text += " ELSE " + Print(*args.back());
  }
  return text + " END";
}

std::string PrintObject(const Exprs& args) {
  std::vector<std::string> members;
  for (size_t i = 0; i + 1 < args.size(); i += 2) {
    members.push_back(Print(*args[i]) + ": " + Print(*args[i + 1]));
  }
  return "{" + JoinText(members, ", ") + "}";
}

bool IsPath(const Call* call) {
  return call != nullptr && call->args.size() == 2 && !HasModifiers(*call);
}

std::string PrintPath(const ExprPtr& value, const ExprPtr& key) {
  const std::string base = Operand(value, Precedence::kPostfix);
  const auto* literal = key->As<Literal>();
  if (literal == nullptr || literal->kind != Literal::Kind::kText || !IsWord(literal->text)) {
    return fmt::format("{}[{}]", base, Print(*key));
  }
  return base + (IsPath(AsCall(value, "GET")) ? "." : ":") + literal->text;
}

std::optional<Printed> PrintOperator(const Call& call) {
  const Exprs& args = call.args;
  if (auto printed = PrintKeywordComparison(call, "")) return printed;
  if (const auto level = SymbolPrecedence(call.name)) {
    if (args.size() == 1) {
      return Printed{call.name + Operand(args[0], Precedence::kPostfix), Precedence::kSign};
    }
    return Printed{fmt::format("{} {} {}", Operand(args[0], *level), call.name,
                               Operand(args[1], Tighter(*level))),
                   *level};
  }
  if (call.name == "AND" || call.name == "OR") {
    const Precedence level = call.name == "AND" ? Precedence::kAnd : Precedence::kOr;
    const auto print = [&](const ExprPtr& arg) { return Operand(arg, Tighter(level)); };
    return Printed{PrintEach(args, print, " " + call.name + " "), level};
  }
  if (call.name == "NOT") return PrintNot(args[0]);
  if (call.name == "CASE") return Printed{PrintCase(args)};
  if (call.name == "[]") return Printed{"[" + PrintList(args) + "]"};
  if (call.name == "{}") return Printed{PrintObject(args)};
  if (call.name == "GET" && IsPath(&call)) return Printed{PrintPath(args[0], args[1])};
  return std::nullopt;
}

std::string PrintBound(const FrameBound& bound) {
  using Kind = FrameBound::Kind;
  if (bound.kind == Kind::kCurrentRow) return "CURRENT ROW";
  const bool preceding = bound.kind == Kind::kPreceding || bound.kind == Kind::kUnboundedPreceding;
  return (bound.offset ? Operand(bound.offset) : "UNBOUNDED") +
         (preceding ? " PRECEDING" : " FOLLOWING");
}

Printed PrintCall(const Call& call) {
  if (!HasModifiers(call)) {
    if (auto printed = PrintOperator(call)) return *printed;
  }
  const bool plain = IsWord(call.name) && call.name == AsciiUpper(call.name);
  std::string text =
      fmt::format("{}{}({}{})", Qualifier(call.qualifier), plain ? call.name : PrintName(call.name),
                  call.distinct ? "DISTINCT " : "", PrintArguments(call.args, call.named_args));
  if (!call.within_group.empty()) text += " WITHIN GROUP (" + PrintOrder(call.within_group) + ")";
  if (call.from_last) text += " FROM LAST";
  if (call.ignore_nulls) text += *call.ignore_nulls ? " IGNORE NULLS" : " RESPECT NULLS";
  if (call.over) text += " OVER (" + PrintWindow(*call.over) + ")";
  return {text};
}

std::string PrintLiteral(const Literal& literal) {
  if (literal.kind == Literal::Kind::kNull) return "NULL";
  if (literal.kind == Literal::Kind::kText) return PrintString(literal.text);
  return literal.kind == Literal::Kind::kBinary ? "X'" + literal.text + "'" : literal.text;
}

std::string PrintStar(const Star& star) {
  const auto replacement = [](const Star::Replacement& item) {
    return Print(*item.expr) + " AS " + PrintName(item.column.name);
  };
  const auto renaming = [](const Star::Renaming& item) {
    return PrintName(item.column.name) + " AS " + PrintName(item.alias.name);
  };
  std::string text = Qualifier(star.qualifier) + "*";
  if (star.ilike) text += " ILIKE " + PrintString(*star.ilike);
  if (!star.exclude.empty()) text += " EXCLUDE " + PrintIdentifierList(star.exclude);
  if (!star.replace.empty()) text += " REPLACE (" + PrintEach(star.replace, replacement) + ")";
  if (!star.rename.empty()) text += " RENAME (" + PrintEach(star.rename, renaming) + ")";
  return text;
}

std::string PrintLambda(const Lambda& lambda) {
  const auto parameter = [](const Lambda::Parameter& one) {
    return PrintName(one.name.name) + (one.type ? " " + ToString(*one.type) : "");
  };
  return fmt::format("({}) -> {}", PrintEach(lambda.parameters, parameter), Print(*lambda.body));
}

Printed PrintSubquery(const Subquery& subquery) {
  const std::string query = "(" + Print(*subquery.query) + ")";
  if (subquery.kind == Subquery::Kind::kScalar) return {query};
  if (subquery.kind == Subquery::Kind::kExists) return {"EXISTS " + query};
  std::string test =
      subquery.comparison + (subquery.kind == Subquery::Kind::kAll ? " ALL" : " ANY");
  if (test == "= ANY") test = "IN";
  return {fmt::format("{} {} {}", Operand(subquery.operand), test, query), Precedence::kComparison};
}

Printed PrintNode(const Expr& expr) {
  Printed printed = std::visit(
      Overloaded{
          [](const Literal& literal) { return Printed{PrintLiteral(literal)}; },
          [](const ColumnName& column) { return Printed{PrintObjectName(column.name)}; },
          [](const ColumnPosition& column) {
            return Printed{fmt::format("{}${}", Qualifier(column.qualifier), column.number)};
          },
          [](const Variable& variable) {
            return Printed{(variable.bound ? ":" : "$") + variable.name};
          },
          [](const DefaultValue&) { return Printed{"DEFAULT"}; },
          [](const Star& star) { return Printed{PrintStar(star)}; },
          [](const Call& call) { return PrintCall(call); },
          [](const Cast& cast) {
            return Printed{fmt::format("{}({} AS {})", cast.is_try ? "TRY_CAST" : "CAST",
                                       Print(*cast.value), ToString(cast.type))};
          },
          [](const Interval& interval) {
            return Printed{"INTERVAL " + PrintString(interval.text)};
          },
          [](const Tuple& tuple) { return Printed{"(" + PrintList(tuple.values) + ")"}; },
          [](const Lambda& lambda) { return Printed{PrintLambda(lambda)}; },
          [](const Subquery& subquery) { return PrintSubquery(subquery); },
      },
      expr.node);
  // CASE x WHEN and LIKE ANY share an operand, which can double the text at each level.
  if (printed.text.size() > kMaxStatementBytes) {
    throw PastLimit("the expression is too long once it is written out", kMaxStatementBytes >> 20,
                    "MiB", expr.position);
  }
  return printed;
}

}  // namespace

std::string PrintWindow(const WindowSpec& window) {
  std::vector<std::string> clauses;
  if (window.base) clauses.push_back(PrintName(window.base->name));
  if (!window.partition.empty()) clauses.push_back("PARTITION BY " + PrintList(window.partition));
  if (!window.order.empty()) clauses.push_back(PrintOrder(window.order));
  if (const auto& frame = window.frame) {
    clauses.push_back(fmt::format("{} BETWEEN {} AND {}",
                                  frame->unit == Frame::Unit::kRows ? "ROWS" : "RANGE",
                                  PrintBound(frame->start), PrintBound(frame->end)));
  }
  return JoinText(clauses, " ");
}

std::string Print(const Expr& expr) { return PrintNode(expr).text; }

}  // namespace firn::sql
