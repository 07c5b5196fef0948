#include "session/scripting/interpreter.h"

#include <fmt/core.h>

#include <algorithm>

#include "session/scripting/evaluator.h"

namespace firn::session::scripting {
namespace {

namespace script = sql::script;

// How a statement ended.
struct Flow {
  enum class Kind { kNext, kBreak, kContinue, kReturn };
  Kind kind = Kind::kNext;
  std::string label;
};

const char* SqlStateOf(ErrorCode code) {
  if (static_cast<int>(code) < 0) return "P0001";
  switch (code) {
    case ErrorCode::kDivisionByZero:
      return "22012";
    case ErrorCode::kNotFound:
      return "42S02";
    case ErrorCode::kNoSuchScope:
      return "02000";
    case ErrorCode::kAlreadyExists:
      return "42710";
    case ErrorCode::kInvalidNumber:
    case ErrorCode::kInvalidBoolean:
      return "22018";
    case ErrorCode::kInvalidDate:
    case ErrorCode::kInvalidTime:
    case ErrorCode::kInvalidTimestamp:
      return "22007";
    case ErrorCode::kOutOfRange:
      return "22003";
    case ErrorCode::kExecution:
      return "P0000";
    default:
      return code >= ErrorCode::kInvalidTimestamp ? "22000" : "42000";
  }
}

void DeclareErrorVariables(const Error* error, Scope& scope) {
  scope.Declare("SQLCODE", TypedValue{Type::Number(), error ? static_cast<int>(error->code()) : 0});
  scope.Declare("SQLERRM", TypedValue{Type::Varchar(), error ? error->cause() : ""});
  scope.Declare("SQLSTATE",
                TypedValue{Type::Varchar(), error ? SqlStateOf(error->code()) : "00000"});
}

void RouteToHandler(Raised& raised, Scope& from) {
  raised.routed = true;
  for (Scope* scope = &from; scope != nullptr; scope = scope->outer()) {
    if (scope->handlers == nullptr) continue;
    const auto matches = [&](const std::string& name) {
      const auto* declared = std::get_if<DeclaredException>(scope->Find(name));
      if (declared != nullptr) return *declared == raised.fault.declaration;
      return name == "OTHER" || (name == raised.fault.type && raised.fault.declaration == nullptr);
    };
    for (const script::Handler& handler : *scope->handlers) {
      if (std::ranges::none_of(handler.names, matches)) continue;
      raised.handler = &handler;
      raised.guarded = scope;
      return;
    }
  }
}

bool IsNumberLiteral(const sql::ExprPtr& expr) {
  if (!expr) return false;
  const auto* call = expr->As<sql::Call>();
  const bool negated = call != nullptr && call->name == "-" && call->args.size() == 1;
  return (negated ? call->args.front() : expr)->As<sql::Literal>() != nullptr;
}

Type InferredType(const script::Declaration& declaration, Type initial) {
  if (initial.Is(TypeKind::kNull)) {
    throw Error(ErrorCode::kCompilation,
                fmt::format("the type of '{}' cannot be inferred from NULL", declaration.name.name),
                declaration.name.position);
  }
  const bool fraction = initial.Is(TypeKind::kNumber) && initial.scale > 0;
  return fraction && IsNumberLiteral(declaration.source.expr) ? Type::Float() : WidestLike(initial);
}

[[noreturn]] void RaiseStatementError(ErrorCode code, const std::string& cause, Position position) {
  throw Raised({kStatementError, {code, cause, position}});
}

class Interpreter {
 public:
  explicit Interpreter(StatementContext& host) : host_(host), evaluator_(host, globals_) {
    DeclareErrorVariables(nullptr, globals_);
  }

  Returned Run(const script::Block& block, const std::map<std::string, TypedValue>& arguments) {
    Scope scope(&globals_);
    for (const auto& [name, value] : arguments) scope.Declare(name, value);
    Perform(block, {}, scope);
    for (const auto& [name, value] : arguments) {
      returned_.arguments[name] = scope.Get<TypedValue>({name}, "a variable");
    }
    return std::move(returned_);
  }

