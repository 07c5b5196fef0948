#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session/result.h"

namespace firn::session {

// The sorts of statement that clients tell apart.
enum class StatementKind {
  kQuery,
  kInsert,
  kMultiInsert,
  kUpdate,
  kDelete,
  kMerge,
  kCopy,
  kUnload,
  kPut,
  kGet,
  kShow,
  kDescribe,
  kUse,
  kSetting,  // of parameters and variables
  kTransaction,
  kCall,    // of a procedure or a block
  kScript,  // several statements, which a server splits
  kDdl,
};

// Takes the answer to a statement as it is made.
class RowSink {
 public:
  virtual ~RowSink() = default;

  // Called once, before the first row. Either may throw, which fails a query.
  virtual void Begin(const std::vector<ResultColumn>& columns) = 0;
  virtual void Add(const Row& row) = 0;
};

// A statement as a server hands it to a session.
struct Request {
  std::string query_id;
  std::string_view text;
  // A value for each bind variable. With several such rows, DML is done for each, all or nothing.
  std::vector<std::vector<TypedValue>> values;
  bool describe_only = false;  // give the columns, and change nothing
};

struct Reply {
  StatementKind kind = StatementKind::kDdl;
  std::optional<int64_t> affected_rows;
};

}  // namespace firn::session
