#pragma once

#include <vector>

#include "plan/plan.h"

namespace firn::plan {

// Rows that have been computed once and set aside.
struct Staged {
  PlanPtr plan;  // reads them, under the column ids of the plan that made them
  int64_t rows = 0;
};

// Evaluates plans for code that builds further plans from the results.
class Staging {
 public:
  virtual ~Staging() = default;

  // The rows last until the transaction ends.
  virtual Staged Stage(const PlanPtr& plan) = 0;
  virtual std::vector<Row> Rows(const PlanPtr& plan) = 0;

  // Until the transaction ends, no error of a plan shows the value that caused it.
  virtual void WithholdValues() = 0;
};

// Rows that went and rows that came, with columns of the same types. A null plan has no rows.
struct RowChange {
  PlanPtr went;
  PlanPtr came;

  bool empty() const { return !went && !came; }
};

class Netting : public Staging {
 public:
  // Stages the change, in new columns, without the rows that both went and came.
  virtual RowChange Net(const RowChange& change) = 0;
};

}  // namespace firn::plan
