#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.h"

// The data metric functions of SNOWFLAKE.CORE.
namespace firn::plan {

struct SystemMetric {
  enum class Takes { kAny, kNumber, kText, kBoolean, kTime };
  enum class Form {
    kOneColumn,
    kColumns,    // one or more
    kRows,       // whatever their columns
    kLambda,     // a column, and what each value must pass
    kReference,  // columns, and as many of another table
  };

  std::string name;
  Takes takes = Takes::kAny;
  // A query over T, whose first column is C. If the function counts rows, HIT tells which.
  std::string_view body;
  std::string_view hit;  // over C; the last two forms have their own
  Form form = Form::kOneColumn;

  // Such as "TABLE(NUMBER)".
  std::string signature() const;
  bool Accepts(Type type) const;
};

const std::vector<SystemMetric>& SystemMetrics();
// Null unless the name is SNOWFLAKE.CORE and one of those.
const SystemMetric* FindSystemMetric(const catalog::Name& name);

}  // namespace firn::plan