 private:
  Flow RunIn(const script::Steps& steps, Scope& scope) {
    for (const script::Step& step : steps) {
      if (Flow flow = RunStep(step, scope); flow.kind != Flow::Kind::kNext) return flow;
    }
    return {};
  }

  Flow RunInside(const script::Steps& steps, Scope& outer) {
    Scope scope(&outer);
    return RunIn(steps, scope);
  }

  // A CONTINUE handler runs here, in place of the statement that failed.
  Flow RunStep(const script::Step& step, Scope& scope) {
    host_.channel().ThrowIfCancelled();
    try {
      return std::visit([&](const auto& node) { return Perform(node, step.position, scope); },
                        step.node);
    } catch (Raised& raised) {
      if (raised.routed) throw;
      RouteToHandler(raised, scope);
      if (raised.handler == nullptr || !raised.handler->continues) throw;
      return Handle(raised);
    }
  }

  // A handler sees what its block's DECLARE made, and is not guarded by that block.
  Flow Handle(const Raised& raised) {
    Scope scope(raised.guarded->outer());
    scope.handled = &raised.fault;
    DeclareErrorVariables(&raised.fault.error, scope);
    return RunIn(raised.handler->body, scope);
  }

  Flow Perform(const script::Block& block, Position position, Scope& outer) {
    Scope declared(&outer);
    for (const script::Declaration& declaration : block.declarations) {
      Perform(declaration, position, declared);
    }
    Scope body(&declared);
    body.handlers = &block.handlers;
    try {
      return RunIn(block.body, body);
    } catch (const Raised& raised) {
      if (raised.guarded != &body) throw;
      return Handle(raised);
    }
  }

  static Flow Perform(script::Nothing /*nothing*/, Position /*position*/, Scope& /*scope*/) {
    return {};
  }

  Flow Perform(const script::Declaration& declaration, Position /*position*/, Scope& scope) {
    scope.Declare(declaration.name.name, NewSlot(declaration, scope));
    return {};
  }

  Slot NewSlot(const script::Declaration& declaration, Scope& scope) {
    const script::Source& source = declaration.source;
    switch (declaration.kind) {
      case script::Declaration::Kind::kResultSet:
        return ResultSet{source.empty() ? nullptr : evaluator_.RowsOf(source, scope)};
      case script::Declaration::Kind::kCursor:
        return RowCursor{&source};
      case script::Declaration::Kind::kException:
        return &declaration;
      case script::Declaration::Kind::kVariable:
        break;
    }
    const TypedValue value = source.empty() ? TypedValue() : evaluator_.ValueOf(source, scope);
    const Type type = declaration.type ? *declaration.type : InferredType(declaration, value.type);
    return evaluator_.Convert(value, type, declaration.name.position);
  }

  void Store(const sql::Identifier& name, const TypedValue& value, Scope& scope) {
    auto& variable = scope.Get<TypedValue>(name, "a variable");
    variable = evaluator_.Convert(value, variable.type, name.position);
  }

  // Without such a row, the variables become NULL.
  void StoreRow(const std::vector<sql::Identifier>& names, const Result& result, size_t row,
                Scope& scope) {
    for (size_t i = 0; i < std::min(names.size(), result.columns.size()); ++i) {
      const Value value = row < result.rows.size() ? result.rows[row][i] : Value();
      Store(names[i], {result.columns[i].type, value}, scope);
    }
  }

  Flow Perform(const script::Assign& assign, Position /*position*/, Scope& scope) {
    if (auto* set = std::get_if<ResultSet>(scope.Find(assign.name.name))) {
      set->result = evaluator_.RowsOf(assign.source, scope);
    } else {
      scope.Get<TypedValue>(assign.name, "a variable");  // before the source has any effect
      Store(assign.name, evaluator_.ValueOf(assign.source, scope), scope);
    }
    return {};
  }

