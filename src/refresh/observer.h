#pragma once

#include <optional>
#include <string>
#include <vector>

#include "refresh/outcome.h"

namespace firn::refresh {

// What a scheduled measurement says of one expectation.
struct Judgement {
  std::string metric;  // with its columns
  std::string expectation;
  std::string condition;
  std::string value;             // JSON
  std::optional<bool> violated;  // empty if the measurement failed
};

// Is told of work once it has committed, on the thread that did it. Must be quick, and not throw.
class Observer {
 public:
  virtual ~Observer() = default;

  // `name` is the table's qualified one.
  virtual void Refreshed(const std::string& name, const Outcome& outcome) = 0;
  // Of all the expectations of a table or view.
  virtual void Judged(catalog::ObjectId relation, const std::string& name,
                      const std::vector<Judgement>& judgements) = 0;
};

}  // namespace firn::refresh
