#pragma once

#include <functional>
#include <string>

#include "base/json/json.h"
#include "base/net/client.h"
#include "engine/cluster.h"

namespace firn::engine::trino {

// Trino's client protocol. Every request goes to the warehouse's own URL, whatever host an answer
// names, so the credentials go nowhere else. Used by one thread at a time.
class Client {
 public:
  // Takes the canonical JSON of each cell of a row.
  using RowHandler = std::function<void(const json::Elements&)>;

  explicit Client(ClusterOptions options);

  const ClusterOptions& options() const { return options_; }
  // What the cluster records as the source of these statements.
  std::string source() const { return "firn-" + options_.tag; }

  // Cancels the statement if anything throws before its end. Rows have at least `width` cells.
  Written Run(const std::string& sql, size_t width = 0, const RowHandler& handle = nullptr);

  // Ends a statement, naming the warehouse.
  Error Failure(std::string_view cause, ErrorCode code = ErrorCode::kStorage) const;

 private:
  using Exchange = std::function<net::Client::Answer()>;

  // The canonical JSON of the answer, after as many tries as the protocol asks for.
  std::string Fetch(const Exchange& exchange);
  void Pause(Duration time) const;
  Error ErrorIn(std::string_view error) const;
  std::string TargetOf(std::string_view uri) const;
  void Cancel(const std::string& target) noexcept;

  ClusterOptions options_;
  net::Client::Headers headers_;
  net::Client http_;
};

// What makes Trino end a statement with this error. `message` is SQL.
std::string RaiseSql(ErrorCode code, std::string_view message);

}  // namespace firn::engine::trino