  Flow Perform(const script::Sql& step, Position position, Scope& scope) {
    const Result result = evaluator_.Run(*step.statement, scope);
    if (step.into.empty()) return {};
    if (step.into.size() != result.columns.size()) {
      RaiseStatementError(ErrorCode::kColumnCount,
                          fmt::format("INTO names {} variables, but there are {} columns",
                                      step.into.size(), result.columns.size()),
                          position);
    }
    if (result.rows.size() > 1) {
      RaiseStatementError(ErrorCode::kSubqueryRows,
                          fmt::format("INTO expects one row, but there are {}", result.rows.size()),
                          position);
    }
    StoreRow(step.into, result, 0, scope);
    return {};
  }

  Flow Perform(const script::Choice& choice, Position /*position*/, Scope& scope) {
    const TypedValue subject =
        choice.subject ? evaluator_.Evaluate(*choice.subject, scope) : TypedValue();
    const auto holds = [&](const sql::ExprPtr& test) {
      return choice.subject ? evaluator_.AreEqual(subject, *test, scope)
                            : evaluator_.IsTrue(*test, scope);
    };
    const size_t chosen = std::ranges::find_if(choice.tests, holds) - choice.tests.begin();
    return chosen < choice.branches.size() ? RunInside(choice.branches[chosen], scope) : Flow();
  }

  // `begins_round` declares the round's variable, if any, and says whether there is a round.
  Flow Iterate(const script::Loop& loop, Scope& outer,
               const std::function<bool(Scope&)>& begins_round) {
    while (true) {
      host_.channel().ThrowIfCancelled();
      Scope round(&outer);
      if (!begins_round(round)) return {};
      Flow flow = RunIn(loop.body, round);
      const bool goes_further = !flow.label.empty() && flow.label != loop.label;
      if (flow.kind == Flow::Kind::kReturn || goes_further) return flow;
      if (flow.kind == Flow::Kind::kBreak) return {};
    }
  }

  Int128 Bound(const sql::Expr& expr, Scope& scope) {
    const Value value =
        evaluator_.Convert(evaluator_.Evaluate(expr, scope), Type::Number(), expr.position).value;
    if (!value.is_null()) return value.integer();
    throw Raised({kExpressionError,
                  {ErrorCode::kInvalidValue, "a bound of a FOR loop is NULL", expr.position}});
  }

  Flow IterateRange(const script::Loop& loop, const script::Loop::Range& range, Scope& scope) {
    Int128 low = Bound(*range.first, scope);
    Int128 high = Bound(*range.last, scope);
    return Iterate(loop, scope, [&](Scope& round) {
      if (low > high) return false;
      round.Declare(range.counter.name, TypedValue{Type::Number(), range.reverse ? high-- : low++});
      return true;
    });
  }

  Flow IterateRows(const script::Loop& loop, const script::Loop::Rows& rows, Scope& scope) {
    RowCursor own{&rows.source};
    const auto* name = rows.source.expr ? rows.source.expr->As<sql::ColumnName>() : nullptr;
    RowCursor* declared = name != nullptr && name->name.parts.size() == 1
                              ? std::get_if<RowCursor>(scope.Find(name->name.parts.front()))
                              : nullptr;
    RowCursor& cursor = declared != nullptr ? *declared : own;
    if (!cursor.result) cursor = {cursor.source, evaluator_.RowsOf(*cursor.source, scope)};
    const auto begins_round = [&](Scope& round) {
      if (!cursor.result || cursor.next >= cursor.result->rows.size()) return false;
      round.Declare(rows.record.name, Record{cursor.result, cursor.next++});
      return true;
    };
    try {
      Flow flow = Iterate(loop, scope, begins_round);
      cursor.result.reset();
      return flow;
    } catch (const Raised&) {
      cursor.result.reset();
      throw;
    }
  }

