#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "project/jinja/syntax.h"

namespace firn::project::jinja {

// Renders the templates of one project, within one Budget. It stays on the thread that made it,
// which needs a large stack, and is of no more use once it has thrown.
class Interpreter {
 public:
  // `reserved` is the value of kReservedName. `variables` must outlive this object.
  Interpreter(const Variables& variables, Value reserved);

  // Makes the macros at the top level visible to all files, or to their own if their name starts
  // with an underscore. The rest of the file is not run.
  const Block& AddMacros(const std::string& path, std::string_view text);

  // No file sees what another has changed.
  RenderedFile Render(const std::string& path, std::string_view text);

 private:
  class Macro;

  struct Scope {
    std::shared_ptr<Scope> outer;
    std::map<std::string_view, Value> names;
  };
  using SharedScope = std::shared_ptr<Scope>;

  struct Place {
    int source = 0;
    int line = 0;
  };

  Block Parse(const std::string& path, std::string_view text);
  Error Explain(const Fault& fault) const;

  // Statements
  void Run(const Block& block, const SharedScope& scope, Text& out);
  void Run(const DataStatement& data, const SharedScope& scope, Text& out);
  void Run(const PrintStatement& print, const SharedScope& scope, Text& out);
  void Run(const IfStatement& choice, const SharedScope& scope, Text& out);
  void Run(const ForStatement& loop, const SharedScope& scope, Text& out);
  void Run(const SetStatement& set, const SharedScope& scope, Text& out);
  void Run(const WithStatement& with, const SharedScope& scope, Text& out);
  void Run(const MacroStatement& macro, const SharedScope& scope, Text& out);
  void Run(const CallStatement& call, const SharedScope& scope, Text& out);
  void RunLoop(const ForStatement& statement, const Value& items, const SharedScope& scope,
               int level, Text& out);
  // The text that `body`, which is part of sources_[source], writes when it is called from here.
  Value RunCalled(int source, const std::function<void(Text&)>& body);
  Value EvaluateWithBody(const Expression& value, const std::optional<Block>& body,
                         const SharedScope& scope);
  void Assign(const Expression& target, const Value& value, const SharedScope& scope);
  void Write(const Value& value, Text& out) const;
  static SharedScope Inside(const SharedScope& outer);

  // Expressions
  Value Evaluate(const Expression& expression, const SharedScope& scope);
  Value EvaluateHere(const Expression& expression, const SharedScope& scope);
  Values EvaluateOperands(const Expression& expression, const SharedScope& scope);
  Value EvaluateOperation(const Expression& expression, Values operands);
  Value EvaluateComparison(const Expression& chain, const SharedScope& scope);
  Value EvaluateCall(const Expression& call, const SharedScope& scope, const Value& caller = {});
  Arguments EvaluateArguments(const Expression& call, const SharedScope& scope);
  Value LookUp(const std::string& name, const Scope* scope);

  const Variables& variables_;
  std::map<std::string_view, Value> given_;  // those of variables_ that have been used
  Value reserved_;
  std::deque<Block> macro_files_;
  std::deque<Scope> macro_scopes_;
  std::map<std::string_view, std::pair<Value, Place>> shared_macros_;
  std::vector<std::string> sources_;
  // An exception leaves these as they were when it was thrown.
  Place place_;
  std::vector<Place> callers_;
  Budget budget_;  // last, so that it empties the values before they are destroyed
};

}  // namespace firn::project::jinja
