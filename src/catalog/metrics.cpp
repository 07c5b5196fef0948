#include "catalog/metrics.h"

#include "base/text.h"
#include "catalog/catalog.h"

namespace firn::catalog {
namespace {

Name EachQuoted(Name names) {
  for (std::string& name : names) name = QuoteIfNeeded(name);
  return names;
}

}  // namespace

std::string ToString(const MetricCall& call) {
  std::vector<std::string> arguments = EachQuoted(call.columns);
  for (const MetricTable& table : call.tables) {
    arguments.push_back("TABLE(" + JoinText(EachQuoted(table.name), ".") + "(" +
                        JoinText(EachQuoted(table.columns), ", ") + "))");
  }
  return JoinText(EachQuoted(call.function), ".") + " ON (" + JoinText(arguments, ", ") + ")";
}

}  // namespace firn::catalog
