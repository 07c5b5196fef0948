#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "project/jinja/value.h"

namespace firn::project::jinja {

struct Expression {
  enum class Kind {
    kConstant,
    kName,
    kList,
    kTuple,
    kDictionary,  // key, value, key, value
    kNot,
    kSign,
    kAnd,
    kOr,
    kArithmetic,
    kConcatenation,
    kComparison,   // a chain, in which each operand but the first is kLabelled with its operator
    kConditional,  // value, condition, and perhaps the other value
    kAttribute,
    kItem,
    kSlice,  // value, start, stop, step
    // These three have their subject first, and then the arguments.
    kCall,
    kFilter,
    kTest,
    kLabelled,  // name=value, *value or **value
    kBody,      // stands for the text of the block to which filters are applied
  };

  Kind kind = Kind::kConstant;
  int line = 0;
  std::string name;  // or the operator
  std::vector<Expression> operands;
  Value constant;
  int height = 1;
};

struct Statement;
using Block = std::vector<Statement>;

struct DataStatement {
  std::string text;
};

struct PrintStatement {
  Expression value;
  std::optional<Block> body;  // for {% filter %}
};

struct IfStatement {
  std::vector<std::pair<Expression, Block>> branches;
  Block otherwise;
};

struct ForStatement {
  Expression target;
  Expression items;
  std::optional<Expression> condition;
  bool recursive = false;
  Block body;
  Block otherwise;
};

struct SetStatement {
  Expression target;
  Expression value;
  std::optional<Block> body;
};

struct WithStatement {
  std::vector<std::pair<Expression, Expression>> assignments;
  Block body;
};

struct MacroStatement {
  struct Parameter {
    std::string name;
    std::optional<Expression> otherwise;
  };

  std::string name;
  std::vector<Parameter> parameters;
  Block body;
  // A macro accepts these only if its body names them.
  bool takes_varargs = false;
  bool takes_kwargs = false;
  bool takes_caller = false;
};

struct CallStatement {
  Expression call;
  MacroStatement caller;
};

struct Statement {
  int line = 0;
  std::variant<DataStatement, PrintStatement, IfStatement, ForStatement, SetStatement,
               WithStatement, MacroStatement, CallStatement>
      node;
};

// `text` is UTF-8 with LF line ends; `path` is for errors. It needs a live Budget.
Block ParseTemplate(std::string_view path, std::string_view text);

constexpr std::string_view kReservedName = "_snow";

}  // namespace firn::project::jinja
