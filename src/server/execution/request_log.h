#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "server/execution/query.h"

namespace firn::server {

// The ids of a client's latest requests, which it sends again when it has missed an answer.
class RequestLog {
 public:
  void Add(const std::string& request_id, const QueryPtr& query);
  // Empty for a new id, and null for one whose query is no longer kept.
  std::optional<QueryPtr> Find(const std::string& request_id) const;

 private:
  struct Entry {
    uint64_t digest = 0;
    std::weak_ptr<Query> query;
  };
  std::deque<Entry> entries_;
};

}  // namespace firn::server