  Flow Perform(const script::Loop& loop, Position /*position*/, Scope& scope) {
    using Loop = script::Loop;
    if (const auto* range = std::get_if<Loop::Range>(&loop.control)) {
      return IterateRange(loop, *range, scope);
    }
    if (const auto* rows = std::get_if<Loop::Rows>(&loop.control)) {
      return IterateRows(loop, *rows, scope);
    }
    const auto* before = std::get_if<Loop::While>(&loop.control);
    const auto* after = std::get_if<Loop::Until>(&loop.control);
    bool first = true;
    return Iterate(loop, scope, [&](Scope& /*round*/) {
      if (before != nullptr) return evaluator_.IsTrue(*before->condition, scope);
      return after == nullptr || std::exchange(first, false) ||
             !evaluator_.IsTrue(*after->condition, scope);
    });
  }

  static Flow Perform(const script::Jump& jump, Position /*position*/, Scope& /*scope*/) {
    return {jump.breaks ? Flow::Kind::kBreak : Flow::Kind::kContinue, jump.label};
  }

  Flow Perform(const script::Return& step, Position /*position*/, Scope& scope) {
    if (!step.value.empty()) returned_.value = evaluator_.ValueOf(step.value, scope);
    return {Flow::Kind::kReturn};
  }

  Flow Perform(const script::ReturnTable& step, Position position, Scope& scope) {
    const auto* cursor = std::get_if<RowCursor>(scope.Find(step.name.name));
    returned_.table =
        cursor != nullptr ? cursor->result : scope.Get<ResultSet>(step.name, "a RESULTSET").result;
    if (returned_.table) return {Flow::Kind::kReturn};
    RaiseStatementError(ErrorCode::kExecution,
                        fmt::format("'{}' has not been assigned or opened", step.name.name),
                        position);
  }

  static Flow Perform(const script::Raise& raise, Position position, Scope& scope) {
    if (raise.name) {
      const DeclaredException declared = scope.Get<DeclaredException>(*raise.name, "an exception");
      const Error error(static_cast<ErrorCode>(declared->code), declared->message, position);
      throw Raised({raise.name->name, error, declared});
    }
    for (const Scope* level = &scope; level != nullptr; level = level->outer()) {
      if (level->handled != nullptr) throw Raised(*level->handled);
    }
    throw Error(ErrorCode::kCompilation, "RAISE without a name belongs inside a handler", position);
  }

  Flow Perform(const script::Open& open, Position /*position*/, Scope& scope) {
    auto& cursor = scope.Get<RowCursor>(open.cursor, "a cursor");
    cursor = {cursor.source,
              evaluator_.RowsOf(*cursor.source, scope, evaluator_.Evaluate(open.values, scope))};
    return {};
  }

  Flow Perform(const script::Fetch& fetch, Position position, Scope& scope) {
    auto& cursor = scope.Get<RowCursor>(fetch.cursor, "a cursor");
    if (!cursor.result) {
      RaiseStatementError(ErrorCode::kExecution,
                          fmt::format("the cursor '{}' is not open", fetch.cursor.name), position);
    }
    StoreRow(fetch.into, *cursor.result, cursor.next++, scope);
    return {};
  }

  static Flow Perform(const script::Close& close, Position /*position*/, Scope& scope) {
    scope.Get<RowCursor>(close.cursor, "a cursor").result.reset();
    return {};
  }

  StatementContext& host_;
  Scope globals_{nullptr};
  Evaluator evaluator_;
  Returned returned_;
};

}  // namespace

Returned RunScript(const script::Block& block, const std::map<std::string, TypedValue>& arguments,
                   StatementContext& host) {
  try {
    return Interpreter(host).Run(block, arguments);
  } catch (const Raised& raised) {
    const Error& error = raised.fault.error;
    throw Error(error.code(),
                fmt::format("uncaught exception of type '{}'{}{}", raised.fault.type,
                            error.cause().empty() ? "" : ": ", error.cause()),
                error.position());
  }
}

}  // namespace firn::session::scripting
