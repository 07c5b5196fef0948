#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "session/result.h"

namespace firn::session {

// A session's latest statements and, as far as a fixed amount of memory allows, their results.
class ResultHistory {
 public:
  void AddSuccess(std::string query_id, const Result& result);
  void AddFailure(std::string query_id);
  void AddKeptElsewhere(std::string query_id) { Add({std::move(query_id)}); }

  // 1 is the session's first statement, -1 its latest. Empty if there is none, or no longer.
  std::optional<std::string> QueryId(int64_t number) const;
  // Throws, saying why, if the result is not at hand.
  const Result& Get(const std::string& query_id) const;

 private:
  struct Entry {
    std::string query_id;
    bool failed = false;
    std::optional<Result> result;
    size_t bytes = 0;
  };
  void Add(Entry entry);

  std::deque<Entry> entries_;
  int64_t forgotten_ = 0;
  size_t bytes_ = 0;
};

}  // namespace firn::session
