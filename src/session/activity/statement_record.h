#pragma once

#include <exception>
#include <string_view>

#include "session/request.h"
#include "session/session_state.h"
#include "store/query_log.h"

namespace firn::sql {
struct Statement;
}
namespace firn::store {
class Store;
}

namespace firn::session {

// Enters a statement that a client or task has sent into the query history and the log. The
// statements that it runs in turn are left out: their text may be its owner's, or made of secrets.
class StatementRecord : public RowSink {
 public:
  // `text` must outlive it. As a sink it counts the rows on their way to `sink`.
  StatementRecord(std::string_view text, bool has_bind_values, RowSink* sink = nullptr)
      : text_(text), has_bind_values_(has_bind_values), sink_(sink) {}

  void Start(const std::string& query_id, const SessionState& state, store::Store& store);
  void SetType(std::string type) { record_.type = std::move(type); }
  void Succeed(const Result& result);
  void Fail(const std::exception& failure);

  void Begin(const std::vector<ResultColumn>& columns) override { sink_->Begin(columns); }
  void Add(const Row& row) override;

 private:
  void Finish();

  std::string_view text_;
  bool has_bind_values_;
  RowSink* sink_;
  int64_t streamed_ = 0;
  store::Store* store_ = nullptr;
  store::QueryRecord record_;
};

// QUERY_TYPE, such as SELECT or CREATE_TABLE.
std::string QueryTypeOf(const sql::Statement& statement);

}  // namespace firn::session
